"""A playhead that is kept in step with the `iteration` among a page's choices."""

from contextlib import suppress

from playground.stage.playhead import Playhead
from playground.ui.choices import Choices


class LinkedPlayhead(Playhead):
    def __init__(self, choices: Choices, pauses_on_change: bool = False) -> None:
        self._choices, self._play = choices, False if pauses_on_change else None
        self._followed: tuple[str | None, int] = None, choices["iteration"]
        super().__init__(choices["iteration"])

    def hear(self, iteration: int, playing: bool) -> None:
        super().hear(iteration, playing)
        if not playing and self.iteration != self._choices["iteration"]:
            with suppress(ValueError):  # no player of ours is at such an iteration
                self._choices.choose(iteration=iteration)
                self._followed = self._followed[0], iteration

    def follow(self, timeline_id: str) -> None:
        (before, iteration), chosen = self._followed, self._choices["iteration"]
        self._followed = timeline_id, chosen
        if before not in (None, timeline_id) or iteration != chosen:
            self.go_to(chosen, play=self._play)
