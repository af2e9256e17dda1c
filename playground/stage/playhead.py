"""A playhead is where one visitor's player stands on its timeline."""

from uuid import uuid4


class Playhead:
    """The player reports where it is, and follows the playhead only when that has a new `cue`."""

    def __init__(self, iteration: int = 0) -> None:
        self.playing = False
        self.go_to(iteration)

    @property
    def at_rest(self) -> int | None:
        return None if self.playing else self.iteration

    def go_to(self, iteration: int, *, play: bool | None = None) -> None:
        """Move the picture. If `play` is None, the player stays playing or paused."""
        self.hear(iteration, self.playing if play is None else play)
        self.cue, self.cued_to_play = uuid4().hex[:12], play

    def hear(self, iteration: int, playing: bool) -> None:
        self.iteration, self.playing = iteration, playing

    def follow(self, timeline_id: str) -> None:
        """Catch up with whatever has moved the playhead without calling `go_to`."""
