"""Turn what a caller passes as data into clean arrays, or say what is wrong with it."""

import reprlib
from collections.abc import Hashable
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from playground.engine.arrays import Array


def as_numbers(name: str, values: Any) -> Array:
    """Return a non-empty float64 array of one or two dimensions, with every number finite."""
    refuse_masked(name, values)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(_uneven_rows(name, values)) from None
    if array.ndim not in (1, 2) or array.size == 0:
        raise ValueError(f"{name} must be rows of numbers, not {reprlib.repr(values)}")
    if array.dtype.kind not in "biuf":
        for place, value in np.ndenumerate(np.asarray(values, object)):
            if not isinstance(value, Real | np.bool_):
                raise ValueError(_bad_cell(name, place, value))
    try:
        array = array.astype(np.float64, copy=False)
    except OverflowError:
        raise ValueError(f"{name} must hold numbers below 1e308") from None
    if not np.isfinite(array).all():
        place = tuple(np.argwhere(~np.isfinite(array))[0])
        raise ValueError(_bad_cell(name, place, float(array[place])))
    return array


def as_labels(targets: Any) -> list[Hashable]:
    """Return one label per row. A label may come wrapped in a list of one, as in the article."""
    refuse_masked("targets", targets)
    if hasattr(targets, "__array__"):
        targets = np.asarray(targets).tolist()
    if not isinstance(targets, list | tuple | range):
        raise ValueError(f"targets must be a list of labels, not {reprlib.repr(targets)}")
    labels = [row[0] if isinstance(row, list) and len(row) == 1 else row for row in targets]
    for row, label in enumerate(labels):
        # NaN, and pandas' NA, are the values that do not equal themselves.
        if label is None or not isinstance(label, Hashable) or str(label == label) != "True":
            raise ValueError(
                f"targets[{row}] is {reprlib.repr(label)}, but each row needs one label; "
                "for rows of numbers use task='regression'"
            )
    return labels


def as_logit_array(logits: Any) -> Array:
    refuse_masked("logits", logits)
    try:
        values = np.asarray(logits)
        if values.dtype.kind != "f":
            values = values.astype(np.float64, casting="same_kind")
    except TypeError, ValueError:
        raise ValueError("logits must be real numbers, in rows of equal length") from None
    if values.ndim == 0 or values.shape[-1] == 0:
        raise ValueError("logits must be a list of at least one number")
    # NumPy adds neighbours in memory pairwise. Added one by one, small terms are rounded away.
    return np.ascontiguousarray(values)


def refuse_masked(name: str, values: Any) -> None:
    """Refuse a masked array. NumPy would drop the mask, and so bring the hidden values back."""
    parts = values if isinstance(values, list | tuple) else [values]
    if any(isinstance(part, np.ma.MaskedArray) and np.ma.is_masked(part) for part in parts):
        raise ValueError(f"{name} must have no masked values: fill them in, or drop their rows")


def refuse_measurements(labels: list[Hashable]) -> None:
    for row, label in enumerate(labels):
        if isinstance(label, Real | Decimal) and label % 1:
            raise ValueError(
                f"targets[{row}] is {label}, which looks like a measurement and not a class. Give "
                'task="regression" to predict a number, or task="classification" if each value '
                "is a class"
            )


def _bad_cell(name: str, place: tuple[int, ...], value: object) -> str:
    where = "".join(f"[{index}]" for index in place)
    return f"{name}{where} is {reprlib.repr(value)}, but {name} must hold finite numbers"


def _uneven_rows(name: str, rows: Any) -> str:
    lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            return (
                f"{name} must have rows of equal length, but row {row} has {length} values "
                f"and row 0 has {lengths[0]} (rows count from 0)"
            )
    return f"{name} must be rows of plain numbers"
