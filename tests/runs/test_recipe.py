import numpy as np
import pytest

from playground import Mind
from playground.runs.changes import CHANGES, Change
from playground.runs.links import read_link
from playground.runs.recipe import Recipe
from playground.runs.run import Run
from playground.runs.setup import Setup
from playground.server.cache import Cache
from playground.visit.bookmark import Bookmark

MOONS = Recipe(Setup.of({"dataset": "moons", "iterations": 400}))
CHOICES = {
    "learning_rate": (0.01, 0.3),
    "optimizer": ("sgd", "momentum", "adam"),
    "batch_size": (None, 16),
    "l2": (0.0, 0.01),
    "dropout": (0.0, 0.3),
    3: (-1.5, 0.1),
}


def finished(recipe, earlier=None):
    run = Run(recipe, earlier)
    run.state_at(run.planned_end)
    return run


def test_a_change_is_what_assigning_to_a_mind_does():
    run = finished(MOONS.changed_at(150, {"learning_rate": 0.05, "batch_size": 20}))
    rows = run.problem.dataset.train
    mind = Mind(**vars(MOONS.setup.settings) | {"iterations": 150}).learn(
        rows.columns, rows.targets
    )
    mind.learning_rate, mind.batch_size, mind.iterations = 0.05, 20, 250
    mind.learn(rows.columns, rows.targets)
    assert run.parameters_at(400).tobytes() == mind.state.parameters.tobytes()
    assert [run.mind_at(i).learning_rate for i in (149, 150)] == [
        MOONS.setup.settings.learning_rate,
        0.05,
    ]


@pytest.mark.parametrize("seed", range(8))
def test_however_a_run_was_reached_its_link_gives_the_same_numbers(seed):
    random, run = np.random.default_rng(seed), finished(MOONS)
    for _ in range(4):
        target = list(CHOICES)[random.integers(len(CHOICES))]
        values = {target: CHOICES[target][random.integers(len(CHOICES[target]))]}
        recipe = run.recipe.changed_at(int(random.integers(run.planned_end + 1)), values)
        if random.random() < 0.5:
            run.shed()
        run = finished(recipe.lasting(int(random.integers(200, 700))), run)
    linked = finished(
        Bookmark.linked(read_link(Bookmark(run.recipe).link(), False)[0], None).recipe
    )
    assert linked.id == run.id
    assert linked.stops == run.stops
    for name in run.history.dtype.names:
        np.testing.assert_allclose(linked.history[name], run.history[name], rtol=1e-12)
    run.shed()
    for iteration in random.integers(run.planned_end, size=5).tolist():
        assert linked.parameters_at(iteration).tobytes() == run.parameters_at(iteration).tobytes()


def test_a_longer_run_takes_over_the_shorter_one():
    assert Run(MOONS.longer(), finished(MOONS)).reached > 390


def test_an_edit_shows_at_its_own_iteration_and_at_the_end_makes_the_run_longer():
    run = Run(MOONS.changed_at(400, {2: 7.5}))
    assert (run.parameters_at(400)[2], run.planned_end) == (7.5, 800)


def test_adam_takes_over_with_steps_of_its_usual_length():
    run = Run(MOONS.changed_at(300, {"optimizer": "adam", "learning_rate": 0.001}))
    steps = np.diff([run.parameters_at(iteration) for iteration in range(300, 306)], axis=0)
    assert np.median(np.abs(steps[0])) == pytest.approx(0.001, rel=0.01)


@pytest.mark.parametrize("text", ["1:seed:2", "x:l2:1", "-1:l2:1", "1:w2:nan", "1:w-2:1", "1:l2"])
def test_a_bad_change_in_a_link_is_named(text):
    with pytest.raises(ValueError, match="changes must be"):
        CHANGES.read(text)


def test_a_change_that_the_network_cannot_make_is_refused():
    with pytest.raises(ValueError, match="w999, which this network does not have"):
        Run(Recipe(MOONS.setup, (Change(5, 999, 1.0),)))


def test_float16_counts_as_what_it_costs():
    large = {"dataset": "spiral", "hidden_units": 64, "hidden_layers": 6}
    assert Run(Setup.of(large)).reached == 0
    with pytest.raises(ValueError, match="in float16"):
        Run(Setup.of(large | {"dtype": "float16"}))


def test_the_cache_thins_runs_in_use_before_it_drops_them():
    cache, setup = (
        Cache(5),
        Setup.of({"dataset": "moons", "hidden_units": (32, 32), "iterations": 300}),
    )
    runs = [cache.get(seed, lambda s=seed: finished(setup.with_seed(s))) for seed in range(3)]
    cache.trim()
    assert (
        cache.size <= cache.budget < 3 * len(runs[0].stops) * runs[0].first_state.parameters.nbytes
    )
    assert [cache.peek(seed) for seed in range(3)] == runs


def test_the_cache_counts_shared_arrays_once():
    cache, shared = Cache(100), np.zeros(10**6)
    for name in "ab":
        cache.get(name, lambda: [shared[:10], shared.T])
    assert cache.size == pytest.approx(shared.nbytes, rel=0.01)


@pytest.mark.parametrize("optimizer", ["sgd", "adam"])
def test_a_neuron_that_is_off_stays_silent_while_the_rest_learn(optimizer):
    setup = MOONS.setup.changed(
        activator="sigmoid", optimizer=optimizer, l2=0.001, learning_rate=0.1
    )
    recipe = Recipe(setup, CHANGES.read("50:h1.3:off"))
    assert CHANGES.write(recipe.changes) == "50:h1.3:off"
    early, late = (Run(recipe).mind_at(iteration).weights for iteration in (50, 400))
    assert not late[1][2].any()
    assert (early[0][:, 2] == late[0][:, 2]).all()
    assert (early[0][:, 1] != late[0][:, 1]).all()
    with pytest.raises(ValueError, match=r"h2\.1, which this network does not have"):
        Run(Recipe(setup, CHANGES.read("50:h2.1:off")))


def test_a_correction_applies_from_where_the_setting_was_last_set():
    recipe = Recipe(MOONS.setup, CHANGES.read("50:w1:2.0,100:learning_rate:30,300:l2:0.1"))
    corrected = recipe.corrected(200, {"learning_rate": 0.01, "l1": 0.001})
    assert CHANGES.write(corrected.changes) == "50:w1:2.0,100:learning_rate:0.01,300:l2:0.1"
    assert corrected.setup == MOONS.setup.changed(l1=0.001)
