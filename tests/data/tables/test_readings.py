"""How each column is read, and which rows are data."""

import gzip
from datetime import date, timedelta
from importlib.resources import files

import numpy as np
import pytest
from sklearn.datasets import load_iris

from playground.data import TableError, read_csv
from playground.data.iris import iris_table
from playground.data.tables.reading import read_table


def pasted(*rows, **options):
    text = "\n".join("\t".join(map(str, row)) for row in rows)
    return read_table(text.encode(), "Pasted table", **options)


def with_column(cells, **options):
    return pasted(["x", "kind"], *([c, "ab"[n % 2]] for n, c in enumerate(cells)), **options)


def inputs_of(cells, **options):
    return with_column(cells, **options).examples("kind", inputs=["x"]).inputs.ravel().tolist()


def test_a_letter_far_into_a_file_is_kept():
    content = ("size,kind\n" + "1,a\n2,a\n" * 30_000 + "3,é\n").encode()
    assert read_table(content, "table").columns["kind"].categories == ("a", "é")


@pytest.mark.parametrize("start", [gzip.compress(b"a,b"), b"%PDF-1.4\n", b"\x89PNG\r\n\x1a\n"])
def test_a_file_that_is_not_text_is_refused(start):
    with pytest.raises(TableError, match="not text"):
        read_table(start + bytes(50), "table")


@pytest.mark.parametrize(
    ("cells", "with_comma"),
    [
        (["650", "890", "1.250", "1.900", "990"], [650, 890, 1250, 1900, 990]),
        (["409.000 €", "385.500 €", "512.000 €"], [409_000, 385_500, 512_000]),
        (["1,250", "3,500", "7"], [1.25, 3.5, 7]),
    ],
)
def test_pasted_numbers_that_read_two_ways_are_asked_about(cells, with_comma):
    with pytest.raises(TableError, match="Say which the decimal mark is"):
        inputs_of(cells)
    assert inputs_of(cells, decimal=",") == with_comma


def test_between_commas_only_money_is_asked_about():
    assert read_table(b"x,y\n1.250,a\n7,b\n", "").examples().inputs[0] == 1.25
    with pytest.raises(TableError, match="decimal mark"):
        read_table("x,y\n409.000 €,a\n7 €,b\n".encode(), "").examples()


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.250", "3,5"], [1250, 3.5]),
        (["1.250", "0.125"], [1.25, 0.125]),
        (["409.000 €", "1.200.000 €"], [409_000, 1_200_000]),
        (["1\u202f250,50", "−3,5"], [1250.5, -3.5]),
        (["(5)", "7", "(1,200.50)"], [-5, 7, -1200.5]),
        (["($5)", "$7", "$(2)"], [-5, 7, -2]),
    ],
)
def test_other_cells_settle_how_pasted_numbers_are_read(cells, numbers):
    assert inputs_of(cells) == numbers


def test_another_column_settles_the_mark_and_an_unused_one_asks_nothing():
    rows = [["price", "area", "kind"], ["1.250", "3,5", "a"], ["2.500", "4", "b"]]
    assert pasted(*rows).examples().inputs.tolist() == [[1250, 3.5], [2500, 4]]
    rows[1][1] = "3"
    assert pasted(*rows).examples(inputs=["area"]).inputs.tolist() == [[3], [4]]


SALES = np.random.default_rng(0).integers(100, 900, (12, 2))
SUMS, MEANS, SPREADS = SALES.sum(0), SALES.mean(0).round(1), SALES.std(0, ddof=1).round(2)


@pytest.mark.parametrize("names", [[f"shop {n}" for n in range(12)], ["north", "south"] * 6])
@pytest.mark.parametrize("european", [False, True])
@pytest.mark.parametrize(
    "summaries",
    [
        *([[label, *SUMS]] for label in ("Total sales", "Gesamtergebnis", "合計", "")),
        [["Mean", *MEANS], ["SD", *SPREADS]],
        [["Total", *SUMS], ["Max", *SALES.max(0)]],
        [["Total", SUMS[0], MEANS[1]]],
        [["Total", "", SUMS[1]], ["Source: our own books", "", ""]],
    ],
)
def test_summary_rows_are_known_by_their_arithmetic(names, european, summaries):
    if european:
        marks = str.maketrans(",.", ".,")
        summaries = [
            [c if isinstance(c, str) else f"{c:,}".translate(marks) for c in row]
            for row in summaries
        ]
    rows = [[name, *row] for name, row in zip(names, SALES, strict=True)]
    examples = pasted(["shop", "stock", "sales"], *rows, *summaries).examples("sales")
    assert examples.targets.tolist() == SALES[:, 1].tolist()
    assert examples.notes[0].endswith("of summaries or notes, from line 14.")


