"""One sentence on how a run is going, with the evidence, and a change to try.

Each check returns a Diagnosis or None. The first to speak has the last word.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from playground.experiment.evidence import Evidence, size_of
from playground.experiment.run import Run
from playground.experiment.setup import MOST_HIDDEN_UNITS, MOST_ITERATIONS, PAGE_SETTINGS

GOOD_SCORE = 0.95
HEALTHY = ("ready", "still learning", "done")
KINDS = (
    *HEALTHY,
    *("diverged", "oscillating", "dead ReLUs", "saturated units", "vanishing gradients"),
    *("identical units", "crushed weights", "too small", "overfitting"),
)
# Healthy runs cross plateaus too, so a run is stuck only once it has had this long.
PATIENCE_ITERATIONS, PATIENCE_SHARE = 300, 0.3
STUCK_FALL = 0.03
STRONG_PENALTY = 0.01
WELL_ABOVE = 1.5  # times the first loss


@dataclass(frozen=True)
class Diagnosis:
    kind: str
    sentence: str
    changes: dict[str, Any] = field(default_factory=dict)
    best_test_iteration: int | None = None

    @property
    def suggestion(self) -> str:
        """The changes in words, for a button."""
        rows = [(PAGE_SETTINGS[name], value) for name, value in self.changes.items()]
        parts = [f"{row.label} {row.write(value)}".replace(" true", " on") for row, value in rows]
        return "Try: " + ", ".join(parts).replace("_", " ") if parts else ""


@np.errstate(all="ignore")
def diagnose(run: Run, iteration: int) -> Diagnosis:
    seen = Evidence(run, iteration)
    checks: list[Callable[[Evidence], Diagnosis | None]] = [
        _diverged,
        _overfitting,
        _done,
        _identical_units,
        _ready,
    ]
    if _is_stuck(seen):
        checks += [_crushed, _dead, _oscillating, _saturated, _vanishing, _crawling, _too_small]
    elif _is_fast(seen) and seen.done >= PATIENCE_ITERATIONS // 10:
        checks += [_dead, _oscillating]
    elif seen.done >= PATIENCE_ITERATIONS:
        checks += [_crawling]
    return next(filter(None, (check(seen) for check in checks)), None) or _still_learning(seen)


def _is_stuck(seen: Evidence, fall: float = STUCK_FALL) -> bool:
    patience = max(PATIENCE_ITERATIONS, PATIENCE_SHARE * seen.settings.iterations)
    return seen.done >= patience and seen.recent_fall < fall


def _is_thrown_back(seen: Evidence) -> bool:
    """Long steps keep taking the loss to well above where it began."""
    return _is_fast(seen) and seen.swings[2] > WELL_ABOVE * seen.first_loss


def _diverged(seen: Evidence) -> Diagnosis | None:
    run, settings = seen.run, seen.settings
    if run.diverged_at and seen.iteration == run.stops[-1]:
        what = f"update {run.diverged_at:,} overflowed, so the run stops at its last finite weights"
        if settings.uses_softmax and settings.softmax_method == "naive":
            sentence = f"Diverged: with the naive softmax, {what}."
            return Diagnosis("diverged", sentence, {"softmax_method": "max_trick"})
    elif seen.loss > 1000 * seen.first_loss > 0:
        what = f"the loss has grown from {seen.first_loss:.3g} to {seen.loss:.3g}"
    else:
        return None
    return Diagnosis("diverged", f"Diverged: the steps are too long, and {what}.", _slower(seen))


def _overfitting(seen: Evidence) -> Diagnosis | None:
    if not np.isfinite(seen.past.test_loss).any():
        return None
    best = int(np.nanargmin(seen.past.test_loss))
    best_loss, best_at = seen.past.test_loss[best], int(seen.stops[best])
    # Judged over the last stretch as well as now, so that one spike is not enough.
    lately = min(seen.test_loss, np.median(seen.past.test_loss[-15:]))
    worse = lately > 1.3 * best_loss + 0.05 * seen.past.test_loss[0]
    apart = seen.score - seen.test_score > 0.07 and seen.loss < 0.85 * seen.past.train_loss[best]
    if not (worse and apart):
        return None
    # Stopping at the best point helps for certain, unless that was before anything was learned.
    updates, l2 = best_at - seen.run.stops[0], min(max(0.01, 10 * seen.settings.l2), 1)
    return Diagnosis(
        "overfitting",
        f"Overfitting: the training loss is down to {seen.loss:.3g}, but the test loss has risen "
        f"from {best_loss:.3g} at iteration {best_at:,} to {seen.test_loss:.3g}, so the network "
        "is learning its training points by heart.",
        {"iterations": updates} if updates >= 20 else {"l2": _tidy(l2)},
        best_at,
    )


def _done(seen: Evidence) -> Diagnosis | None:
    is_small = seen.loss < 0.05 * seen.first_loss
    if not is_small and _is_thrown_back(seen):  # a good score now would be luck
        return None
    if seen.score >= GOOD_SCORE and (is_small or _is_stuck(seen)):
        return Diagnosis(
            "done", f"Done: {_scores(seen)}, with a loss of {seen.loss:.3g}{_idle(seen)}."
        )
    held_down = seen.learned_nothing and seen.settings.l1 + seen.settings.l2 >= STRONG_PENALTY
    levelled = _is_stuck(seen, 3 * STUCK_FALL) and not held_down
    if levelled and seen.score >= seen.problem.neighbours_score - 0.02:
        return Diagnosis(
            "done",
            f"Done: the loss has levelled off and {_scores(seen)}; copying each point's nearest "
            f"neighbours scores {_neighbours(seen)}, so the rest may be noise{_idle(seen)}.",
        )
    return None


def _identical_units(seen: Evidence) -> Diagnosis | None:
    if seen.settings.init != "zeros" or not seen.units_are_identical:
        return None
    return Diagnosis(
        "identical units",
        f"Identical units: all {max(seen.settings.hidden_sizes)} in a layer have the same weights, "
        f"so they get the same updates and act as one; {_scores(seen)}.",
        {"init": "auto"},
    )


def _ready(seen: Evidence) -> Diagnosis | None:
    if seen.done:
        return None
    return Diagnosis(
        "ready", f"Ready: with the starting weights, {_scores(seen)}. Press Play to train."
    )


def _crushed(seen: Evidence) -> Diagnosis | None:
    l1, l2 = seen.settings.l1, seen.settings.l2
    start, now = seen.weights
    penalty = l1 * np.abs(now).sum() + l2 * np.square(now).sum() / 2
    if not (l1 or l2) or (size_of(now) > 0.7 * size_of(start) and penalty < 0.2 * seen.loss):
        return None
    return Diagnosis(
        "crushed weights",
        f"Weights crushed: regularisation holds their typical size down to {size_of(now):.2g}, "
        f"and the loss is stuck at {seen.loss:.3g}; {_scores(seen)}.",
        {name: _tidy(value / 100) for name, value in (("l1", l1), ("l2", l2)) if value},
    )


def _dead(seen: Evidence) -> Diagnosis | None:
    sizes = seen.settings.hidden_sizes
    if not any(3 * dead >= size for dead, size in zip(seen.dead_units, sizes, strict=False)):
        return None
    return Diagnosis(
        "dead ReLUs",
        f"Dead ReLUs: {sum(seen.dead_units)} of {sum(sizes)} hidden units give 0 on every row, so "
        f"no gradient can revive them; {_scores(seen)}.",
        {"activator": "leaky_relu"} | (_slower(seen) if _is_fast(seen) else {}),
    )


def _oscillating(seen: Evidence) -> Diagnosis | None:
    rises, low, high = seen.swings
    restless = rises > 0.2 and high > 1.1 * low
    if not (restless or low > WELL_ABOVE * seen.first_loss or _is_thrown_back(seen)):
        return None
    return Diagnosis(
        "oscillating",
        f"Oscillating: each step overshoots, so the loss, which began at {seen.first_loss:.3g}, "
        f"bounces between {low:.3g} and {high:.3g} instead of settling.",
        _slower(seen),
    )


def _saturated(seen: Evidence) -> Diagnosis | None:
    if seen.flat_share < 0.8:
        return None
    if seen.settings.method == "article":
        changes: dict[str, Any] = {"method": "standard"}
    elif not seen.settings.standardize:
        changes = {"standardize": True}
    elif _is_fast(seen):
        changes = _slower(seen)
    else:
        return None  # units sharpen as they learn; that is not what holds this network back
    return Diagnosis(
        "saturated units",
        f"Saturated units: {seen.flat_share:.0%} of the hidden results lie on the flat ends of "
        f"{seen.settings.activator}, where almost no gradient passes; {_scores(seen)}.",
        changes,
    )


def _vanishing(seen: Evidence) -> Diagnosis | None:
    share = seen.delta_reaching_first_layer
    enough = 0.1 if seen.learned_nothing else 0.02
    if seen.settings.activator != "sigmoid" or seen.settings.hidden_layers < 2 or share > enough:
        return None
    return Diagnosis(
        "vanishing gradients",
        f"Vanishing gradients: each sigmoid layer shrinks the error on its way back, and the "
        f"first layer gets {share:.2g} of what the output does; {_scores(seen)}.",
        {"activator": "relu", "learning_rate": min(seen.settings.learning_rate, 0.1)},
    )


def _crawling(seen: Evidence) -> Diagnosis | None:
    if seen.distance_moved > 0.5 or seen.settings.learning_rate >= _usual_rate(seen) / 5:
        return None
    return Diagnosis(
        "still learning",
        f"Still learning, but slowly: in {seen.done:,} updates the weights have moved by only "
        f"{seen.distance_moved:.1%} of their size; {_scores(seen)}.",
        {"learning_rate": _usual_rate(seen)},
    )


def _too_small(seen: Evidence) -> Diagnosis | None:
    settings = seen.settings
    narrowest = min(settings.hidden_sizes, default=0)
    changes: dict[str, Any]
    if not narrowest:
        lack, changes = "no hidden layer, so it can only draw straight lines", {"hidden_layers": 1}
    elif settings.activator == "linear":
        lack, changes = "a linear activator, so it only draws straight lines", {"activator": "tanh"}
    elif settings.method == "article":
        lack, changes = "the article's method, which has no biases", {"method": "standard"}
    elif not settings.biases:
        lack, changes = "no biases, so every unit's line runs through the origin", {"biases": True}
    elif narrowest < 8 or (settings.hidden_layers > 1 and narrowest < MOST_HIDDEN_UNITS):
        wider = min(max(8, 2 * narrowest), MOST_HIDDEN_UNITS)
        lack, changes = (
            f"a layer of only {narrowest}, too few from this start",
            {"hidden_units": wider},
        )
    elif settings.hidden_layers == 1:
        lack, changes = "a single hidden layer", {"hidden_layers": 2}
    else:
        return None
    possible = (
        ""
        if seen.problem.dataset.is_table
        else f" where nearest neighbours score {_neighbours(seen)}"
    )
    return Diagnosis(
        "too small",
        f"Too small for the data: the loss is stuck at {seen.loss:.3g} and "
        f"{seen.problem.score_name} at {seen.problem.write_score(seen.score)}{possible}; "
        f"the network has {lack}{_idle(seen)}.",
        changes,
    )


def _still_learning(seen: Evidence) -> Diagnosis:
    longer = min(3 * seen.settings.iterations, MOST_ITERATIONS)
    out_of_time = seen.iteration == seen.run.planned_end and longer > seen.settings.iterations
    return Diagnosis(
        "still learning",
        f"Still learning: the loss has gone from {seen.first_loss:.3g} to {seen.loss:.3g}, and "
        f"{_scores(seen)}{_idle(seen)}.",
        {"iterations": longer} if out_of_time else {},
    )


def _scores(seen: Evidence) -> str:
    write, has_test = seen.problem.write_score, seen.problem.test.rows
    tested = f" on training points and {write(seen.test_score)} on test points" if has_test else ""
    return f"{seen.problem.score_name} is {write(seen.score)}{tested}"


def _neighbours(seen: Evidence) -> str:
    return seen.problem.write_score(seen.problem.neighbours_score)


def _idle(seen: Evidence) -> str:
    dead, units = sum(seen.dead_units), sum(seen.settings.hidden_sizes)
    return f" ({dead} of {units} ReLUs dead)" if dead else ""


def _usual_rate(seen: Evidence) -> float:
    rate = {"sgd": 0.3, "momentum": 0.05, "adam": 0.01}[seen.settings.optimizer]
    # The article sums over rows, so its steps grow with their number.
    return _tidy(
        rate * min(1, 4 / seen.problem.batch_rows) if seen.settings.method == "article" else rate
    )


def _is_fast(seen: Evidence) -> bool:
    return seen.settings.learning_rate > 3 * _usual_rate(seen)


def _slower(seen: Evidence) -> dict[str, Any]:
    rate = min(seen.settings.learning_rate / 10, _usual_rate(seen))
    return {"learning_rate": max(_tidy(rate), 1e-9)}


def _tidy(value: float) -> float:
    return float(f"{value:.1g}")
