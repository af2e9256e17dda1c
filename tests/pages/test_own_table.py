"""What the Train page shows of a visitor's table."""

import numpy as np
import pytest

from playground.charts.frames import Painter
from playground.data.tables.examples import source_of
from playground.data.tables.reading import read_table
from playground.pages.train.forms import read_like, written_like
from playground.runs.run import Run
from playground.runs.setup import Setup
from playground.stage.scene import picture_of


def painter_of(plane):
    rows = (f"{n * 7 % 31},{n * 5 % 17},{'abc'[n % 3]},{'ny'[n % 2]},{n % 2}\n" for n in range(60))
    table = read_table(("age,fare,deck,alive,survived\n" + "".join(rows)).encode(), "table")
    return Painter(Run(Setup.of({"dataset": "own"}, source_of(table.examples()))).problem, plane)


@pytest.mark.parametrize("plane", [(0, 1), (0, 2), (2, 3), (5, 6)])
def test_every_point_of_a_slice_has_one_category_of_each_input(plane):
    painter = painter_of(plane)
    for point in [(0, 0), (0.3, 0.9), (1, 1)]:
        (row,) = painter.columns_at(point)
        assert (sorted(row[2:5]), sorted(row[5:])) == ([0, 0, 1], [0, 1])


def test_an_axis_chooses_its_category():
    assert [painter_of((0, 2)).columns_at((9, up))[0, 2] for up in (0.1, 0.9)] == [0, 1]


def test_the_stage_names_the_category_held_and_the_input_that_tells_the_answer():
    painter = painter_of((0, 1))
    deck = "abc"[np.argmax(painter.columns_at(())[0, 2:5])]
    note = picture_of(painter)["note"]
    assert f"“deck = {deck}”" in note
    assert note.startswith("“alive” gives the answer away")


@pytest.mark.parametrize(
    ("cells", "value", "text"),
    [
        (["$512,000", "$7.5"], 449_736, "$449,736"),
        (["$ (1,960.00)", "$ -"], -1234.5, "-$ 1,234.50"),
        (["45 500,00 zł", "7,50 zł"], 1234.5, "1 234,50 zł"),
        (["1.200.000 €", "409.000 €"], 449_736, "449.736 €"),
        (["1,5", "2"], 0.125, "0,125"),
        (["8:30", "25:07:01"], 9.75, "9:45"),
        (["13/02/2024", "01/03/2024"], 2024.5, "2024-07-02"),
    ],
)
def test_a_value_is_written_in_the_form_of_its_column_and_read_back(cells, value, text):
    column = read_table("x\ty\n{}\ta\n{}\tb\n".format(*cells).encode(), "table").columns["x"]
    assert written_like(column, value) == text
    assert read_like(column, text) == value
    assert read_like(column, "soon") is read_like(column, "") is None