@pytest.mark.parametrize("groups", [("usa", "japan", "europe"), (4, 6, 8)])
@pytest.mark.parametrize("cuts", [[4, 8], [1, 7], [6, 11]])
@pytest.mark.parametrize("ending", [0, 1, 2])
def test_subtotals_are_skipped(groups, cuts, ending):
    rows = []
    for group, part in zip(groups, np.split(SALES, cuts), strict=True):
        rows += [*([group, *row] for row in part), [f"{group} Total", *part.sum(0)]]
    rows += [["Grand Total", *SUMS], ["Source: our own books", "", ""]][:ending]
    examples = pasted(["origin", "weight", "mpg"], *rows).examples("mpg")
    assert examples.targets.tolist() == SALES[:, 1].tolist()
    assert examples.notes[0] == f"Skipped 3 subtotals, from line {cuts[0] + 2}."


def test_lone_rows_between_groups_are_kept_if_they_are_no_sums():
    rows = [[label, *row] for label, row in zip("aaabcccdeeef", SALES, strict=True)]
    assert len(pasted(["origin", "weight", "mpg"], *rows).examples("mpg")) == 12


@pytest.mark.parametrize("scale", [0.5, 1, 25, 1000])
@pytest.mark.parametrize("doses", [(1, 2, 3, 4, 10), (1, 2, 3, 4, 5, 15), (1, 2, 2, 5, 10)])
def test_a_plain_row_that_is_a_sum_by_chance_is_kept(doses, scale):
    rows = [[dose * scale, 2 * dose * scale] for dose in doses]
    assert len(pasted(["dose", "yield"], *rows).examples()) == len(doses)


@pytest.mark.parametrize("rows", [SALES, SALES[:4], load_iris().data[:, :2]])
def test_a_plain_row_of_sums_under_a_real_table_is_skipped(rows):
    assert len(pasted(["a", "b"], *rows, rows.sum(0).round(1)).examples()) == len(rows)


def test_a_last_row_whose_class_is_average_is_kept():
    rows = [[["good", "poor"][n % 2], *row] for n, row in enumerate(SALES)]
    examples = pasted(["grade", "a", "b"], *rows, ["average", 310, 702]).examples("grade")
    assert examples.targets[-1] == "average"


@pytest.mark.parametrize("name", ["wind", "tips", "election", "carshare"])
def test_a_real_table_may_end_at_any_row(name):
    packed = files("plotly") / "package_data" / "datasets" / f"{name}.csv.gz"
    lines = gzip.decompress(packed.read_bytes()).splitlines()
    for end in range(7, 125, 7):
        assert not read_table(b"\n".join(lines[:end]), name).notes


def test_a_row_of_zeros_above_a_total_is_kept():
    rows = [[f"shop {n}", *row] for n, row in enumerate([*SALES, [0, 0], [0, 0]])]
    assert len(pasted(["shop", "stock", "sales"], *rows, ["Total", *SUMS]).examples()) == 14


def test_a_series_that_doubles_keeps_its_last_row():
    assert len(pasted(["hour", "cells"], *([n, 2**n] for n in range(9))).examples()) == 9


def test_rows_of_data_are_not_taken_for_summaries():
    random = np.random.default_rng(0)
    for _ in range(150):
        rows, columns = random.integers(4, 40), random.integers(1, 5)
        values = random.integers(random.choice([2, 6, 100]), size=(rows, columns))
        values = np.sort(values, axis=0) if random.random() < 0.5 else values
        table = pasted(["name", *"abcd"[:columns]], *([f"n{n}", *v] for n, v in enumerate(values)))
        assert table.columns["a"].values.tolist() == values[:, 0].tolist()


@pytest.mark.parametrize(
    "labels",
    [["EU", "NA"], ["K", "Na"], ["AABB", "AaBb", "aabb"], ["1.1", "1.10"], ["01", "1"]],
)
def test_labels_stay_distinct(labels):
    table = with_column(labels * 6)
    assert table.examples("x").targets.tolist() == labels * 6
    assert table.examples("kind").input_names == tuple(f"x = {label}" for label in labels)


