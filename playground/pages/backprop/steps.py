"""An Update as a list of steps: a formula, then that formula with the numbers in.

Like Steven Miller's article, it counts error as target − result and adds its changes, so its deltas
and pulls are the engine's deltas and gradients with the sign turned.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playground.engine.arrays import Array
from playground.engine.optimizers import ADAM_FLOOR, MOMENTUM, adam_counts
from playground.pages.backprop.update import Update

MOST_UNITS_SHOWN = 4  # in a wider layer, only the chosen unit is worked
MOST_TERMS = 6
MOST_SOURCES = 65


class Line(NamedTuple):
    name: str
    working: str
    value: float
    gradient: float | None = None  # ∂loss/∂weight, on a weight's line


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    why: str
    formula: str
    lines: list[Line]
    layers: tuple[int, ...]  # those that it concerns
    part: str  # their "units", their "weights", "new" weights, or the "blame" from the layer after
    finds: str = ""  # what it finds for each unit: a "sum", "result", "passes", "error" or "delta"
    calculus: str = ""  # the same step as derivatives, and what their signs mean

    def table(self) -> tuple[list[str], list[list[str]]]:
        """The headings, and a row for each line."""
        gradient = ["∂loss/∂weight"] * (self.lines[0].gradient is not None)
        rows = [
            [name, *([] if slope is None else [number(slope)]), working, number(value)]
            for name, working, value, slope in self.lines
        ]
        return ["for", *gradient, "with the numbers in", "change" if gradient else "value"], rows


def number(value: float) -> str:
    """Five decimals, as in Miller's article, unless that would hide the value."""
    plain = value == 0 or 1e-3 <= abs(value) < 1e5
    text = f"{value + 0.0:.5f}".rstrip("0").removesuffix(".") if plain else f"{value:.4g}"
    return text.replace("-", "−").replace("nan", "NaN")


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


@np.errstate(all="ignore")
def _products(left: Array, right: Array) -> str:
    pairs = zip(left[:MOST_TERMS], right, strict=False)
    terms = [f"{_factor(a)} × {_factor(b)}" for a, b in pairs]
    if len(left) > MOST_TERMS:
        rest = _factor(float(left[MOST_TERMS:] @ right[MOST_TERMS:]))
        terms.append(f"{rest} from {len(left) - MOST_TERMS:,} more")
    return " + ".join(terms)


