import numpy as np
import pytest

from playground.charts.frames import Painter
from playground.charts.style import ORANGE, PINK
from playground.charts.surface import surface_figure
from playground.data.drawing import EDGE, MOST_POINTS, Drawing
from playground.data.settings import DataSettings
from playground.engine.settings import Settings
from playground.runs.problem import Problem
from playground.stage.scene import picture_of


@pytest.fixture
def drawing():
    return Drawing(np.empty((0, 3)))


def test_strokes_add_and_erase_and_each_can_be_undone(drawing):
    drawing.stroke([[0, 0], [1, 1]], 0)
    drawing.stroke([[99, -3]], 3)
    drawing.stroke([[0.2, 0]], None)
    assert drawing.points.tolist() == [[1, 1, 0], [EDGE, -3, 3]]
    assert drawing.examples().targets.tolist() == ["A", "D"]
    drawing.undo()
    drawing.undo()
    assert drawing.points.tolist() == [[0, 0, 0], [1, 1, 0]]


def test_a_full_drawing_takes_no_more_points(drawing):
    drawing.stroke([[1, 1]] * (MOST_POINTS + 1), 0)
    drawing.stroke([[2, 2]], 1)
    assert (len(drawing.points), drawing.pens_used) == (MOST_POINTS, [0])


def test_a_pen_keeps_its_colour_and_shape_when_others_are_unused(drawing):
    drawing.stroke([[-3, -3], [-2, -3], [-3, -2]], 0)
    drawing.stroke([[3, 3], [2, 3], [3, 2]], 3)
    painter = Painter(Problem(drawing.examples().split(DataSettings()), Settings()))
    assert picture_of(painter)["classes"][1] == {"name": "D", "colour": PINK, "shape": "diamond"}
    frame = painter.still(painter.problem.start.state.parameters)
    wash, _, points = surface_figure(painter, frame)["data"]
    assert [colour for _, colour in wash["colorscale"][::2]] == [ORANGE, PINK]
    assert (points["marker"]["color"], points["marker"]["symbol"]) == (PINK, "diamond")
