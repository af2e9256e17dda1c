import pytest

from playground.data.settings import DataSettings
from playground.pages.data.upload import Upload
from playground.server.tabs import CURRENT_TAB, Tab
from playground.ui.kept import keep_blob
from playground.visit.own_data import source_described, source_from_table
from tests.data.tables.test_workbook import ROWS, saved

TABLE = b"day,postcode,size,kind\n" + b"".join(
    b"%d,%d,%d,%c\n" % (n + 1, 10115 + n % 3, n * 7 % 11, b"ab"[n % 2]) for n in range(30)
)


@pytest.fixture(autouse=True)
def in_a_tab():
    with CURRENT_TAB.set(Tab()):
        yield


def take(upload, content, title):
    upload.open(keep_blob(content), title)


def uploaded():
    take(upload := Upload(), TABLE, "table")
    return upload


def test_a_column_moves_between_readings():
    upload = uploaded()
    assert upload.read_as("left out") == ["day"]
    upload.regroup("left out", [])
    upload.regroup("category", ["kind", "postcode"])
    upload.regroup("number", ["day"])
    assert upload.examples.input_names == ("day", *(f"postcode = 1011{n}" for n in (5, 6, 7)))
    upload.regroup("category", ["postcode"])
    assert "target cannot be left out" in upload.refusal
    assert upload.read_as("category") == ["postcode", "kind"]


def test_first_row_acts_on_the_table_shown_and_keeps_the_choices():
    upload = uploaded()
    upload.choose(target="size")
    upload.regroup("category", ["postcode"])
    take(upload, b"PK\x03\x04", "workbook")
    upload.read(header=False)
    assert (upload.refusal, upload.target, upload.inputs) == ("", "column 3", ["column 2"])
    upload.read(header=True)
    assert (upload.target, upload.inputs) == ("size", ["postcode"])
    assert upload.read_as("category") == ["postcode"]


def test_pictures_are_offered_for_a_square_of_numbers_and_are_kept():
    assert "square number of inputs" in uploaded().why_not_pictures
    rows = [[0, *(n * place % 17 for place in range(1, 16)), n % 2] for n in range(40)]
    take(upload := Upload(), "\n".join(",".join(map(str, row)) for row in rows).encode(), "table")
    upload.read(header=False)
    assert (len(upload.inputs), upload.why_not_pictures) == (15, "")
    upload.choose(pictures=True)
    upload = Upload.restored(upload.to_kept())
    source = source_from_table(upload.blob, upload.options, upload.inputs, upload.examples)
    reopened = source_described(source.description | {"title": "not yet in the cache"})
    assert reopened.build(DataSettings()).picture_width == 4
    take(upload, TABLE, "another")
    assert not upload.pictures


@pytest.mark.parametrize("people", [8, 80])
def test_a_table_with_nothing_to_learn_replaces_a_good_one_only_if_told_to(people):
    upload = uploaded()
    upload.choose(target="size")
    rows = "".join(f"Ann{n}x,ann{n}@example.org\n" for n in range(people))
    take(upload, f"name,email\n{rows}".encode(), "people")
    assert "people did not replace table" in upload.refusal
    assert (upload.title, upload.examples.target.name) == ("table", "size")
    upload.open(*upload.waiting, anyway=True)
    assert (list(upload.table.columns), upload.refusal) == (["name", "email"], "")


def test_a_file_waits_for_its_encoding_and_choices_survive_another():
    upload = uploaded()
    take(upload, TABLE.decode().replace("size", "długość").encode("cp1250"), "polish")
    assert upload.title == "table"
    upload.open(*upload.waiting[:2], "cp1252")
    upload.choose(target="d³ugoœæ")
    upload.read(encoding="cp1250")
    assert upload.examples.target.name == "długość"


def test_another_sheet_can_be_chosen():
    upload = Upload()
    take(upload, saved(data=ROWS, other=[["a", "b"], [1, 2], [3, 5]]), "book")
    assert upload.target == "kind"
    upload.turn_to("other")
    assert (upload.target, upload.inputs) == ("b", ["a"])


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_table_that_was_kept_with_no_encoding_opens(encoding):
    blob = keep_blob(TABLE.decode().replace("size", "año").encode(encoding))
    upload = Upload.restored({"blob": blob, "title": "table", "options": {}, "target": "año"})
    assert (len(upload.examples), upload.examples.target.name) == (30, "año")


def test_a_run_that_knows_its_columns_by_number_opens():
    upload = uploaded()
    source = source_from_table(upload.blob, {}, ["column 3"], upload.examples)
    reopened = source_described(source.description | {"target": "column 4"}).examples()
    assert (reopened.input_names, reopened.target.name) == (("size",), "kind")