class Worksheet:
    """`row` is the batch's row that is followed, and `unit` the one worked in wide layers.

    With `unit=None`, every unit is.
    """

    @np.errstate(all="ignore")
    def __init__(self, update: Update, row: int = 0, unit: int | None = 0) -> None:
        self.update, self.row, self.unit = update, row, unit
        self.subject, self.layers = update.subject, update.before.layers
        self.network, self.settings = self.subject.network, self.subject.network.settings
        self.last = len(self.layers) - 1
        self.targets = update.batch.targets[:, row]
        hidden = range(self.last)
        forward = [self._sum, self._result, *[self._dropout] * self.settings.drops_units]
        self.steps = [
            *(step(index) for index in hidden for step in forward),
            self._sum(self.last),
            self._result(self.last),
            self._error(),
            self._output_delta(),
            *(self._hidden_delta(index) for index in reversed(hidden)),
            self._changes(),
            self._new_weights(),
            self._new_loss(),
        ]

    def units(self, layer: int) -> Sequence[int]:
        size = self.network.sizes[layer + 1]
        if self.unit is None or size <= MOST_UNITS_SHOWN:
            return range(size)
        return [min(self.unit, size - 1)]

    @property
    def switched_off(self) -> list[str]:
        """A sentence for each neuron that is."""
        return [
            f"{self.subject.names.unit(neuron.layer, neuron.unit - 1)} is switched off: its "
            "outgoing weights are 0, and none of its weights learn."
            for neuron in self.subject.off
        ]

    def links(self) -> Iterator[tuple[int, int, int]]:
        """The (layer, source, unit) of each weight shown, the last layer first."""
        for layer in reversed(range(self.last + 1)):
            sources = list(self.subject.names.sources(layer))
            for unit in self.units(layer):
                for source in sources[:-1][: MOST_SOURCES - 1] + sources[-1:]:
                    yield layer, source, unit

    def is_dropped_by(self, step: Step | None, column: int, unit: int) -> bool:
        """Whether dropout has taken a unit by the end of `step`. With no step, it is a given."""
        if not 0 < column <= len(self.update.kept) or self.update.kept[column - 1][unit, self.row]:
            return False
        return step is None or "passes" in self._found_by(step, column)

    def _found_by(self, step: Step | None, column: int) -> list[str]:
        so_far = self.steps[: self.steps.index(step) + 1] if step else []
        return [s.finds for s in so_far if s.finds and column - 1 in s.layers]

    @np.errstate(all="ignore")
    def known_by(self, step: Step | None, column: int, unit: int) -> tuple[str, float | None]:
        """The latest thing found about a unit by the end of `step`."""
        if column == 0:
            return "input", float(self.update.batch.inputs[unit, self.row])
        if not (found := self._found_by(step, column)):
            return "", None
        layer, at = self.layers[column - 1], (unit, self.row)
        if found[-1] == "error":
            return "error", float(self.targets[unit] - layer.result[at])
        if found[-1] == "passes":
            return "passes", float(layer.passed_on[at])
        values = {"sum": layer.sum[at], "result": layer.result[at], "delta": -layer.delta[at]}
        return found[-1], float(values[found[-1]])

    def _title(self, layer: int, what: str) -> str:
        if layer == self.last:
            return f"Output {what}"
        return f"Hidden {what}" + (f", layer {layer + 1}" if self.last > 1 else "")

    def _lines(self, layer: int, workings: dict[int, str], values: Array) -> list[Line]:
        name = self.subject.names.unit
        return [Line(name(layer + 1, u), text, float(values[u])) for u, text in workings.items()]

    def _sum(self, index: int) -> Step:
        layer, biases = self.layers[index], self.settings.biases
        workings = {
            unit: _products(layer.inputs[:-1, self.row], layer.weights[:, unit])
            + (f" + {_factor(layer.matrix[-1, unit])}" if biases else "")
            for unit in self.units(index)
        }
        fed = "passed-on result" if self.settings.drops_units else "hidden result"
        return Step(
            self._title(index, "sum"),
            "Each unit multiplies what reaches it by its weights, and adds it all up.",
            f"sum = Σ {fed if index else 'input'} × weight" + (" + bias" if biases else ""),
            self._lines(index, workings, layer.sum[:, self.row]),
            (index,),
            "weights",
            "sum",
        )

    def _result(self, index: int) -> Step:
        sums, units = self.layers[index].sum[:, self.row], self.units(index)
        if index == self.last and self.settings.uses_softmax:
            why = "Softmax turns the sums into probabilities that add up to 1."
            formula = "result = exp(sum) ÷ Σ exp(sums)"
            terms = [f"exp({number(value)})" for value in sums[:MOST_TERMS]]
            total = " + ".join(terms) + (" + …" if len(sums) > MOST_TERMS else "")
            workings = {unit: f"exp({number(sums[unit])}) ÷ ({total})" for unit in units}
        elif index == self.last and not self.settings.activates_output:
            why, formula = "To predict a number, the sum is left as it is.", "result = sum"
            workings = {unit: number(sums[unit]) for unit in units}
        else:
            activator = self.settings.activator
            why, formula = "The activator bends each sum.", f"result = {activator}(sum)"
            workings = {unit: f"{activator}({number(sums[unit])})" for unit in units}
        lines = self._lines(index, workings, self.layers[index].result[:, self.row])
        return Step(self._title(index, "result"), why, formula, lines, (index,), "units", "result")

    def _dropout(self, index: int) -> Step:
        layer, settings = self.layers[index], self.settings
        results, mask = layer.result[:, self.row], layer.mask[:, self.row]
        workings = {u: f"{number(results[u])} × {number(mask[u])}" for u in self.units(index)}
        return Step(
            self._title(index, "dropout"),
            f"By chance, this row goes without {(mask == 0).sum()} of the layer's {len(mask)} "
            "units. Any that are kept are scaled up to make up for them.",
            "passed-on result = result × mask, where the mask is 0 if dropped and "
            f"1 ÷ (1 − {number(settings.dropout)}) if kept",
            self._lines(index, workings, layer.passed_on[:, self.row]),
            (index,),
            "units",
            "passes",
            "Each update drops other units. Predictions use them all, with no scaling.",
        )

    def _error(self) -> Step:
        results = self.layers[-1].result[:, self.row]
        workings = {
            unit: f"{number(self.targets[unit])} − {_factor(results[unit])}"
            for unit in self.units(self.last)
        }
        return Step(
            "Error",
            "How far the answer is from the one we wanted. From here on we work backwards.",
            "error = target − output result",
            self._lines(self.last, workings, self.targets - results),
            (self.last,),
            "units",
            "error",
            "A positive error means that the result is too low, and a negative one too high.",
        )

    def _slope(self, layer: int, unit: int) -> tuple[str, str]:
        """The activator's slope, as a formula and with the numbers in."""
        activator, at = self.network.activator, ([unit], self.row)
        z, a = self.layers[layer].sum[at], self.layers[layer].result[at]
        if formula := activator.worked_slope:
            return formula, formula.replace("sum", _factor(z[0])).replace("result", _factor(a[0]))
        return "the activator's slope", _factor(float(activator.slope(z, a)[0]))

    def _output_delta(self) -> Step:
        layer, units = self.layers[-1], self.units(self.last)
        workings = {u: number(self.targets[u] - layer.result[u, self.row]) for u in units}
        formula, why = (
            "delta = error",
            "With no activator on the output, the error passes unchanged.",
        )
        if self.settings.uses_softmax:
            why = (
                "The loss is −log(result for the right class). Its slope and softmax's cancel, "
                "leaving the error."
            )
        elif self.settings.activates_output:
            why = "The error, times how much the result moves when the sum does."
            formula += " × " + self._slope(self.last, 0)[0]
            workings = {
                u: f"{text} × {self._slope(self.last, u)[1]}" for u, text in workings.items()
            }
        lines = self._lines(self.last, workings, -layer.delta[:, self.row])
        calculus = (
            "The chain rule multiplies the slopes along the way from a sum to the loss. Delta is "
            "−∂loss/∂sum: when it is positive, a larger sum would lower the loss."
        )
        return Step("Output delta", why, formula, lines, (self.last,), "units", "delta", calculus)

    def _hidden_delta(self, index: int) -> Step:
        layer, after, drops = self.layers[index], self.layers[index + 1], self.settings.drops_units
        workings = {
            unit: f"({_products(-after.delta[:, self.row], after.weights[unit])}) × "
            + (f"{number(layer.mask[unit, self.row])} × " if drops else "")
            + self._slope(index, unit)[1]
            for unit in self.units(index)
        }
        return Step(
            self._title(index, "delta"),
            "A hidden unit shares the blame of the units it feeds, in proportion to its weights."
            + (" A dropped unit passed nothing on, so it gets none." if drops else ""),
            "delta = (Σ next delta × weight) × "
            + ("mask × " if drops else "")
            + self._slope(index, 0)[0],
            self._lines(index, workings, -layer.delta[:, self.row]),
            (index,),
            "blame",
            "delta",
            "The chain rule again, a layer further back: delta is still −∂loss/∂sum.",
        )

    def _pull(self, input_times_delta: str, weight: str | None) -> str:
        """What the rows and the penalties ask of one weight. Biases have no penalty."""
        pull, rows = input_times_delta, self.update.rows
        if rows > 1 and not self.settings.sums_row_losses:
            pull = f"({pull}) ÷ {rows:,}"
        if weight and self.settings.l2:
            pull += f" − {number(self.settings.l2)} × {weight}"
        if weight and self.settings.l1:
            pull += f" − {number(self.settings.l1)} × sign({weight})"
        return pull

    def _changes(self) -> Step:
        update, settings, old = self.update, self.settings, self.subject.state
        rate, lines = number(settings.learning_rate), []
        learning = self.subject.learning
        for layer, source, unit in self.links():
            place, values = self.subject.place_of(layer, source, unit), self.layers[layer]
            weight = _factor(old.parameters[place]) if source < len(values.weights) else None
            pull = self._pull(_products(values.inputs[source], -values.delta[unit]), weight)
            working = f"{rate} × ({pull})"
            if not learning[place]:
                working = "switched off, so 0"
            elif settings.optimizer == "momentum":
                working = f"{rate} × ({MOMENTUM} × {_factor(-old.moments[0, place])} + {pull})"
            elif settings.optimizer == "adam":
                count, root_count = adam_counts(old.iteration + 1)
                velocity, squares = update.next.state.moments[:, place].astype(float)
                spread = np.sqrt(squares) / root_count + ADAM_FLOOR[old.moments.dtype]
                working = (
                    f"pull = {pull} = {number(-update.gradient[place])}, so "
                    f"{rate} × {_factor(-velocity / count)} ÷ {number(spread)}"
                )
            change = float(update.parameters[place]) - float(old.parameters[place])
            name = self.subject.names.link(layer, source, unit)
            lines.append(Line(name, working, change, float(update.before.gradient[place])))
        pull = self._pull(("Σ " if update.rows > 1 else "") + "input × delta", "weight")
        formula = {
            "sgd": f"rate × ({pull})",
            "momentum": f"rate × ({MOMENTUM} × earlier pulls + {pull})",
            "adam": f"rate × recent mean pull ÷ recent size of pulls, where pull = {pull}",
        }[settings.optimizer]
        why = "A weight moves by what went into it times the delta of the unit that it feeds"
        why += ", over every row of the batch." if update.rows > 1 else "."
        every = tuple(range(self.last + 1))
        gradient = self._pull(("Σ " if update.rows > 1 else "") + "input × delta", weight=None)
        chain = "∂sum/∂weight × ∂loss/∂sum = " if update.rows == 1 else ""
        calculus = (
            f"By the chain rule, ∂loss/∂weight = {chain}−{gradient}. "
            "If it is positive, more weight means more loss, so the weight is pulled down; "
            "if negative, up."
        )
        formula = f"change = {formula}"
        return Step("Weight changes", why, formula, lines, every, "weights", calculus=calculus)

    def _new_weights(self) -> Step:
        lines = []
        for link in self.links():
            place = self.subject.place_of(*link)
            old, new = (
                float(self.subject.state.parameters[place]),
                float(self.update.parameters[place]),
            )
            working = f"{number(old)} + {_factor(new - old)}"
            lines.append(Line(self.subject.names.link(*link), working, new))
        why, every = "All the weights change together.", tuple(range(self.last + 1))
        return Step("New weights", why, "new weight = weight + change", lines, every, "new")

    def _new_loss(self) -> Step:
        update, softmax = self.update, self.settings.uses_softmax
        formula = "−log(result for the right class)" if softmax else "½ Σ (target − output result)²"
        workings = dict.fromkeys(self.units(self.last), "forward again with the new weights")
        results = self._lines(self.last, workings, update.after.outputs[:, self.row])
        lines = [line._replace(name=f"new {line.name}") for line in results]
        for name, workspace in (("old loss", update.before), ("new loss", update.after)):
            outputs = workspace.outputs[:, self.row]
            if update.rows > 1:
                losses = workspace.row_losses(update.batch.targets)
                working = " + ".join(map(number, losses[:MOST_TERMS]))
                working += " + …" if update.rows > MOST_TERMS else ""
                working = (
                    working if self.settings.sums_row_losses else f"({working}) ÷ {update.rows:,}"
                )
            elif softmax:
                working = f"−log({number(outputs[self.targets.argmax()])})"
            else:
                pairs = zip(self.targets[:MOST_TERMS], outputs, strict=False)
                working = " + ".join(f"½ × ({number(t)} − {_factor(o)})²" for t, o in pairs)
                working += " + …" if len(outputs) > MOST_TERMS else ""
            lines.append(Line(name, working, float(workspace.loss(update.batch.targets))))
        fell = lines[-1].value < lines[-2].value
        why = (
            "The loss fell: one small step downhill."
            if fell
            else "The loss did not fall this time."
        )
        why += " Both losses are with the same units dropped." if self.settings.drops_units else ""
        formula = f"{'each row’s ' if update.rows > 1 else ''}loss = {formula}"
        return Step("New loss", why, formula, lines, (self.last,), "units")
