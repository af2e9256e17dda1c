import math
import re

import numpy as np
import pytest
from scipy import special

from playground import log_softmax, naive_softmax, softmax
from playground.engine.settings import PRECISIONS
from playground.pages.softmax.cases import input_cases, naive_cases, note_on
from playground.pages.softmax.comparison import compare
from playground.pages.softmax.edges import edges_of
from playground.pages.softmax.long_sums import long_sum
from playground.pages.softmax.ranges import scale_stops, shift_stops, temperature_stops
from playground.pages.softmax.settings import SOFTMAX_SETTINGS
from playground.pages.softmax.shift_errors import errors_by_shift
from playground.pages.softmax.verdicts import Failure, wrong_logs

every_precision = pytest.mark.parametrize("dtype", PRECISIONS)


@every_precision
@pytest.mark.parametrize(
    ("title", "naive", "cell", "max_trick"),
    [
        ("3, 5, 2", "none", None, "none"),
        ("exp(30)", "exp_overflow", ("exponentials", 0), "none"),
        ("An exp overflows", "exp_overflow", ("exponentials", 0), "none"),
        ("Only the sum overflows", "sum_overflow", ("sum", 0), "none"),
        ("Every exp underflows", "underflow", ("exponentials", 0), "none"),
        ("Plausible but wrong", "subnormal", ("exponentials", 1), "none"),
        ("Log of zero", "log_of_zero", ("logs", 1), "log_of_zero"),
        ("Two logits become one", "input_rounded", ("logits", 1), "input_rounded"),
        ("Too big to store", "input_overflow", ("logits", 0), "input_overflow"),
        ("The subtraction overflows", "exp_overflow", ("exponentials", 0), "subtraction_overflow"),
        ("One logit is inf", "infinite_input", ("logits", 0), "infinite_input"),
        ("Every logit is −inf", "infinite_input", ("logits", 0), "infinite_input"),
        ("−inf rules a class out", "none", None, "none"),
    ],
)
def test_each_case_fails_as_its_title_says(dtype, title, naive, cell, max_trick):
    case = (naive_cases(dtype) | input_cases(dtype))[title]
    comparison = compare(SOFTMAX_SETTINGS["logits"].check(case.logits), case.dtype)
    assert (comparison.naive.failure, comparison.naive.verdict.cell) == (naive, cell)
    assert comparison.max_trick.failure == max_trick


@every_precision
def test_verdicts_agree_with_scipy_on_random_logits(dtype):
    random, edges, seen = np.random.default_rng(0), edges_of(dtype), set()
    for _ in range(250):
        centre = random.choice([*edges, 0, 4 / float(np.finfo(dtype).eps)])
        logits = random.normal(0, random.choice([0.3, 3, 300]), random.integers(1, 21)).round(2)
        comparison = compare(logits, dtype, shift=round(centre))
        right = special.softmax(logits)
        for side, function in ((comparison.naive, naive_softmax), (comparison.max_trick, softmax)):
            assert {step.dtype.name for step in side.working} == {dtype}
            rounding = 2 * float(np.finfo(dtype).eps) * (dtype == "float16")  # softmax widens it
            np.testing.assert_allclose(
                side.probabilities, function(side.working.logits), 0, rounding
            )
            error = np.abs(side.probabilities - right).max()
            assert side.error == pytest.approx(error, abs=1e-13, nan_ok=True)
            if side.verdict.probabilities_are_right:
                assert error < 0.01
            else:
                assert not side.error < np.finfo(dtype).eps
            seen.add(side.failure)
    assert {"none", "exp_overflow", "subnormal", "input_rounded", "log_of_zero"} <= seen


def test_the_first_cell_to_go_wrong_is_the_one_marked():
    assert compare([1, 95, 99], "float32").naive.verdict.cell == ("exponentials", 1)
    assert compare(["-inf", -200], "float32").naive.verdict.cell == ("exponentials", 1)
    assert compare([-9000.1, 2048, 2049], "float16").max_trick.verdict.cell == ("logits", 2)


def test_one_exp_underflowing_beside_a_tiny_one_is_silently_wrong():
    side = compare([-17, -18], "float16").naive
    assert (side.probabilities.tolist(), side.failure) == ([1, 0], Failure.SUBNORMAL)


