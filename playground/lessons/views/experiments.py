"""Each kind of experiment, as a lesson shows it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from playground.data.catalogue import SOURCES
from playground.lessons.experiments import (
    Experiment,
    PlayedExperiment,
    Values,
    by_hand_update,
    train_readings,
)
from playground.lessons.lesson import StepStart
from playground.pages.backprop.steps import Worksheet
from playground.pages.backprop.views.worksheet import show_step
from playground.pages.descent.view import race_player, show_rate
from playground.pages.softmax.views import training
from playground.pages.softmax.views.inputs import show_inputs
from playground.pages.softmax.views.live import show_tables
from playground.runs.links import read_values
from playground.runs.recipe import Recipe
from playground.runs.setup import Setup, with_changes
from playground.stage.linked_playhead import LinkedPlayhead
from playground.stage.playback import Playback
from playground.stage.player import Player
from playground.stage.view import stage_player
from playground.ui.choices import Choices
from playground.ui.controls import control
from playground.ui.setup_controls import setup_controls

type Listener = Callable[[Values], None] | None  # given the readings of what is on screen
type Panels = tuple[str, ...]

DATA_SET_TITLES = {name: source.title for name, source in SOURCES.items()}


class ExperimentView(ABC):
    def __init__(self, experiment: Experiment, start: StepStart, state: Values) -> None:
        """`state` is from `to_kept`, or empty for the experiment as the lesson sets it up."""
        self.experiment, self.start = experiment, start
        table = experiment.settings
        chosen = read_values(state["chosen"], table)[0] if "chosen" in state else start.chosen
        self.choices = Choices(table, dict(chosen))
        self._was_changed = bool(state.get("was_changed"))

    def to_kept(self) -> Values:
        return {"chosen": self.choices.to_kept(), "was_changed": self._was_changed}

    def has_been_tried(self) -> bool:
        """Whether a control has been changed, even if it was then put back."""
        if not self._was_changed and self.choices.chosen != self.start.chosen:
            now, before = map(self.experiment.values, (self.choices.chosen, self.start.chosen))
            self._was_changed = any(now.get(n) != before.get(n) for n in self.start.controls)
        return self._was_changed

    def take_screen(self, play: bool) -> None:  # noqa: B027 (not all have a player)
        """Something else was on screen until now."""

    def step_by(self, by: int) -> bool:
        """True if it has steps of its own, and one was left in that direction."""
        return False

    def show_controls(self) -> None:
        for name in self.start.controls:
            if options := self.start.options.get(name):
                value = self.experiment.values(self.choices.chosen)[name]
                labels = DATA_SET_TITLES if name == "dataset" else None
                row = self.choices.table[name]
                control(row, value, self._choose, options=options, labels=labels, buttons=True)
            else:
                self._show_control(name)

    @abstractmethod
    def show(self, panels: Panels, hear: Listener) -> None: ...

    def _show_control(self, name: str) -> None:
        control(self.choices.table[name], self.choices[name], self._choose, buttons=True)

    def _choose(self, **changes: Any) -> None:
        self.choices.choose(**changes)


class TrainView(ExperimentView):
    def __init__(self, experiment: Experiment, start: StepStart, state: Values) -> None:
        super().__init__(experiment, start, state)
        self.playback = playback = Playback(Recipe(Setup.of(self.choices.chosen)))
        playback.go_to(state.get("iteration", 0), play=False)  # another may have been playing
        playback.cue = state.get("cue") or playback.cue  # an open player carries on

    def to_kept(self) -> Values:
        playback = self.playback
        return super().to_kept() | {"iteration": playback.iteration, "cue": playback.cue}

    def take_screen(self, play: bool) -> None:
        self.playback.go_to(self.playback.iteration, play=play)

    def show(self, panels: Panels, hear: Listener) -> None:
        self.playback.panels = panels
        stage_player(self.playback, "lesson").show("lesson_stage", lambda: self._tell(hear))

    def _tell(self, hear: Listener) -> None:
        if hear:
            run, iteration = self.playback.run, self.playback.iteration
            if run.reached < iteration:  # the server has dropped the run, or has restarted
                iteration = run.state_at(iteration).iteration
            hear(train_readings(run, iteration, self.start.watched))

    def _show_control(self, name: str) -> None:
        setup_controls([name], self.playback.recipe.setup, self._choose)

    def _choose(self, **changes: Any) -> None:
        self.choices.replace(with_changes(self.choices.chosen, changes))
        if (recipe := Recipe(Setup.of(self.choices.chosen))) != self.playback.recipe:
            self.playback.open(recipe)


class BackpropView(ExperimentView):
    def __init__(self, experiment: Experiment, start: StepStart, state: Values) -> None:
        super().__init__(experiment, start, state)
        self.step = min(state.get("step") or start.worksheet_step or 1, len(self._worksheet.steps))

    def to_kept(self) -> Values:
        return super().to_kept() | {"step": self.step}

    def step_by(self, by: int) -> bool:
        if is_left := 1 <= self.step + by <= len(self._worksheet.steps):
            self.step += by
        return is_left

    def show(self, panels: Panels, hear: Listener) -> None:
        show_step(self._worksheet, self.step, lambda step: setattr(self, "step", step))
        if hear:
            hear(self.experiment.outcome(self.choices.chosen))

    @property
    def _worksheet(self) -> Worksheet:
        return _worksheet_of(**self.choices.chosen)


@lru_cache(maxsize=32)
def _worksheet_of(**chosen: Any) -> Worksheet:
    return Worksheet(by_hand_update(chosen))


class SoftmaxView(ExperimentView):
    def show_controls(self) -> None:
        if self.start.options:
            super().show_controls()
        else:
            show_inputs(self.choices, self.start.controls)  # side by side, where they fit

    def show(self, panels: Panels, hear: Listener) -> None:
        show_tables(self.choices, panels)
        if hear:
            hear(self.experiment.outcome(self.choices.chosen))

    def _show_control(self, name: str) -> None:
        show_inputs(self.choices, [name])


class PlayedView(ExperimentView):
    experiment: PlayedExperiment
    pauses_on_change = False

    def __init__(self, experiment: Experiment, start: StepStart, state: Values) -> None:
        super().__init__(experiment, start, state)
        self.playhead = LinkedPlayhead(self.choices, self.pauses_on_change)

    @abstractmethod
    def player(self) -> Player: ...

    def take_screen(self, play: bool) -> None:
        self.playhead.go_to(self.choices["iteration"], play=play)

    def show(self, panels: Panels, hear: Listener) -> None:
        player = self.player()
        player.show(f"lesson_{player.module.stem}", lambda: self._tell(hear))

    def _tell(self, hear: Listener) -> None:
        if hear:
            chosen = self.choices.chosen
            iteration = min(self.playhead.iteration, self.experiment.last(chosen))
            hear(self.experiment.readings(chosen, iteration))

    def _choose(self, **changes: Any) -> None:
        self.choices.choose(**changes, iteration=0)


class DescentView(PlayedView):
    def player(self) -> Player:
        # Dragging the start to the bottom would win any challenge.
        can_move = not self.start.is_challenge or "start_across" in self.start.controls
        return race_player(self.choices, self.playhead, "lesson", can_move)

    def _show_control(self, name: str) -> None:
        if name == "learning_rate":
            show_rate(self.choices, self._choose)
        else:
            super()._show_control(name)


class TwinsView(PlayedView):
    pauses_on_change = True

    def player(self) -> Player:
        return training.twins_player(self.choices, self.playhead, "lesson")


EXPERIMENT_VIEWS: dict[str, type[ExperimentView]] = {
    "train": TrainView,
    "backprop": BackpropView,
    "softmax": SoftmaxView,
    "descent": DescentView,
    "twins": TwinsView,
}
