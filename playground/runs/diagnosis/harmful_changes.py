"""Suspects for a run that was changed part-way: the changes, and the settings before them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from playground.runs.changes import Change
from playground.runs.diagnosis.evidence import PATIENCE_ITERATIONS, Evidence
from playground.runs.diagnosis.suspects import Suspect
from playground.runs.setup import PAGE_SETTINGS

CAUSED_BY_EDITS = ("diverged", "identical units")


def harmful_changes(seen: Evidence, causes: list[Suspect]) -> list[Suspect]:
    """Return the suspects among the changes.

    They go first, since other cures would hide the harm.
    """
    return [*_undoings(seen, causes), *_first_settings(seen), *_given_weights(seen)]


def _undoings(seen: Evidence, causes: list[Suspect]) -> Iterator[Suspect]:
    """Yield ways of taking changes back, the likeliest first."""
    harmful = _since_the_best(seen)
    edits = tuple(change for change in seen.changes if change.is_edit)
    for undone in filter(None, dict.fromkeys([harmful, edits, seen.changes])):
        explaining = [cause for cause in causes if _explains(cause, undone)]
        cause = max(explaining, key=partial(_likelihood, undone[-1]), default=None)
        sentence = f"Set back by a change: the loss is {seen.loss:.3g}, and {seen.scores}."
        suspect = cause or Suspect("harmful change", sentence, [])
        if undone == harmful:
            is_recovering = seen.loss < seen.first_loss and seen.is_improving
            is_staying = seen.done >= PATIENCE_ITERATIONS and not is_recovering
            is_plain = suspect.is_evident or is_staying
        else:
            is_plain = suspect.is_evident and undone == edits
        yield replace(suspect, cures=[{}], undone=undone, is_evident=is_plain, is_urgent=is_plain)


def _since_the_best(seen: Evidence) -> tuple[Change, ...]:
    """Return the changes made since the run was last about at its best, if it is now worse."""
    before = {change.iteration: seen.result_before(change.iteration) for change in seen.changes}
    was_better = [iteration for iteration, result in before.items() if result.beats(seen.result)]
    at_best = [i for i in was_better if not any(r.beats(before[i]) for r in before.values())]
    return tuple(c for c in seen.changes if c.iteration >= at_best[-1]) if at_best else ()


def _likelihood(last_change: Change, cause: Suspect) -> tuple[bool, bool]:
    return cause.is_evident, _explains(cause, [last_change])


def _explains(cause: Suspect, changes: Sequence[Change]) -> bool:
    """Say whether these changes could have brought about that cause."""
    targets = {change.target for change in changes}
    if any(isinstance(target, int) for target in targets) and cause.kind in CAUSED_BY_EDITS:
        return True
    return bool(targets & {*cause.cures[0], *(change.target for change in cause.undone)})


def _first_settings(seen: Evidence) -> Iterator[Suspect]:
    """Suspect the settings that the run began with, which it may never get over."""
    first, now = vars(seen.run.setup.settings), vars(seen.settings)
    lasting = [
        c for c in seen.changes if not c.is_edit and first[str(c.target)] != now[str(c.target)]
    ]
    if not lasting or seen.once_scored_well:
        return
    names = [str(c.target) for c in lasting if c.iteration == lasting[0].iteration]
    undone = tuple(change for change in seen.changes if change.target in names)
    began = " and ".join(
        f"{PAGE_SETTINGS[name].label} {PAGE_SETTINGS[name].write(first[name])}" for name in names
    )
    sentence = (
        f"Held back by its first settings: it had {began} until iteration "
        f"{lasting[0].iteration:,}; the loss is {seen.loss:.3g}, and {seen.scores}."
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
