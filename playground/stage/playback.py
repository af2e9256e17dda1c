"""What one visitor has on one stage. It holds a recipe, and leaves the run itself to the cache."""

from collections.abc import Collection
from dataclasses import dataclass

from playground.charts.detail import HIDDEN_PARTS
from playground.engine.arrays import Array
from playground.engine.mind import Mind
from playground.runs.recipe import Recipe
from playground.runs.run import Run, run_for
from playground.runs.setup import Setup
from playground.server.cache import CACHE
from playground.stage.frame_cache import FrameCache, frame_cache_of
from playground.stage.playhead import Playhead


@dataclass(frozen=True)
class Curve:
    iterations: Array
    losses: Array


class Playback(Playhead):
    """Training runs ahead of the picture: `iteration` is the one that the visitor sees."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.plane: tuple[int, int] | None = None
        self.panels: tuple[str, ...] = ()  # none is whichever suit the data
        self.layer: int | None = None  # in the hidden space; None is the last
        self.previous: Curve | None = None
        self._earlier: Recipe | None = None
        super().__init__(recipe.first)

    @property
    def run(self) -> Run:
        """Return the run. This raises ValueError if the recipe asks too much of the data."""
        return run_for(self.recipe, self._earlier)

    @property
    def setup(self) -> Setup:
        """Return the settings in force at the frame on screen."""
        return self.recipe.setup_at(self.iteration)

    @property
    def frame_cache(self) -> FrameCache:
        return frame_cache_of(self.run, self.plane)

    @property
    def mind(self) -> Mind:
        """Return the network on screen."""
        return self.run.mind_at(self.iteration)

    def hear(self, iteration: int, playing: bool) -> None:
        super().hear(max(self.recipe.first, min(iteration, self.recipe.end)), playing)

    def hear_parts(self, parts: Collection[str]) -> None:
        """The player names its hidden space's layer among the parts that it asks for."""
        for layer in (n for n, part in enumerate(HIDDEN_PARTS) if part in parts):
            self.layer = layer if 0 < layer < self.recipe.setup.settings.hidden_layers else None

    def open(self, recipe: Recipe, iteration: int = 0, *, play: bool | None = None) -> None:
        old, new = self.recipe.setup, recipe.setup
        if old.source != new.source:
            self.plane = None
        if old.source.is_pictures != new.source.is_pictures:
            self.panels = ()
        if old.source != new.source or _loss_kind(self.recipe) != _loss_kind(recipe):
            self.previous = None
        elif iteration <= recipe.first and (run := CACHE.peek(self.recipe.id)):
            iterations, measures = run.history_until(self.iteration)
            if len(iterations) > 1:  # a run that was never played does not displace one that was
                self.previous = Curve(iterations, measures.train_loss)
        if CACHE.peek(self.recipe.id):
            self._earlier = self.recipe
        self.recipe = recipe
        self.go_to(iteration, play=play)


def _loss_kind(recipe: Recipe) -> tuple[bool, bool]:
    """Losses of different kinds cannot share an axis."""
    settings = recipe.setup.settings
    return settings.uses_softmax, settings.scales_targets and not settings.uses_softmax
