import numpy as np
import pytest

from playground.pages.descent.landscapes import LANDSCAPES, REACH
from playground.pages.descent.race import SETTLED, race_of
from playground.pages.descent.settings import rates_near_critical
from playground.pages.descent.timeline import BANDS, MAP_PIXELS, RaceTimeline, map_of
from playground.pages.descent.words import ending_of, on_the_rate
from playground.stage.timeline import reply
from playground.stage.wire import Request

BOWLS = ("valley", "bowl")


def racer(name="sgd", **chosen):
    return race_of(chosen).racers[name]


@pytest.mark.parametrize("name", BOWLS)
def test_a_line_has_the_least_squares_bottom_and_its_datas_curvature(name):
    landscape = LANDSCAPES[name]
    (x,), (y,) = landscape.data
    assert landscape.bottoms[0] == pytest.approx(np.polyfit(x, y, 1), abs=1e-9)
    steepest = np.linalg.eigvalsh([[np.mean(x**2), x.mean()], [x.mean(), 1]])[-1]
    assert landscape.critical_rate == pytest.approx(2 / steepest)


def test_standardising_makes_the_valley_round():
    gentle, steep = LANDSCAPES["valley"].curvatures
    assert steep > 50 * gentle
    assert LANDSCAPES["bowl"].curvatures == pytest.approx([1, 1])
    assert racer(landscape="bowl", learning_rate=1).steps_to_settle == 1


@pytest.mark.parametrize("name", BOWLS)
def test_plain_descent_settles_just_under_the_critical_rate_and_blows_up_just_over(name):
    critical = LANDSCAPES[name].critical_rate
    low, high = rates_near_critical(LANDSCAPES[name])
    assert (low / critical, high / critical) == pytest.approx((0.98, 1.02), abs=0.004)
    under, over = (race_of({"landscape": name, "learning_rate": rate}) for rate in (low, high))
    assert ending_of(under.racers["sgd"])[1].startswith("settled")
    assert under.racers["sgd"].final_loss < LANDSCAPES[name].lowest + SETTLED
    assert over.racers["sgd"].blew_up_at
    assert over.racers["sgd"].steps_to_settle is None
    assert "by less each time" in on_the_rate(under)
    assert "further up" in on_the_rate(over)


def test_each_plain_step_is_the_rate_times_the_gradient_shown():
    sgd = racer(landscape="saddle", learning_rate=0.3)
    np.testing.assert_allclose(np.diff(sgd.points, axis=0), -0.3 * sgd.gradients[:-1], atol=1e-12)


@pytest.mark.parametrize("side", [1, -1])
def test_the_saddle_sheds_each_way_into_its_own_valley(side):
    sgd = racer(landscape="saddle", learning_rate=0.5, start_across=side / 10, start_up=side / 10)
    assert sgd.points[-1] == pytest.approx([1.2 * side, 1.5 * side], abs=1e-3)


def test_nobody_leaves_the_saddle_itself():
    race = race_of({"landscape": "saddle", "start_across": 0, "start_up": 0})
    down, up = np.linalg.eigvalsh(race.landscape.hessian(np.zeros(2)))
    assert down < 0 < up
    assert race.critical_rate is None
    assert not any(each.points.any() for each in race.racers.values())
    assert {ending_of(each)[1] for each in race.racers.values()} == {"no gradient, so no step"}


def test_the_map_is_lowest_at_the_bottom_and_highest_in_a_corner():
    landscape = LANDSCAPES["valley"]
    rows = map_of(landscape)
    column, row = (MAP_PIXELS * (landscape.bottoms[0] * [1, -1] / REACH + 1) / 2).astype(int)
    assert (rows[row][column], rows[0][-1]) == ("A", chr(ord("A") + BANDS - 1))


@pytest.mark.parametrize("name", LANDSCAPES)
@pytest.mark.parametrize("more", [{}, {"learning_rate": 10}, {"racers": ()}])
def test_a_whole_race_is_small_on_the_wire(name, more):
    timeline = RaceTimeline(race_of({"landscape": name} | more))
    assert len(reply(timeline, Request(), {"id": "first", "iteration": 0}, {})) < 50_000


def test_a_wrong_setting_is_named():
    with pytest.raises(ValueError, match="rate is not a setting"):
        race_of({"rate": 1})
    with pytest.raises(ValueError, match="start_up must be a number from -4 to 4"):
        race_of({"start_up": 9})