def test_a_word_in_other_capitals_gets_its_usual_spelling():
    cells = ["Male", "female", "Male", "female", "MALE", "female."]
    assert with_column(cells).columns["x"].categories == ("Male", "female")
    assert len(with_column(cells, read_as={"x": "category"}).columns["x"].categories) == 4


def test_na_among_words_is_a_category_of_an_input_and_a_gap_in_a_target():
    cells = ["Europe", "NA", "Asia"] * 4
    assert "x = NA" in with_column(cells).examples("kind").input_names
    assert len(with_column(cells).examples("x")) == 8
    assert len(with_column(cells, read_as={"x": "category"}).examples("x")) == 12


def test_a_whole_number_is_the_same_with_a_point_and_a_postcode_is_no_number():
    assert inputs_of(["1", "1.0", "2"] * 4) == [1, 1, 2] * 4
    assert with_column(["01067", "80331"] * 3).columns["x"].categories == ("01067", "80331")


def test_each_reading_can_be_changed(tmp_path):
    rows = (f"{n},{[10115, 80331][n % 2]},{n * 7 % 23},{n % 5},{n * n}\n" for n in range(1, 61))
    (path := tmp_path / "air.csv").write_text("day,postcode,NO,wind,ozone\n" + "".join(rows))
    assert read_csv(path).input_names == ("postcode", "NO", "wind")
    told = {"day": "number", "postcode": "category", "wind": "left out"}
    names = ("day", "postcode = 10115", "postcode = 80331", "NO")
    assert read_csv(path, read_as=told).input_names == names
    for wrong, cause in [
        ({"day": "text"}, "read_as takes 'number'"),
        ({"night": "date"}, "no column named “night”"),
        ({"wind": "date"}, "“wind” cannot be used: it holds no dates"),
    ]:
        with pytest.raises(TableError, match=cause):
            read_csv(path, read_as=wrong)


DAYS = [date(1999, 12, 1) + timedelta(17 * n) for n in range(12)]
MONTHS = [date(1949 + n // 4, 1 + 3 * (n % 4), 1) for n in range(120)]


def in_years(day):
    start = date(day.year, 1, 1)
    return day.year + (day - start) / (date(day.year + 1, 1, 1) - start)


@pytest.mark.parametrize(
    ("days", "form"),
    [
        *((DAYS, f) for f in ("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y")),
        *((DAYS, f) for f in ("%d-%b-%y", "%B %d, %Y", "%a, %d %b %Y", "%Y年%m月%d日")),
        *((DAYS, f) for f in ("%dth %B %Y", "%Y-%m-%dT00:00:00Z", "%m/%d/%Y 12:00 AM")),
        *((MONTHS, f) for f in ("%Y-%m", "%m/%Y", "%b %Y", "%b-%y", "%YM%m", "%Y %B")),
    ],
)
def test_dates_become_years(days, form):
    examples = with_column([day.strftime(form) for day in days]).examples()
    assert examples.inputs.ravel() == pytest.approx([in_years(day) for day in days], abs=1e-9)


def test_quarters_times_of_day_and_packed_dates():
    for quarters in (["2001 Q1", "2001 Q3"], ["2001Q1", "2001Q3"], ["Q1 2001", "Q3 2001"]):
        assert inputs_of(quarters) == pytest.approx([2001, 2001 + 181 / 365], abs=1e-9)
    times = inputs_of(["2001-01-01 06:00", "2001-01-01T14:00:00+02:00"])
    assert times == pytest.approx([2001 + 0.25 / 365, 2001 + 0.5 / 365], abs=1e-9)
    assert inputs_of(["20010101", "20020101"], read_as={"x": "date"}) == [2001, 2002]


def test_a_day_and_month_that_cannot_be_told_apart_are_asked_about():
    cells = ["01/02/2001", "01/03/2001"]
    with pytest.raises(TableError, match="“01/02/2001” on line 2 could have the day or the month"):
        inputs_of(cells)
    assert inputs_of(cells, day_first=True)[0] == in_years(date(2001, 2, 1))
    assert inputs_of(cells, day_first=False)[0] == in_years(date(2001, 1, 2))


def test_iris_is_as_fisher_published_it():
    np.testing.assert_array_equal(iris_table().examples("species").inputs, load_iris().data)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ([" $ 1,200.50 ", " $ (960.00)", " $ -   "], [1200.5, -960, 0]),
        (["1.200,50 €", "(960,00) €", " -   € "], [1200.5, -960, 0]),
        (["CHF 45'500.00", "CHF 500", "CHF -7.50", "CHF -"], [45_500, 500, -7.5, 0]),
        (["45 500,00 zł", "-7,50 zł"], [45_500, -7.5]),
        (["45 500,00 руб.", "7,50 руб."], [45_500, 7.5]),
        (["R$ 45,50", "-R$ 1.045,00"], [45.5, -1045]),
        (["8:30", "25:07:01", "-0:15"], [8.5, 25 + 7 / 60 + 1 / 3600, -0.25]),
        (["\\1,045,500", "\\7"], [1_045_500, 7]),
        (["%45,5", "%7"], [45.5, 7]),
        (["3:00.0", "30:00.0"], [0.05, 0.5]),
        (["12:30 AM", "12:30 PM", "8:15 pm"], [0.5, 12.5, 20.25]),
    ],
)
def test_money_and_times_are_numbers(cells, numbers):
    assert inputs_of(cells) == pytest.approx(numbers)


