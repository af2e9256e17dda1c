import numpy as np
import pytest

from playground.data.drawing import EDGE, MOST_POINTS, Drawing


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
