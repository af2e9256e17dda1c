"""How good a network's answers are, as people would say it. Both arrays are outputs × rows."""

import numpy as np

from playground.engine.arrays import ROWS, UNITS, Array


def accuracy(outputs: Array, targets: Array) -> Array:
    right = (class_of(outputs) == class_of(targets)) & ~np.isnan(outputs[..., 0, :])
    return np.asarray(right.mean(ROWS))


def r_squared(outputs: Array, targets: Array) -> Array:
    """Return R², where 1 is perfect and 0 is no better than the mean.

    Several targets are averaged.
    """
    variance = np.where(np.ptp(targets, ROWS), targets.var(ROWS), np.nan)  # a constant has no R²
    return np.asarray(1 - (np.square(outputs - targets).mean(ROWS) / variance).mean(-1))


def class_of(outputs: Array) -> Array:
    """Return the number of the class that each row's outputs point to."""
    if outputs.shape[UNITS] == 1:
        return (outputs[..., 0, :] > 0.5).astype(int)
    if outputs.shape[UNITS] == 2:  # the usual case, and many times quicker than argmax
        return np.asarray(outputs[..., 1, :] > outputs[..., 0, :], int)
    return np.asarray(outputs.argmax(UNITS))


def names_classes(targets: Array) -> bool:
    """Say whether each row is a lone 0 or 1, or has a 1 for its class and a 0 for the others."""
    one_each = len(targets) == 1 or (targets.sum(UNITS) == 1).all()
    return bool(one_each and np.isin(targets, (0, 1)).all())
