"""What went wrong first in a softmax's working, judged from the computed values alone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from itertools import chain

import numpy as np

from playground.charts.number_text import in_full, rounded
from playground.engine.arrays import Array
from playground.pages.softmax.exact import (
    EXACT,
    errors_of,
    exact_softmax,
    largest_error,
)
from playground.pages.softmax.working import Question, Working

ORDINARY_ROUNDINGS = 4  # a healthy softmax is off by less than this many times the type's epsilon


class Failure(StrEnum):
    NONE = "none"
    # The five ways that the naive formula fails. The max trick cures all but the last.
    EXP_OVERFLOW = "exp_overflow"
    SUM_OVERFLOW = "sum_overflow"
    UNDERFLOW = "underflow"
    SUBNORMAL = "subnormal"
    LOG_OF_ZERO = "log_of_zero"
    # What is wrong before either formula starts, or in the max trick's own subtraction.
    INFINITE_INPUT = "infinite_input"
    INPUT_OVERFLOW = "input_overflow"
    INPUT_ROUNDED = "input_rounded"
    SUBTRACTION_OVERFLOW = "subtraction_overflow"


@dataclass(frozen=True)
class Verdict:
    failure: Failure
    sentence: str
    cell: tuple[str, int] | None = None  # the first to go wrong: a field of Working, and a place

    @property
    def probabilities_are_right(self) -> bool:
        return self.failure in (Failure.NONE, Failure.LOG_OF_ZERO, Failure.SUBTRACTION_OVERFLOW)


def judge(question: Question, working: Working) -> Verdict:
    # What flawless arithmetic makes of the stored logits tells the two kinds of fault apart.
    flawless = exact_softmax(tuple(map(Decimal, working.logits.tolist())))
    faults = chain(
        _input_faults(question, working, flawless),
        _arithmetic_faults(question, working, flawless),
        _later_faults(question, working),
    )
    return next(faults, _all_is_well(question, working))


def _input_faults(
    question: Question, working: Working, flawless: tuple[Decimal, ...]
) -> Iterator[Verdict]:
    dtype, limits = question.dtype, np.finfo(question.dtype)
    wanted, stored = question.wanted(question.shift), working.logits
    place = wanted.index(max(wanted))
    if wanted[place].is_infinite():
        cause = "A logit of inf" if wanted[place] > 0 else "With every logit at −inf, softmax"
        ratio = "inf ÷ inf" if wanted[place] > 0 else "0 ÷ 0"
        sentence = f"{cause} asks for {ratio}, which has no answer in any precision."
        yield Verdict(Failure.INFINITE_INPUT, sentence, ("logits", place))
    if np.isinf(stored[place]):
        sentence = (
            f"{dtype} reaches only ±{rounded(limits.max)}, so {rounded(wanted[place])} is stored "
            f"as {rounded(stored[place])} before softmax even starts."
        )
        yield Verdict(Failure.INPUT_OVERFLOW, sentence, ("logits", place))
    moved = [abs(float(a) - float(b)) for a, b in zip(flawless, question.exact, strict=True)]
    if max(moved) > _noticeable(dtype):
        slips = errors_of(stored, wanted)
        place = max(range(len(stored)), key=lambda at: slips[at] if moved[at] else 0)
        also = ", and exp then leaves its range too" if not working.total[0] > 0 else ""
        sentence = (
            f"{dtype} cannot hold {in_full(wanted[place])} and stores {in_full(stored[place])}, "
            f"so the gaps between the logits are wrong before softmax starts{also}."
        )
        yield Verdict(Failure.INPUT_ROUNDED, sentence, ("logits", place))


def _arithmetic_faults(
    question: Question, working: Working, flawless: tuple[Decimal, ...]
) -> Iterator[Verdict]:
    dtype, limits = question.dtype, np.finfo(question.dtype)
    ceiling = f"{rounded(limits.max)}, the largest {dtype}"
    for place in np.flatnonzero(np.isinf(working.exponentials)).tolist():
        sentence = (
            f"exp({in_full(working.shifted[place])}) is more than {ceiling}, so it overflows to "
            "inf, and inf ÷ inf is NaN (not a number)."
        )
        yield Verdict(Failure.EXP_OVERFLOW, sentence, ("exponentials", place))
    if np.isinf(working.sum[0]):
        sentence = (
            f"Every exp fits, but their sum is more than {ceiling}, and dividing by inf makes "
            "every probability 0, with no NaN to warn you."
        )
        yield Verdict(Failure.SUM_OVERFLOW, sentence, ("sum", 0))
    if working.sum[0] == 0:
        place = int(np.isfinite(working.shifted).argmax())  # exp(−inf) is rightly 0
        sentence = (
            f"Even exp({in_full(working.shifted.max())}) is too small for {dtype}, so every exp "
            "underflows to 0, and 0 ÷ 0 is NaN (not a number)."
        )
        yield Verdict(Failure.UNDERFLOW, sentence, ("exponentials", place))
    error = largest_error(working.probabilities, flawless)
    if error > ORDINARY_ROUNDINGS * float(limits.eps):
        right = [Decimal(logit).exp(EXACT) for logit in working.shifted.tolist()]
        shares = [EXACT.divide(value, Decimal(working.sum.item())) for value in right]
        slips = errors_of(working.probabilities, shares)
        # Of the exps that matter to the answer, blame the one that has lost most of itself.
        place = max(
            (at for at, slip in enumerate(slips) if slip >= max(slips) / 10),
            key=lambda at: slips[at] / float(shares[at]),
        )
        if working.exponentials[place] < limits.smallest_normal:
            true, kept = rounded(right[place], 3), rounded(working.exponentials[place], 3)
            loss = "has lost its last few" if true == kept else f"is {true} but is kept as {kept}"
            sentence = (
                f"Below {rounded(limits.smallest_normal, 2)}, {dtype} runs out of digits: "
                f"exp({in_full(working.shifted[place])}) {loss}, so the answer looks fine and is "
                f"off by {rounded(error, 2)}."
            )
            yield Verdict(Failure.SUBNORMAL, sentence, ("exponentials", place))


def _later_faults(question: Question, working: Working) -> Iterator[Verdict]:
    """The probabilities are right, but something on the way to or from them is not."""
    for place in np.flatnonzero(np.isinf(working.shifted) & np.isfinite(working.logits)).tolist():
        sentence = (
            f"{in_full(working.logits[place])} − {in_full(working.logits.max())} overflows to "
            "−inf; exp makes that 0, so the probabilities survive, but no log of them can."
        )
        yield Verdict(Failure.SUBTRACTION_OVERFLOW, sentence, ("shifted", place))
    for place, log in enumerate(question.exact_logs):
        if np.isinf(working.logs[place]) and log.is_finite():
            sentence = (
                "A tiny probability came out as 0, which is harmless until a loss takes its log "
                f"and gets −inf instead of {rounded(log)}."
            )
            yield Verdict(Failure.LOG_OF_ZERO, sentence, ("logs", place))


def _all_is_well(question: Question, working: Working) -> Verdict:
    if np.isinf(working.logits).any():
        sentence = "exp(−inf) is exactly 0, so −inf is a safe way to rule a class out."
    elif working.shifted.max() == 0:
        sentence = "The largest exp is exp(0) = 1, so none can overflow."
    else:
        sentence = f"The exps and their sum fit in {question.dtype}, so only rounding is lost."
    return Verdict(Failure.NONE, sentence)


def wrong_logs(logs: Array, question: Question) -> list[bool]:
    """Which log-probabilities are further from the exact ones than rounding explains."""
    allowed = _noticeable(question.dtype)
    return [
        not math.isfinite(error) or error > allowed * max(1, abs(float(exact)))
        for error, exact in zip(
            errors_of(logs, question.exact_logs), question.exact_logs, strict=True
        )
    ]


def _noticeable(dtype: str) -> float:
    """An error counts once it shows in two decimal places, or costs half of the type's digits."""
    return min(0.005, math.sqrt(np.finfo(dtype).eps))
