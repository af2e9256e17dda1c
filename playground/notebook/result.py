"""What `train` returns."""

import warnings
from copy import deepcopy
from dataclasses import replace
from html import escape
from typing import Any, Self

from playground.data.built_in import Arrays
from playground.data.tables.examples import OwnSource
from playground.data.tables.in_memory import encoded_like
from playground.engine.arrays import Array
from playground.engine.mind import DivergenceWarning, Mind
from playground.notebook.figures import figure_of
from playground.progress import shown
from playground.runs.diagnosis.diagnose import Diagnosis, diagnose
from playground.runs.recipe import Recipe
from playground.runs.run import Run
from playground.server.turns import in_turn
from playground.stage.replay import replay_of

PLAYER_HEIGHT = 560
LEAST_PLAYER_WIDTH = 710  # any narrower, the stage stacks its panels and outgrows that height


class TrainedRun:
    """In a notebook it shows as the stage, which plays with no server."""

    def __init__(
        self,
        recipe: Recipe,
        plane: tuple[int, int] | None,
        panels: tuple[str, ...],
        layer: int | None,
    ) -> None:
        self._recipe, self._plane, self._panels, self._layer = recipe, plane, panels, layer
        self._run = Run(recipe)

    mind: Mind  # as the run left it

    def resume(self) -> Self:
        """Train to the planned end. If that is interrupted, the run ends where it had got to."""
        recipe, run = self._recipe, self._run
        run = run if run.recipe is recipe else Run(recipe, run)
        try:
            with shown("Training"):
                run.state_at(recipe.end)
        except KeyboardInterrupt:
            in_turn(lambda: None)  # the turn that was under way
            run = Run(recipe.lasting(max(1, run.reached - recipe.origin)), run)
            message = f"interrupted at iteration {run.planned_end:,}: call .resume() to go on"
            warnings.warn(message, stacklevel=3)
        self._run, self._player = run, ""
        self.mind = self.mind_at(run.state_at(run.planned_end).iteration)
        self.mind.diverged_at = run.diverged_at
        if run.diverged_at:
            warnings.warn(self.diagnosis.sentence, DivergenceWarning, stacklevel=3)
        return self

    def mind_at(self, iteration: int) -> Mind:
        """A copy of the network after that many updates."""
        run = self._run
        if not run.stops[0] <= iteration <= run.stops[-1] or iteration % 1:
            span = f"{run.stops[0]:,} to {run.stops[-1]:,}"
            raise ValueError(f"iteration must be a whole number from {span}, not {iteration}")
        mind = run.mind_at(int(iteration))
        names = run.problem.dataset.input_names if run.setup.is_private else ()
        encoding = replace(mind.encoding, input_names=names or mind.encoding.input_names)
        return Mind.restored(mind.settings, encoding, deepcopy(mind.state))

    def predict(self, rows: Any) -> Array:
        """`mind.predict`, for rows like those that `train` was given: with text, dates and gaps."""
        dataset = self._run.problem.dataset
        return self.mind.predict(dataset.inputs(encoded_like(dataset, rows)))

    @property
    def history(self) -> dict[str, Array]:
        """At each frame of the stage. Without test rows, their figures are NaN."""
        iterations, measures = self._run.history_until(self._run.reached)
        names = ("loss", "test_loss", "score", "test_score")
        return {"iteration": iterations} | dict(zip(names, measures, strict=True))

    @property
    def diagnosis(self) -> Diagnosis:
        """Its `kind`, its `sentence`, and any `changes` to try."""
        return diagnose(self._run, self._run.reached)

    @property
    def data(self) -> Arrays:
        return Arrays.of(self._run.problem.dataset)

    @property
    def notes(self) -> list[str]:
        """Each decision that was made about your own data."""
        source = self._recipe.setup.source
        return list(source.examples().notes) if isinstance(source, OwnSource) else []

    def figure(self, name: str) -> Any:
        """A Plotly figure: "loss", "surface" or "weights"."""
        return figure_of(name, self._run, self._plane)

    def __repr__(self) -> str:
        title, reached = self._recipe.setup.source.title, self._run.reached
        return "\n".join(
            [f"{title}, iteration {reached:,}. {self.diagnosis.sentence}", *self.notes]
        )

    def _repr_html_(self) -> str:
        if not self._player:
            with shown("Preparing the player"):
                self._player = replay_of(self._run, self._plane, self._panels, self._layer).decode()
        notes = "".join(f"<li>{escape(note)}</li>" for note in self.notes)
        return (
            f'<iframe title="The run, to play" sandbox="allow-scripts" '
            f'style="width: 100%; min-width: {LEAST_PLAYER_WIDTH}px; '
            f'height: {PLAYER_HEIGHT}px; border: 0" '
            f'srcdoc="{escape(self._player)}"></iframe>{notes and f"<ul>{notes}</ul>"}'
        )
