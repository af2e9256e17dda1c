"""Suspects for a run that was changed part-way: the changes, and the settings before them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from playground.runs.changes import TRAINING_SETTINGS, Change
from playground.runs.diagnosis.evidence import Evidence
from playground.runs.diagnosis.suspects import Suspect
from playground.runs.setup import PAGE_SETTINGS

CAUSED_BY_EDITS = ("diverged", "identical units")


def harmful_changes(seen: Evidence, causes: list[Suspect]) -> list[Suspect]:
    """These go before the other suspects, whose cures start afresh and would hide the harm."""
    return [*_undoings(seen, causes), *_first_settings(seen), *_given_weights(seen)]


def _undoings(seen: Evidence, causes: list[Suspect]) -> Iterator[Suspect]:
    """Each takes back all the changes from one iteration on, the fewest first."""
    before = {change.iteration: seen.result_before(change.iteration) for change in seen.changes}
    was_better = [iteration for iteration, result in before.items() if result.beats(seen.result)]
    # The harm began at the last change before which the run was still about at its best.
    at_best = [i for i in was_better if not any(r.beats(before[i]) for r in before.values())]
    for since in dict.fromkeys([*at_best[-1:], *list(before)[:1]]):
        undone = tuple(change for change in seen.changes if change.iteration >= since)
        cause = next((cause for cause in causes if _explains(cause, undone)), None)
        sentence = f"Set back by a change: the loss is {seen.loss:.3g}, and {seen.scores}."
        suspect = cause or Suspect("harmful change", sentence, [])
        if since in was_better:
            is_plain = suspect.is_evident or seen.is_held_back
        else:
            is_plain = suspect.is_evident and any(change.is_edit for change in undone)
        yield replace(suspect, cures=[{}], undone=undone, is_evident=is_plain, is_urgent=is_plain)


def _explains(cause: Suspect, changes: Sequence[Change]) -> bool:
    """Whether these changes could have brought about that cause."""
    targets = {change.target for change in changes}
    if any(isinstance(target, int) for target in targets) and cause.kind in CAUSED_BY_EDITS:
        return True
    return bool(targets & {*cause.cures[0], *(change.target for change in cause.undone)})


def _first_settings(seen: Evidence) -> Iterator[Suspect]:
    """A run may never get over the settings that it began with, however good the present ones."""
    first, now = vars(seen.run.setup.settings), vars(seen.settings)
    names = [name for name in TRAINING_SETTINGS if first[name] != now[name]]
    if not names or seen.once_scored_well:
        return
    undone = tuple(change for change in seen.changes if change.target in names)
    began = " and ".join(
        f"{PAGE_SETTINGS[name].label} {PAGE_SETTINGS[name].write(first[name])}" for name in names
    )
    sentence = (
        f"Held back by its first settings: it had {began} until iteration "
        f"{undone[0].iteration:,}; the loss is {seen.loss:.3g}, and {seen.scores}."
    )
    cures = [{name: values[name] for name in names} for values in (now, vars(seen.usual.settings))]
    yield Suspect("stuck", sentence, cures, undone=undone)


def _given_weights(seen: Evidence) -> Iterator[Suspect]:
    if seen.run.recipe.start and seen.is_held_back:
        sentence = (
            f"Stuck with the weights that it was given: the loss is {seen.loss:.3g}, and "
            f"{seen.scores}; new starting weights do better."
        )
        yield Suspect("stuck", sentence, [{"seed": seen.next_seed}])
