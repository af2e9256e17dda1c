import io
import zipfile

import numpy as np
import pytest

from playground.data import TableError, read_csv
from playground.data.dataset import split_indices
from playground.data.settings import DataSettings
from playground.data.tables.examples import source_of
from playground.data.tables.reading import read_table
from playground.runs.run import Run
from playground.runs.setup import Setup

HEADER = ["length", "weight", "café", "kind"]
ROWS = [
    [f"{1.5 + n / 4:.2f}", str(1000 + 37 * n % 500), ["nord", "süd"][n % 2], "abc"[n % 3] * 3]
    for n in range(24)
]
INPUTS = [[float(a), float(b), c == "nord", c == "süd"] for a, b, c, _ in ROWS]
TARGETS = [row[-1] for row in ROWS]


def text(rows=(HEADER, *ROWS), separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def edited(change):
    return text([HEADER, *(change(list(row)) for row in ROWS)])


@pytest.fixture
def read(tmp_path):
    def read(content, *arguments, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_csv(path, *arguments, **options)

    return read


AS_PEOPLE_SAVE_IT = {
    "clean": text(),
    "semicolons and decimal commas": text(separator=";").replace(".", ","),
    "tabs": text(separator="\t"),
    "byte-order mark": text().encode("utf-8-sig"),
    "Windows lines": text(end="\r\n"),
    "a ruled line": text([HEADER, ["---"] * 4, *ROWS], "|", "|\n"),
    "a row that marks the class": text([HEADER, ["", "", "", "class"], *ROWS]),
    "two rows of headings": text([HEADER, list("ccdd"), ["", "", "", "class"], *ROWS]),
    "numbers as names": text([["400", "410", "site", "class"], *ROWS]),
    "old Mac lines": text(end="\r"),
    "padded cells": text(separator=" , "),
    "quoted cells": text([[f'"{cell}"' for cell in row] for row in (HEADER, *ROWS)]),
    "empty rows": text(end="\n,,,\n\n"),
    "a title": "Field survey,,,\n\n" + text(),
    "a total": text() + "Total,30000,,\n",
    "no header": text(ROWS),
    "an unnamed index": text([["", *HEADER], *([str(n), *row] for n, row in enumerate(ROWS))]),
    "a separator after each row": text(end=",\n"),
    "thousands marks": edited(lambda row: [row[0], f'"{int(row[1]):,}"', *row[2:]]),
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, form):
    examples = read(AS_PEOPLE_SAVE_IT[form])
    np.testing.assert_array_equal(examples.inputs, INPUTS)
    assert examples.targets.tolist() == TARGETS
    assert examples.task == "classification"


@pytest.mark.parametrize("gap", ["", "NA", "?", "n/a", "#DIV/0!"])
def test_missing_inputs_are_filled_and_rows_with_no_target_dropped(read, gap):
    examples = read(f"size,kind\n1,x\n{gap},y\n9,x\n2,y\n5,{gap}\n", "kind")
    assert examples.inputs.ravel().tolist() == [1, 2, 9, 2]
    assert examples.notes == [
        "Dropped 1 row with no “kind”.",
        "Filled 1 missing value with the column's median: 1 in “size”.",
    ]


def test_identifiers_and_free_text_are_left_out_and_said_to_be(read):
    rows = [[f"{900 - 7 * n}", f"remark number {n}", *row] for n, row in enumerate(ROWS)]
    examples = read(text([["plant_id", "remark", *HEADER], *rows]), "kind")
    assert examples.input_names == ("length", "weight", "café = nord", "café = süd")
    assert "(“plant_id”): it is a row number or an identifier" in examples.notes[0]
    assert "(“remark”): it seldom repeats" in examples.notes[1]


def test_the_target_task_and_inputs_can_be_chosen(read):
    examples = read(text(), "length", inputs=["weight"])
    assert (examples.task, examples.input_names) == ("regression", ("weight",))
    assert examples.targets.tolist() == [row[0] for row in INPUTS]
    assert read(text(), "weight", task="classification").targets[1] == 1037


def test_a_number_that_reads_two_ways_is_asked_about(read):
    doubtful = "mass;kind\n1,234;a\n2,500;b\n"
    with pytest.raises(TableError, match="“1,234” on line 2 could have a decimal mark"):
        read(doubtful)
    assert read(doubtful, decimal=",").inputs.ravel().tolist() == [1.234, 2.5]
    assert read(doubtful, decimal=".").inputs.ravel().tolist() == [1234, 2500]


def workbook():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (text([HEADER]), "no rows of data"),
        (workbook(), "workbook"),
        ('{"format": 1}', "JSON"),
        ("alone\n1\n2\n", "at least two columns"),
        (text() + "1,2\n" + text(ROWS), "Line 26 has 2 cells, but the table has 4"),
        (text() + '1,2,"nord,aaa\n' + text(ROWS), "line 26 runs on"),
        (text([["a", "b"], ["1", "2"], ["3", "4"]]), "no column named “kind”"),
        (edited(lambda row: [*row[:-1], "same"]), "same in every row"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 45 else "file",
)
def test_a_file_that_will_not_do_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content, "kind")


def test_filling_encoding_and_scaling_are_fitted_on_training_rows_alone(read):
    rows = [[str(n * n) if n % 5 else "", f"site {n // 2 % 9}", "ab"[n % 2]] for n in range(40)]
    examples = read(text([["area", "site", "kind"], *rows]))
    dataset = examples.split(DataSettings(test_share=0.8))
    assert [np.count_nonzero(dataset.test.targets == kind) for kind in "ab"] == [16, 16]
    assert dataset.train.columns[:, 1:].any(axis=0).all()  # no column for a site never trained on
    assert len(dataset.column_names) < len(examples.input_names)
    areas = examples.columns[0].values
    train, test = split_indices(examples.targets, "classification", DataSettings(test_share=0.8))
    fillings = set(dataset.test.columns[np.isnan(areas[test]), 0])
    assert fillings == {np.nanmedian(areas[train])} != {np.nanmedian(areas)}
    run = Run(Setup.of({"dataset": "own", "test_share": 0.8}, source_of(examples)))
    np.testing.assert_allclose(
        run.problem.encoding.input_scaling.mean, dataset.train.columns.mean(axis=0)
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_table_is_read_or_refused_clearly(seed):
    random, outcomes = np.random.default_rng(seed), set()
    forms = [f.encode() if isinstance(f, str) else f for f in AS_PEOPLE_SAVE_IT.values()]
    for _ in range(60):
        content = bytearray(forms[random.integers(len(forms))][: random.integers(1, 700)])
        for place in random.integers(len(content), size=random.integers(6)):
            content[place] = random.choice(list(b',;\t"\n\r\0 .-e9a%\xff\xc3'))
        try:
            examples = read_table(bytes(content), "table").examples()
        except TableError:
            outcomes.add("refused")
            continue
        assert np.isfinite(examples.inputs).all()
        assert len(examples.inputs) == len(examples.targets)
        run = Run(Setup.of({"dataset": "own"}, source_of(examples)))
        assert np.isfinite(run.state_at(3).parameters).all()
        outcomes.add("read")
    assert outcomes == {"read", "refused"}


def test_a_digit_of_another_script_is_not_taken_for_a_number(read):
    assert read("size,kind\n1,x\n൮,y\n3,x\n4,y\n").inputs.ravel().tolist() == [1, 3, 3, 4]
