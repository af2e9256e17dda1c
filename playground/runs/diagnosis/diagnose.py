"""One sentence on how a run is going, with the evidence, and a change to try.

While a run is under way the first evident suspect is named. At its end the suspects' cures are
tried, and the one named is the one whose cure works.
"""

from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np

from playground.runs.changes import Change
from playground.runs.diagnosis.evidence import FAIR_SCORE, STUCK_FALL, Evidence
from playground.runs.diagnosis.harmful_changes import harmful_changes
from playground.runs.diagnosis.suspects import Changes, Suspect, progress_of, suspects_in
from playground.runs.diagnosis.trials import Trials
from playground.runs.names import Names
from playground.runs.recipe import Recipe
from playground.runs.run import Run
from playground.runs.setup import PAGE_SETTINGS

HEALTHY = ("ready", "still learning", "done")
KINDS = (
    *HEALTHY,
    *("diverged", "oscillating", "dead ReLUs", "saturated units", "vanishing gradients"),
    *("identical units", "crushed weights", "too small", "overfitting", "too few points", "stuck"),
    *("too much dropout", "neurons off", "harmful change"),
)
OBSERVED = ("diverged", "oscillating", "identical units", "overfitting", "too few points")
MOST_CHANGES_LISTED = 3  # only the return to a data set's starting settings makes more


@dataclass(frozen=True)
class Diagnosis:
    kind: str
    sentence: str
    changes: Changes = field(default_factory=dict)
    best_test_iteration: int | None = None
    undone: tuple[Change, ...] = ()  # the changes made to the run that the button takes back
    cure: Recipe | None = field(default=None, repr=False)  # the run that the button opens

    @property
    def suggestion(self) -> str:
        """Return the cure in words, for a button."""
        if self.undone and not self.changes:
            return "Try: undo that change" if len(self.undone) == 1 else "Try: undo those changes"
        if len(self.changes) > MOST_CHANGES_LISTED:
            return "Try: this data set's usual network"
        rows = [(PAGE_SETTINGS[name], value) for name, value in self.changes.items()]
        parts = [f"{row.label} {row.write(value)}" for row, value in rows]
        words = ", ".join(parts).replace(" true", " on").replace(" false", " off")
        when = " from the start" if self.undone else ""
        return f"Try: {words.replace('_', ' ')}{when}" if parts else ""


# A whole room asks about the same frame of the same run, so each run's last answer is remembered.
_last_asked: WeakKeyDictionary[Run, tuple[tuple[int, int], Diagnosis]] = WeakKeyDictionary()


def diagnose(run: Run, iteration: int) -> Diagnosis:
    question, last = (iteration, run.stops[-1]), _last_asked.get(run)
    if not last or last[0] != question:
        last = _last_asked[run] = question, _diagnose(run, iteration)
    return last[1]


@np.errstate(all="ignore")
def _diagnose(run: Run, iteration: int) -> Diagnosis:
    seen = Evidence(run, iteration)
    causes = suspects_in(seen)
    suspects = [*harmful_changes(seen, causes), *causes]
    evident = [suspect for suspect in suspects if suspect.is_evident]
    diagnosis = _done(seen, evident) or (
        _at_end(seen, suspects, evident)
        if seen.is_end and (seen.done or run.diverged_at)
        else _under_way(seen, evident)
    )
    if diagnosis.kind == "overfitting" and seen.best_test:
        return replace(diagnosis, best_test_iteration=seen.best_test[0])
    return diagnosis


def _done(seen: Evidence, evident: list[Suspect]) -> Diagnosis | None:
    if seen.run.diverged_at if seen.is_end else not seen.done:
        return None
    is_steady = not (seen.is_slow or seen.is_thrown_back)  # else a good score may be luck
    if seen.scores_well and (seen.loss_is_small or (is_steady and seen.is_stuck())):
        return Diagnosis(
            "done", f"Done: {seen.scores}, with a loss of {seen.loss:.3g}{seen.dead_note}."
        )
    # Neighbours are a fair yardstick only where there are plenty of them.
    is_fair = is_steady and not (evident or seen.has_few_points or seen.scores_are_apart)
    if is_fair and seen.is_stuck(3 * STUCK_FALL) and seen.matches_neighbours:
        neighbours = seen.problem.write_score(seen.problem.neighbours_score)
        return Diagnosis(
            "done",
            f"Done: the loss has levelled off and {seen.scores}; copying each point's nearest "
            f"neighbours scores {neighbours}, so the rest may be noise{seen.dead_note}.",
        )
    return None