def test_letters_before_a_whole_number_are_no_currency():
    assert with_column(["LOT 1", "LOT 2"] * 4).columns["x"].categories == ("LOT 1", "LOT 2")


READINGS = [[*row, "ab"[n % 2]] for n, row in enumerate(load_iris().data[:20, :3])]


@pytest.mark.parametrize("names", [(400, 410, 420), (1, 2, 3), (401.2, 433.9, 512)])
def test_numbers_and_one_word_are_a_header(names):
    assert list(pasted([*names, "class"], *READINGS).columns) == [*map(str, names), "class"]


def test_a_first_row_with_a_label_of_its_own_is_data():
    assert len(pasted([5.1, 3.5, 1.4, "rare"], *READINGS).examples()) == 21


def test_a_ruled_line_over_texts_is_skipped_and_a_first_row_with_gaps_is_not():
    rows = [["red", "a"], ["blue", "b"]] * 3
    assert len(pasted(["colour", "kind"], [":--", "--:"], *rows).examples()) == 6
    assert len(pasted([*"xyz", "kind"], ["", "", "", "a"], *READINGS).examples()) == 21


@pytest.mark.parametrize("start", [0, 1, 3, 11])
@pytest.mark.parametrize(
    "beside",
    [
        [["", "Average", 410.5], ["", "Largest", 899]],
        [["", "Average", ""], ["", 410.5, ""]],
    ],
)
def test_cells_beside_the_table_are_left_out(start, beside):
    rows = [["stock", "sales"], *SALES.tolist()]
    sides = dict(enumerate(beside, start))
    examples = pasted(*(row + sides.get(n, [""] * 3) for n, row in enumerate(rows))).examples()
    assert (examples.input_names, examples.target.name) == (("stock",), "sales")
    assert examples.targets.tolist() == SALES[:, 1].tolist()


def test_a_last_column_that_is_nearly_empty_is_not_the_target():
    rows = [[*row, {2: 410.5, 3: 899}.get(n, "")] for n, row in enumerate(SALES)]
    assert pasted(["stock", "sales", ""], *rows).proposed_target() == "sales"


def test_a_row_taken_for_a_summary_can_be_put_back():
    rows = [["a", "b"], *SALES, SUMS]
    assert len(pasted(*rows).examples()) == 12
    assert pasted(*rows, skip_summaries=False).examples().targets[-1] == SUMS[1]


def test_an_input_that_restates_the_target_is_named():
    rows = [[*row, n % 3 == 0, ["no", "yes"][n % 2], n % 2] for n, row in enumerate(SALES)]
    table = pasted(["age", "fare", "alone", "alive", "survived"], *rows)
    assert table.examples().notes[0].startswith("“alive” gives the answer away")
    assert len(table.examples().giveaways) == 1
    assert not table.examples(inputs=["age", "fare", "alone"]).giveaways
    heat = pasted(["wind", "°C", "°F"], *([a, b, round(1.8 * b + 32)] for a, b in SALES))
    assert heat.examples().notes[0].startswith("“°C” gives the answer away")
