"""An activator of the caller's own: checked once, then fitted to the way the passes call one."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from playground.engine.activators import Activator, name_of
from playground.engine.arrays import Array

# Beyond this a formula may overflow, as exp does, and training would then say that it diverged.
USUAL_SUM = 10
# Round numbers, where kinks and holes tend to be, and the uneven ones between and beyond them.
_SIZES = np.concatenate([np.arange(0, USUAL_SUM, 0.25), np.geomspace(1e-3, 100, 1000)])
SUMS = np.unique([-_SIZES, _SIZES]) + 0.0  # adding 0 turns −0 into 0
TOLERANCE = 1e-4
ROWS_SHOWN = 5


@lru_cache(maxsize=64)
@np.errstate(all="ignore")
def checked(own: Activator) -> Activator:
    """Return the activator, or raise ValueError if its slope is not that of its function."""
    results, slopes = _try_out(own.function, "function"), _try_out(own.slope, "slope")
    _compare(own, results, slopes.astype(np.float64))
    return replace(
        own,
        function=partial(_apply, own.function),
        slope=partial(_apply, own.slope),
        label=own.label or name_of(own.function),
    )


def _apply(function: Callable[..., Array], z: Array, a: Array | None = None) -> Array:
    """Call the function on a flat copy of z, and give its answer the shape and precision of z."""
    answer = np.empty(z.size, z.dtype)
    answer[...] = function(z.flatten())
    return answer.reshape(z.shape)


def _try_out(function: Callable[..., Array], role: str) -> Array:
    name = f"the activator's {role}, {name_of(function)},"

    def at(sums: Array) -> Array:
        try:
            answer = np.array(function(sums.copy()))
        except Exception as failure:
            raise ValueError(
                f"{name} failed on an array of sums ({type(failure).__name__}: {failure}). It must "
                "take one argument, a whole array z: use np.sin, np.maximum and np.where in place "
                "of math.sin, max and if"
            ) from failure
        if answer.dtype.kind not in "biuf":
            found = answer.ravel()[:1].tolist()
            raise ValueError(f"{name} must return real numbers, not {str(found)[1:-1]:.40}")
        if answer.shape != sums.shape and (answer.ndim or role == "function"):
            raise ValueError(
                f"{name} must return a number for each sum, but for {sums.size:,} sums it returned "
                f"{f'the shape {answer.shape}' if answer.ndim else 'one value'}"
            )
        return np.broadcast_to(answer, sums.shape)

    answers = at(SUMS)
    undefined = SUMS[~np.isfinite(answers) & (np.abs(SUMS) <= USUAL_SUM)]
    if undefined.size:
        z = undefined[np.abs(undefined).argmin()]
        raise ValueError(
            f"{name} gives {answers[z == SUMS][0]} at z = {z:.4g}. A unit's sum can be any number, "
            "so it must be defined for them all"
        )
    regrouped = np.concatenate([at(part) for part in np.array_split(SUMS[::-1], 7)])[::-1]
    if not np.allclose(answers, regrouped, TOLERANCE, 1e-12, equal_nan=True):
        raise ValueError(
            f"{name} gave different answers for the same z. Each answer must depend on its own sum "
            "alone, and not on the other sums or on chance (np.vectorize needs otypes=[float])"
        )
    return answers


def _compare(own: Activator, results: Array, slopes: Array) -> None:
    rounding = float(np.finfo(results.dtype if results.dtype.kind == "f" else float).eps)
    nudge = rounding ** (1 / 3)  # the best balance of the curve's bend against rounding errors

    def rise_over_run(z: Array) -> Array:
        rise = _apply(own.function, z + nudge) - _apply(own.function, z - nudge)
        return np.asarray(rise / (2 * nudge))

    # At a kink, anything between the slopes on its two sides will do.
    nearby = np.array([rise_over_run(SUMS + side * 2 * nudge) for side in (-1, 0, 1)])
    measured = nearby[1]
    steepest = np.abs(measured[np.isfinite(measured)]).max(initial=0)
    allowed = TOLERANCE * (np.abs(slopes) + min(1, steepest) / 100)
    allowed += 4 * rounding * np.abs(results) / nudge
    misses = np.maximum(nearby.min(axis=0) - slopes, slopes - nearby.max(axis=0))
    wrong = np.flatnonzero(misses > allowed)
    if not wrong.size:
        return
    usual = wrong[np.abs(SUMS[wrong]) <= 3]
    shown = usual if usual.size else wrong
    across = np.linspace(SUMS[shown[0]], SUMS[shown[-1]], ROWS_SHOWN)
    shown = np.unique(shown[np.searchsorted(SUMS[shown], across)])
    rows = [f"{SUMS[i]:>10.4g}{slopes[i]:>14.6g}{measured[i]:>14.6g}" for i in shown]
    raise ValueError(
        f"the activator's slope, {name_of(own.slope)}, disagrees with its function, "
        f"{name_of(own.function)}, at {wrong.size:,} of the {SUMS.size:,} sums tried, from "
        f"z = {SUMS[wrong[0]]:.4g} to {SUMS[wrong[-1]]:.4g}:\n"
        + "\n".join([f"{'z':>10}{'slope(z)':>14}{'measured':>14}", *rows])
        + "\nMeasured is (function(z + h) − function(z − h)) ÷ 2h, for a tiny h. The slope is "
        "given the sum z, and not the function's result."
    )