def _under_way(seen: Evidence, evident: list[Suspect]) -> Diagnosis:
    if not seen.done and not any(suspect.is_urgent for suspect in evident):
        weights = "the starting weights" if seen.is_from_seed else "the weights as they now are"
        is_opened = seen.run.recipe.start and seen.iteration == seen.run.stops[0]
        begins = (
            " The timeline begins here, with the network as it was given."
            if is_opened and seen.iteration
            else ""
        )
        return Diagnosis("ready", f"Ready: with {weights}, {seen.scores}.{begins}")
    if not evident:
        return Diagnosis("still learning", progress_of(seen))
    first = evident[0]
    return _named(seen, first, first.cures[0] if first.is_urgent else None)


def _at_end(seen: Evidence, suspects: list[Suspect], evident: list[Suspect]) -> Diagnosis:
    trials = Trials(seen.run)
    if seen.scores_well:  # nothing is wrong with it, unless that is plain to see
        rounds = [[s for s in suspects if s.is_evident or s.kind == "still learning"]]
    else:
        rounds = [suspects, _last_resorts(seen, evident)]
    for candidates in rounds:
        if diagnosis := _best_cure(seen, candidates, trials):
            return diagnosis
    # A failed cure clears a suspect, unless its sentence only reports what happened.
    if standing := [s for s in evident if s.kind in OBSERVED or not trials.results]:
        return _named(seen, standing[0], None)
    if not trials.results:
        return Diagnosis("still learning", progress_of(seen))
    outcome = f"{seen.scores}{seen.dead_note}, and no change that was tried does clearly better"
    # Neighbours that score poorly are no yardstick for a network that tests unevenly.
    tests_well = seen.test_score >= seen.problem.neighbours_score >= FAIR_SCORE
    if seen.scores_well or tests_well or (seen.matches_neighbours and not seen.scores_are_apart):
        return Diagnosis("done", f"Done: {outcome}, so this may be as good as these data allow.")
    return Diagnosis("stuck", f"Stuck: {outcome}.")


def _best_cure(seen: Evidence, suspects: list[Suspect], trials: Trials) -> Diagnosis | None:
    now = seen.result
    helpful: list[tuple[Diagnosis, float]] = []
    for suspect in suspects:
        offers = [_named(seen, suspect, cure) for cure in suspect.cures]
        for offer in offers:
            if not offer.cure:
                continue
            result = trials.result_of(offer.cure)
            if result is None:
                if offer is offers[0] and not helpful and _is_safe_untried(seen, suspect, offer):
                    return offer
            elif result.beats(now):
                if result.is_good:
                    return offer
                helpful.append((offer, result.score))
        if suspect.is_evident and any(offer in offers for offer, _ in helpful):
            break  # seen and confirmed: a later cure would only hide it
    if not helpful:
        return None
    # The likeliest cause, unless another's cure gains far more.
    best = max(score for _, score in helpful)
    enough = best - abs(best - max(0, now.score)) / 4
    return next(offer for offer, score in helpful if score >= enough)


def _last_resorts(seen: Evidence, evident: list[Suspect]) -> list[Suspect]:
    """Return the suspects for bad luck, and for several faults at once."""
    stuck = f"Stuck: the loss is {seen.loss:.3g}, and {seen.scores}{seen.dead_note}"
    next_seed = {"seed": seen.next_seed}
    luck = Suspect("stuck", f"{stuck}; other starting weights do better.", [next_seed])
    usual = {
        n: value for n, value in vars(seen.usual.settings).items() if n not in ("task", "seed")
    }
    several = Suspect("stuck", f"{stuck}; this data set's usual network does better.", [usual])
    return (
        [replace(evident[0], cures=[usual], is_evident=False, undone=())]
        if evident
        else [luck, several]
    )


def _is_safe_untried(seen: Evidence, suspect: Suspect, offer: Diagnosis) -> bool:
    """Say whether to offer a cure that is too costly to try. No other cure may undo it."""
    if suspect.kind == "overfitting":
        return "size" in offer.changes
    return suspect.is_evident or (suspect.kind == "still learning" and seen.is_improving)


def _named(seen: Evidence, suspect: Suspect, cure: Changes | None) -> Diagnosis:
    """Return the suspect's sentence, with the changes that are to blame, and a button if it has
    a cure."""
    recipe, iteration = seen.run.recipe, seen.iteration
    undone = recipe.without(suspect.undone)
    values = undone.setup_at(iteration).values
    changes = {name: value for name, value in (cure or {}).items() if value != values[name]}
    sentence = suspect.sentence
    if suspect.undone and not suspect.cures[0]:
        blamed = list(suspect.undone)
    else:
        blamed = [c for name in suspect.cures[0] if (c := undone.last_change_to(name, iteration))]
    if blamed:
        what = Names.of(seen.problem).changes(sorted(blamed, key=seen.changes.index))
        sentence += f" Changed during the run: {what}."
    if cure is None or not (changes or suspect.undone):
        return Diagnosis(suspect.kind, sentence)
    cured = undone.corrected(iteration, changes)
    return Diagnosis(suspect.kind, sentence, changes, undone=suspect.undone, cure=cured)
