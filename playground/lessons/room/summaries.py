"""What the room has answered, as HTML."""

from collections import Counter
from collections.abc import Sequence

from playground.charts.markup import TableCell, table, text
from playground.charts.style import BLUE
from playground.lessons.experiments import Values
from playground.lessons.lesson import Lesson
from playground.lessons.room.rooms import Attempt, Room
from playground.runs.diagnosis.diagnose import KINDS

NOT_STARTED, UNLUCKY = "not started", "unlucky"
_WORDS = {kind.lower(): kind for kind in KINDS} | {
    "": "still trying",
    "ready": NOT_STARTED,
    "done": "trained, but short of the goal",
    UNLUCKY: "with an unlucky start",
    "too small": "with too small a network",
    **{kind.lower(): f"with {kind}" for kind in KINDS if kind.endswith(("s", "dropout"))},
}


def code_line(code: str, after: str) -> str:
    """`after` is HTML."""
    return f'<p class="room-line">Room <b data-testid="room-code">{text(code)}</b> · {after}</p>'


def count_line(room: Room) -> str:
    return code_line(room.code, f'<b data-testid="room-count">{room.count}</b> here')


def votes_chart(votes: Counter[str], guesses: Sequence[str]) -> str:
    most = max(votes.values(), default=1)
    rows = [(g, TableCell(str(votes[g]), bar=votes[g] / most, colour=BLUE)) for g in guesses]
    return table(
        "The room's predictions", ("The room predicts", "votes"), rows, "numbers room-votes"
    )


def votes_so_far(room: Room, lesson: str) -> str:
    voted = room.votes_in(lesson).total()
    waiting = sum(m.watchers.is_here and lesson not in m.votes for m in room.members)
    return _tally(voted, voted + waiting, "have predicted.")


def trouble_with(lesson: Lesson, chosen: Values, readings: Values) -> str:
    """What holds back an attempt at the challenge, as the tally counts it."""
    is_untouched = chosen == lesson.challenge.chosen
    diagnosis: str = readings.get("diagnosis", "ready" if is_untouched else "")
    if diagnosis in ("too small", "stuck") and lesson.is_unlucky(chosen):
        return UNLUCKY
    return diagnosis


def challenge_tally(attempts: Sequence[Attempt | None]) -> str:
    others = Counter(
        _WORDS[attempt.diagnosis] if attempt else NOT_STARTED
        for attempt in attempts
        if not (attempt and attempt.is_solved)
    )
    troubles = ", ".join(f"{count} {words}" for words, count in others.most_common())
    words = f"have solved it. The others: {troubles}." if others else "have solved it."
    return _tally(len(attempts) - others.total(), len(attempts), words)


def _tally(count: int, total: int, words: str) -> str:
    if not total:
        return '<p class="room-tally" role="status">No student is here yet.</p>'
    return f'<p class="room-tally" role="status"><b>{count} of {total}</b> {words}</p>'