@every_precision
@pytest.mark.parametrize("logits", [["1e999", "-1e999"], ["-1e999"], ["1e-999", 0], ["inf"] * 2])
def test_extreme_logits_get_a_verdict_and_a_sweep(logits, dtype):
    comparison = compare(logits, dtype, shift=-1e6, scale=1e4, temperature=3e-4)
    assert comparison.naive.failure != Failure.NONE
    shifts, errors = errors_by_shift(comparison.question)
    assert len(shifts) == len(errors["naive"]) > 100


def test_scale_and_temperature_come_before_the_shift():
    working = compare([3, 5, 2], "float64", shift=1, scale=3, temperature=2).naive.working
    assert working.logits.tolist() == [5.5, 8.5, 4]


@every_precision
def test_the_edges_are_where_exp_really_fails(dtype):
    under, faint, over = edges_of(dtype)
    with np.errstate(all="ignore"):
        below, above = (np.exp(np.array([under, faint, over], dtype) + by) for by in (-0.05, 0.05))
    assert below[0] == 0 < above[0]
    assert below[1] < np.finfo(dtype).smallest_normal < above[1]
    assert below[2] < above[2] == np.inf


@every_precision
@pytest.mark.parametrize("logits", [[3, 5, 2], [1000, 1001], [-60, -61]])
def test_the_shift_reaches_both_edges_and_the_safe_middle(dtype, logits):
    shifts, errors = errors_by_shift(compare(logits, dtype).question)
    assert math.isnan(errors["naive"][0])
    assert math.isnan(errors["naive"][-1])
    assert np.nanmin(errors["naive"]) < 1e-3
    assert not np.isnan(errors["max_trick"]).any()
    for at in range(0, len(shifts), 37):
        for method, side in compare(logits, dtype, shifts[at]).sides.items():
            assert errors[method][at] == pytest.approx(side.error, rel=1e-9, abs=0, nan_ok=True)


@every_precision
def test_no_stop_of_the_shift_moves_the_max_trick(dtype):
    question = compare([3, 5, 2], dtype).question
    assert 0 in shift_stops(question)
    assert len(set(errors_by_shift(question).errors["max_trick"])) == 1


@every_precision
def test_scale_and_temperature_reach_the_edge(dtype):
    for name, stop in (
        ("scale", scale_stops(dtype)[-1]),
        ("temperature", temperature_stops(dtype)[0]),
    ):
        extreme = {name: SOFTMAX_SETTINGS[name].check(stop)}
        assert compare([1, 0], dtype, **extreme).naive.failure == Failure.EXP_OVERFLOW


def test_logs_that_are_infinite_or_merely_off_are_both_wrong():
    question, _, side = compare([0, -17, -18, "-inf"], "float16")
    assert wrong_logs(side.working.logs, question) == [False, True, True, False]
    assert not any(wrong_logs(log_softmax(side.working.logits), question))


def test_the_articles_misprint_is_noted():
    cases = naive_cases("float32")
    note = note_on(cases["3, 5, 2"].logits)
    assert "adds up to 1.10" in note
    assert "0.11, 0.84, 0.04" in note
    assert "1.0686e13" in note_on(cases["exp(30)"].logits)
    assert not note_on(cases["Log of zero"].logits)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_a_logit_that_is_rounded_is_never_said_to_be_stored_as_itself(dtype):
    sentences = [
        compare([f"{7 * 10**power}.1", f"{7 * 10**power}.2"], dtype).max_trick.verdict.sentence
        for power in range(17)
    ]
    pairs = re.findall(r"cannot hold (\S+) and stores (\S+),", " ".join(sentences))
    assert pairs
    assert all(wanted != stored for wanted, stored in pairs)


def test_a_long_sum_overflows_float16_in_spite_of_the_max_trick():
    short, long = (long_sum(count) for count in (1000, 70_000))
    assert (short.sum, long.sum, long.total) == (1000, np.inf, 0)
    assert [short.total, long.widened_total] == pytest.approx([1, 1], abs=0.002)


@pytest.mark.parametrize("logits", [[-100, -104], [-104, -100], [-100, -104, -200]])
def test_the_exp_that_became_zero_is_blamed_and_not_its_neighbour(logits):
    verdict = compare(logits, "float32").naive.verdict
    assert verdict.cell == ("exponentials", logits.index(-104))
    assert "104) is 6.81e" in verdict.sentence
    assert "is kept as 0," in verdict.sentence
