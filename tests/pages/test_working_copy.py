import json

import numpy as np
import pytest

from playground.pages.backprop.views.working_copy import WorkingCopy
from playground.runs.changes import Neuron
from playground.runs.recipe import Recipe
from playground.runs.setup import Setup
from playground.server.cache import CACHE
from playground.visit.visit import Visit


def test_an_applied_update_is_replayed_and_trained_from_with_the_curve_so_far():
    visit, working_copy = Visit(), WorkingCopy()
    visit.open(Recipe(Setup.of({})).changed_at(2, {"learning_rate": 0.01}), 5)
    working_copy.follow(visit, came_back=False)
    working_copy.edit(0, 2.5)
    working_copy.request = "apply"
    working_copy.carry_out_request(1)
    parameters = working_copy.subject.state.parameters

    CACHE.drop_idle(0)
    WorkingCopy(json.loads(json.dumps(working_copy.to_kept()))).hand_to(visit)
    run = visit.playback.run
    np.testing.assert_array_equal(run.parameters_at(6), parameters)
    assert run.past.history["iteration"].tolist() == [0, 1, 2, 3, 4, 5]
    assert visit.setup.settings.learning_rate == 0.01


def test_a_weight_too_large_for_the_network_is_refused():
    working_copy = WorkingCopy()
    working_copy.follow(Visit({"link": {"dtype": "float16"}, "iteration": 0}), came_back=False)
    with pytest.raises(ValueError, match="too large for float16"):
        working_copy.edit(0, 1e6)
    assert not working_copy.operations


def test_a_neuron_stays_off_when_training_carries_on_from_the_worksheet():
    visit, working_copy = Visit(), WorkingCopy()
    visit.open(Recipe(Setup.of({})).changed_at(2, {Neuron(1, 2): False}), 5)
    working_copy.follow(visit, came_back=False)
    working_copy.request = "apply"
    working_copy.carry_out_request(None)
    unbroken = visit.playback.run.state_at(20).parameters
    working_copy.hand_to(visit)
    assert visit.recipe.start
    np.testing.assert_array_equal(visit.playback.run.state_at(20).parameters, unbroken)


@pytest.mark.parametrize("first_request", [None, "apply"])
def test_after_starting_over_it_is_the_network_on_the_sheet_that_trains(first_request):
    visit, working_copy = Visit(), WorkingCopy()
    visit.open(Recipe(Setup.of({})), 5)
    working_copy.follow(visit, came_back=False)
    working_copy.edit(0, 2.5)
    for request in (first_request, "start over"):
        working_copy.follow(visit, came_back=False)
        working_copy.request = request
        working_copy.carry_out_request(None)
        working_copy.hand_to(visit)
        on_the_sheet = working_copy.subject.state.parameters
        np.testing.assert_array_equal(visit.playback.mind.state.parameters, on_the_sheet)
