"""What might be holding a run back: each cause, its evidence in words, and its possible cures."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.runs.changes import Change
from playground.runs.diagnosis.evidence import (
    BARELY_BEGUN,
    PATIENCE_ITERATIONS,
    WELL_ABOVE,
    Evidence,
    size_of,
    tidy,
)
from playground.runs.problem import GOOD_SCORE
from playground.runs.setup import MOST_HIDDEN_UNITS, MOST_ITERATIONS

type Changes = dict[str, Any]
MOST_POINTS, LEAST_RATE = 2000, 1e-9
HEAVY_DROPOUT = 0.5


@dataclass(frozen=True)
class Suspect:
    kind: str
    sentence: str
    cures: list[Changes]  # the likeliest first
    is_evident: bool = False  # the numbers show it without a trial
    is_urgent: bool = False  # so plain that its first cure need not wait for the run's end
    undone: tuple[Change, ...] = ()  # the changes to the run that each cure takes back


def suspects_in(seen: Evidence) -> list[Suspect]:
    """Return the suspects, with causes before their effects. Long steps also saturate units."""
    checks = (
        *(_no_spread, _diverged, _identical_units, _switched_off, _dead, _long_steps, _penalty),
        *(_saturated, _vanishing, _short_steps, _overfitting, _dropout, _few_points, _too_small),
        *(_noisy_steps, _out_of_time),
    )
    found = [suspect for check in checks for suspect in check(seen)]
    if seen.is_smaller_than_usual and not seen.is_improving:
        return found
    # A larger network also learns sooner, so size is blamed before time only if the run is stuck.
    return sorted(found, key=lambda suspect: suspect.kind == "too small" and not suspect.is_evident)


def _no_spread(seen: Evidence) -> Iterator[Suspect]:
    if not np.ptp(seen.problem.train.targets):
        sentence = f"Too few points to learn from: {seen.scores}."
        yield Suspect("too few points", sentence, _more_points(seen), True)


def _diverged(seen: Evidence) -> Iterator[Suspect]:
    run, settings = seen.run, seen.settings
    if run.diverged_at and seen.is_end:
        what = f"update {run.diverged_at:,} overflowed, so the run stops at its last finite weights"
        if settings.uses_naive_softmax:
            sentence = f"Diverged: with the naive softmax, {what}."
            yield Suspect("diverged", sentence, [{"softmax_method": "max_trick"}], True, True)
    elif not np.isfinite(seen.loss):
        what = "the loss has overflowed"
    elif seen.loss > 1000 * max(seen.first_loss, seen.untrained_loss) > 0:
        what = f"the loss has grown from {seen.earlier_loss} to {seen.loss:.3g}"
    else:
        return
    if seen.was_just_edited and not seen.is_fast:
        sentence = f"Diverged: weights were set too large by hand, and {what}."
        yield Suspect("diverged", sentence, [{"seed": seen.next_seed}], True, True)
    if _penalty_overshoots(seen):
        sentence = f"Diverged: the penalty throws the weights past zero at each step, and {what}."
        yield Suspect("diverged", sentence, _weaker_penalty(seen), True, True)
    if settings.drops_units and settings.dropout >= HEAVY_DROPOUT and not seen.is_fast:
        scale = f"{settings.dropout_scale:.3g}"
        sentence = f"Diverged: dropout multiplies the units that it keeps by {scale}, and {what}."
        yield Suspect("diverged", sentence, _less_dropout(seen), True, True)
    sentence = f"Diverged: the steps are too long, and {what}."
    yield Suspect("diverged", sentence, _slower(seen), True, True)


def _identical_units(seen: Evidence) -> Iterator[Suspect]:
    began_alike = seen.settings.init == "zeros"
    if (began_alike or seen.run.recipe.has_given_weights) and seen.units_are_identical:
        sentence = (
            "Identical units: all those in a layer have the same weights, so they get the same "
            f"updates and act as one; {seen.scores}."
        )
        cure = {"init": "auto"} if began_alike else {"seed": seen.next_seed}
        yield Suspect("identical units", sentence, [cure], True, True)


def _switched_off(seen: Evidence) -> Iterator[Suspect]:
    off = seen.run.recipe.off_at(seen.iteration)
    if off:
        narrowest = min(seen.settings.hidden_sizes)
        verb = "is" if len(off) == 1 else "are"
        yield Suspect(
            "neurons off",
            f"Neurons off: {len(off)} of the {sum(seen.settings.hidden_sizes)} hidden neurons "
            f"{verb} switched off; the loss is {seen.loss:.3g}, and {seen.scores}.",
            [{}],
            seen.is_held_back and 2 * len(off) >= narrowest,
            undone=tuple(c for c in seen.changes if (c.target, c.iteration) in off.items()),
        )


def _dead(seen: Evidence) -> Iterator[Suspect]:
    dead, sizes = seen.dead_units, seen.settings.hidden_sizes
    if not any(3 * count >= size for count, size in zip(dead, sizes, strict=False)):
        return
    leaky = {"activator": "leaky_relu"}
    is_killed = seen.is_fast and seen.done >= BARELY_BEGUN
    cause = "the steps are too long, and " if seen.is_fast else ""
    yield Suspect(
        "dead ReLUs",
        f"Dead ReLUs: {cause}{sum(dead)} of {sum(sizes)} hidden units give 0 on every row, so no "
        f"gradient passes through them; {seen.scores}.",
        [leaky | slower for slower in _slower(seen)] if seen.is_fast else [leaky],
        seen.is_stuck() or is_killed,
        is_killed and seen.learned_nothing,
    )


def _long_steps(seen: Evidence) -> Iterator[Suspect]:
    if not seen.done or _penalty_overshoots(seen) or (_strong_penalty(seen) and not seen.is_fast):
        return
    peak = max(seen.past.train_loss.max(), seen.loss)
    start, now = map(size_of, seen.weights)
    began = f"the loss, which {'was' if seen.since else 'began at'} {seen.earlier_loss},"
    # Dropout shakes the loss at any rate, so then the bouncing alone proves nothing.
    if seen.is_bouncing and (seen.is_fast or not seen.settings.drops_units):
        lately = [seen.loss, *seen.losses_between(2 / 3, 1)]
        what = (
            f"{began} bounces between {min(lately):.3g} and {max(lately):.3g} instead of settling"
        )
        head = "Oscillating: the steps are too long, so"
        is_evident = seen.is_stuck() or (seen.is_fast and seen.done >= BARELY_BEGUN)
    elif seen.is_fast and peak > WELL_ABOVE * seen.first_loss:
        what = f"{began} has been thrown as high as {peak:.3g}"
        head, is_evident = "The steps are too long:", True
    elif seen.is_fast and now > 3 * start > 0:
        what = f"they have thrown the weights' typical size from {start:.2g} to {now:.2g}"
        head, is_evident = "The steps are too long:", seen.is_stuck()
    else:
        return
    sentence, is_urgent = f"{head} {what}; {seen.scores}.", seen.is_thrown_back
    yield Suspect("oscillating", sentence, _slower(seen), is_evident or is_urgent, is_urgent)


def _penalty(seen: Evidence) -> Iterator[Suspect]:
    l1, l2 = seen.settings.l1, seen.settings.l2
    start, now = seen.weights
    penalty = l1 * np.abs(now).sum() + l2 * np.square(now).sum() / 2
    if (l1 or l2) and size_of(now) < 0.7 * size_of(start):
        what = (
            "Weights crushed: the penalty has pulled their typical size down from "
            f"{size_of(start):.2g} to {size_of(now):.2g}, and the loss is {seen.loss:.3g}"
        )
    elif penalty > 0.1 * seen.loss:
        what = (
            f"Held back by the penalty: it charges {penalty:.3g} for the size of the weights, "
            f"on top of a loss of {seen.loss:.3g}"
        )
    else:
        return
    is_evident = _penalty_overshoots(seen) or (seen.is_held_back and _strong_penalty(seen))
    yield Suspect("crushed weights", f"{what}; {seen.scores}.", _weaker_penalty(seen), is_evident)


def _dropout(seen: Evidence) -> Iterator[Suspect]:
    settings, usual = seen.settings, seen.usual.settings
    if not settings.drops_units:
        return
    narrowest = min(settings.hidden_sizes)
    left = (1 - settings.dropout) * narrowest
    # Without a trial, it is blamed only where the network would otherwise be up to the task.
    is_able = settings.biases and not (seen.activator.is_straight or settings.follows_article)
    is_to_blame = is_able and (settings.dropout >= HEAVY_DROPOUT or not seen.is_smaller_than_usual)
    yield Suspect(
        "too much dropout",
        f"Held back by dropout: in training a row gets only {left:.3g} of a layer's {narrowest} "
        f"units on average; the loss is {seen.loss:.3g}, and {seen.scores}.",
        _less_dropout(seen),
        seen.is_held_back and is_to_blame and settings.dropout > usual.dropout,
    )


def _noisy_steps(seen: Evidence) -> Iterator[Suspect]:
    if seen.settings.drops_units and seen.done and seen.is_bouncing and not seen.is_fast:
        sentence = (
            "Not settling: dropout makes every step noisy, and shorter ones would average that "
            f"out; the loss is {seen.loss:.3g}, and {seen.scores}."
        )
        yield Suspect("oscillating", sentence, _slower(seen))


def _saturated(seen: Evidence) -> Iterator[Suspect]:
    # Units also sharpen as they learn, so this counts only with something to blame.
    if seen.settings.follows_article:
        cures: list[Changes] = [{"method": "standard"}]
    elif not seen.settings.standardize:
        cures = [{"standardize": True}]
    else:
        return
    if seen.flat_share >= 0.8:
        sentence = (
            f"Saturated units: {seen.flat_share:.0%} of the hidden results lie on the flat ends "
            f"of {seen.activator.label}, where almost no gradient passes; {seen.scores}."
        )
        yield Suspect("saturated units", sentence, cures, seen.is_stuck())


def _vanishing(seen: Evidence) -> Iterator[Suspect]:
    if not seen.activator.shrinks_gradient or seen.settings.hidden_layers < 2:
        return
    share = seen.delta_reaching_first_layer
    if share <= (0.1 if seen.learned_nothing else 0.02):
        rate = min(seen.settings.learning_rate, 0.1)
        yield Suspect(
            "vanishing gradients",
            f"Vanishing gradients: each {seen.activator.label} layer shrinks the error on its way "
            f"back, and the first layer gets {share:.2g} of what the output does; {seen.scores}.",
            [{"activator": "relu", "learning_rate": rate}, {"activator": "tanh"}],
            seen.is_stuck(),
        )


def _short_steps(seen: Evidence) -> Iterator[Suspect]:
    if seen.is_slow and seen.loss <= seen.first_loss:
        yield Suspect(
            "still learning",
            f"The steps are too short: at a rate of {seen.settings.learning_rate:g} the loss has "
            f"gone from {seen.earlier_loss} only to {seen.loss:.3g}; {seen.scores}.",
            [{"learning_rate": seen.usual_rate}],
            seen.done >= PATIENCE_ITERATIONS and seen.distance_moved < 0.5,
        )


def _overfitting(seen: Evidence) -> Iterator[Suspect]:
    if not seen.best_test:
        return
    best_at, best_loss = seen.best_test
    head = "Overfitting, from too few points" if seen.has_few_points else "Overfitting"
    updates = best_at - seen.run.recipe.origin
    stop_early = [{"iterations": updates}] if updates >= BARELY_BEGUN else []
    yield Suspect(
        "overfitting",
        f"{head}: the training loss is down to {seen.loss:.3g}, but the test loss has risen from "
        f"{best_loss:.3g} at iteration {best_at:,} to {seen.test_loss:.3g}, so the network is "
        f"learning its {seen.problem.train.rows:,} training points by heart.",
        [*_more_points(seen), *stop_early, {"l2": tidy(min(max(0.01, 10 * seen.settings.l2), 1))}],
        True,
    )


def _few_points(seen: Evidence) -> Iterator[Suspect]:
    is_apart = seen.scores_are_far_apart or (seen.scores_are_apart and seen.score >= GOOD_SCORE)
    if is_apart or (seen.has_few_points and not seen.learned_nothing):
        yield Suspect(
            "too few points",
            f"Too few points: with {seen.problem.train.rows:,} to learn from, {seen.scores}.",
            _more_points(seen),
            is_apart and (seen.loss_is_small or seen.is_stuck()),
        )


def _too_small(seen: Evidence) -> Iterator[Suspect]:
    settings, usual = seen.settings, seen.usual.settings
    if seen.once_scored_well or seen.scores_are_far_apart:
        return
    narrowest = min(settings.hidden_sizes, default=0)
    lacks: list[tuple[str, list[Changes]]] = []
    if not narrowest:
        depths = dict.fromkeys([1, usual.hidden_layers])
        lacks.append(("no hidden layer", [{"hidden_layers": depth} for depth in depths]))
    elif seen.activator.is_straight:
        lacks.append(("a linear activator, which adds no bend", [{"activator": "tanh"}]))
    elif settings.follows_article:
        lacks.append(("only what Method “article” allows", [{"method": "standard"}]))
    elif not settings.biases:
        lacks.append(("no biases to move its units' lines off the origin", [{"biases": True}]))
    usually = min(usual.hidden_sizes, default=0)
    if 0 < narrowest < (max(8, usually) if settings.hidden_layers == 1 else MOST_HIDDEN_UNITS):
        widths = [min(times * max(4, narrowest), MOST_HIDDEN_UNITS) for times in (2, 4)]
        lack = f"a layer of only {narrowest}, too few from this start"
        lacks.append((lack, [{"hidden_units": width} for width in widths]))
    if settings.hidden_layers == 1:
        lacks.append(("a single hidden layer", [{"hidden_layers": 2}]))
    for lack, cures in lacks:
        yield Suspect(
            "too small",
            f"Too small for the data: the network has {lack}; the loss is {seen.loss:.3g}, and "
            f"{seen.scores}{seen.dead_note}.",
            cures,
            seen.is_underfitted,
        )


def _out_of_time(seen: Evidence) -> Iterator[Suspect]:
    longer = max(3 * seen.settings.iterations, seen.usual.settings.iterations)
    cures = [{"iterations": min(times * longer, MOST_ITERATIONS)} for times in (1, 3)]
    if not seen.run.diverged_at:
        yield Suspect("still learning", progress_of(seen), cures)


def progress_of(seen: Evidence) -> str:
    if seen.loss >= seen.first_loss:
        head = "No progress yet"
    else:
        head = "Levelled off for now" if seen.is_stuck() else "Still learning"
    return (
        f"{head}: the loss has gone from {seen.earlier_loss} to {seen.loss:.3g}, and "
        f"{seen.scores}{seen.dead_note}."
    )


def _strong_penalty(seen: Evidence) -> bool:
    usual = seen.usual.settings
    return seen.settings.l1 > usual.l1 or seen.settings.l2 > usual.l2


def _penalty_overshoots(seen: Evidence) -> bool:
    """Say whether L2 alone takes more than the whole of each weight away at every step."""
    settings = seen.settings
    is_plain_step = settings.optimizer == "sgd" and not seen.is_fast
    return is_plain_step and settings.learning_rate * settings.l2 > 1


def _weaker_penalty(seen: Evidence) -> list[Changes]:
    now, usual = vars(seen.settings), vars(seen.usual.settings)
    used = [name for name in ("l1", "l2") if now[name]]
    gone = {name: usual[name] if usual[name] < now[name] else 0.0 for name in used}
    return [gone, {name: tidy(now[name] / 10) for name in used}]


def _less_dropout(seen: Evidence) -> list[Changes]:
    return [{"dropout": 0.0}, {"dropout": tidy(seen.settings.dropout / 4)}]


def _slower(seen: Evidence) -> list[Changes]:
    first = seen.usual_rate if seen.is_fast else tidy(seen.settings.learning_rate / 3)
    cures = [{"learning_rate": max(rate, LEAST_RATE)} for rate in (first, tidy(first / 10))]
    # Shorter steps may need more of them to show their worth.
    longer = max(seen.settings.iterations, seen.usual.settings.iterations)
    return [*cures, cures[0] | {"iterations": longer}]


def _more_points(seen: Evidence) -> list[Changes]:
    setup, usual = seen.run.setup, seen.usual.data
    share = {"test_share": usual.test_share} if setup.data.test_share > usual.test_share else {}
    if "size" not in setup.source.uses:
        return [share]
    size = usual.size if 2 * setup.data.size <= usual.size else 3 * setup.data.size
    more = {"size": min(size, MOST_POINTS)}
    return [more, more | share]
