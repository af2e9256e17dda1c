"""Softmax the naive way, which overflows, and with the max trick, which does not."""

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.arrays import Array
from playground.engine.checking import as_logit_array


def naive_steps(logits: Array, axis: int = -1) -> tuple[Array, ...]:
    exponentials = np.exp(logits)
    total = exponentials.sum(axis, keepdims=True)
    probabilities = exponentials / total
    return logits, exponentials, total, probabilities


def max_trick_steps(logits: Array, axis: int = -1) -> tuple[Array, ...]:
    shifted = logits - logits.max(axis, keepdims=True)  # at most 0, so exp is at most 1
    return naive_steps(shifted, axis)


def fused_log_softmax(logits: Array, axis: int = -1) -> Array:
    shifted, _, total, _ = max_trick_steps(logits, axis)
    return shifted - np.log(total)  # never takes the log of a tiny probability


# Each returns what went into exp, the exponentials, their total and the probabilities.
SOFTMAX_METHODS = {"max_trick": max_trick_steps, "naive": naive_steps}


@np.errstate(all="ignore")
def softmax(logits: ArrayLike) -> Array:
    """Return probabilities along the last axis, safe for any finite logits."""
    values = as_logit_array(logits)
    return max_trick_steps(_widened(values))[-1].astype(values.dtype, copy=False)


@np.errstate(all="ignore")
def naive_softmax(logits: ArrayLike) -> Array:
    """Return exp(x) / sum(exp(x)) along the last axis, with its NaNs and zeros left in."""
    return naive_steps(as_logit_array(logits))[-1]


@np.errstate(all="ignore")
def log_softmax(logits: ArrayLike) -> Array:
    """Return log-probabilities along the last axis, right even if a probability rounds to 0."""
    values = as_logit_array(logits)
    return fused_log_softmax(_widened(values)).astype(values.dtype, copy=False)


def _widened(logits: Array) -> Array:
    """Work in at least float32. A sum of over 65,504 exps can overflow float16."""
    return logits.astype(np.promote_types(logits.dtype, np.float32), copy=False)
