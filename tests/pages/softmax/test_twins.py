import numpy as np
import pytest

from playground import softmax
from playground.charts.frames import NOT_A_NUMBER, Painter
from playground.engine.passes import work_out
from playground.pages.softmax.comparison import compare
from playground.pages.softmax.edges import edges_of
from playground.pages.softmax.logits import read_logits, write_logits
from playground.pages.softmax.twins import TWIN_PLANS, Twins, trained_twins

both_precisions = pytest.mark.parametrize("dtype", TWIN_PLANS)


@both_precisions
def test_the_naive_twin_learns_then_dies_by_itself_and_the_other_carries_on(dtype):
    deaths = 0
    for seed in range(20):
        twins = trained_twins(dtype, seed)
        naive, survivor = twins.naive, twins.max_trick
        assert not survivor.failed
        assert np.isfinite(survivor.losses).all()
        assert survivor.accuracy(survivor.last) >= 0.95
        if naive.failed and naive.accuracy(naive.last - 1) >= 0.95:
            assert survivor.last > naive.last
            assert np.isnan(compare(naive.failing_row()[1], dtype).naive.probabilities).any()
            deaths += 1
    assert deaths >= 18


@both_precisions
def test_the_twins_differ_only_in_their_softmax(dtype):
    naive, survivor = trained_twins(dtype, 0).by_method.values()
    ours, theirs = (vars(twin.problem.settings) for twin in (naive, survivor))
    assert [name for name in ours if ours[name] != theirs[name]] == ["softmax_method"]
    np.testing.assert_array_equal(naive.parameters[0], survivor.parameters[0])
    assert naive.parameters[-1].dtype == survivor.parameters[-1].dtype == dtype


@both_precisions
def test_the_record_ends_on_the_failing_step(dtype):
    naive = trained_twins(dtype, 0).naive
    assert naive.last == naive.trainer.diverged_at
    assert max(naive.largest_logits[:-1]) < edges_of(dtype).overflow < naive.largest_logits[-1]
    assert (Painter(naive.problem).still(naive.parameters[-1])["shades"] == NOT_A_NUMBER).any()
    row, logits = naive.failing_row()
    stored = compare(logits, dtype).naive.working.logits
    np.testing.assert_array_equal(stored, naive.trainer.workspace.last.sum[:, row])


def test_training_gives_way_at_its_deadline():
    twins = Twins("float16", 0)
    assert not twins.train_until(0)
    assert twins.naive.failing_row() is None


@both_precisions
def test_the_failing_rows_exact_answer_is_for_the_twins_own_logits(dtype):
    naive = trained_twins(dtype, 0).naive
    row, logits = naive.failing_row()
    linked = read_logits(write_logits(logits))
    own = softmax(naive.trainer.workspace.last.sum[:, row].astype(float))
    exact = [float(share) for share in compare(linked, dtype).question.exact]
    np.testing.assert_allclose(exact, own, rtol=1e-12)


@both_precisions
def test_one_more_update_would_spread_the_nan_to_every_layer(dtype):
    naive = trained_twins(dtype, 0).naive
    workspace = work_out(naive.problem.network, naive.parameters[-1], *naive.problem.train)
    assert all(np.isnan(layer.gradient).any() for layer in workspace.layers)
