"""Floats of any precision, and exact decimals, written the same way for the page."""

import math
import re
from decimal import Decimal
from typing import Any

import numpy as np


def rounded(value: Any, digits: int = 5) -> str:
    """To `digits` significant figures."""
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) > 300:
        return _tidy(f"{value:.{digits - 1}e}" if value else "0")  # a float would lose it
    return _tidy(f"{float(value):.{digits}g}")


def in_full(value: np.floating[Any] | Decimal) -> str:
    """With enough digits to tell it from its neighbours."""
    if math.isfinite(value) and abs(float(value)) < 1e17 and value == int(value):
        return _tidy(str(int(value)))
    if isinstance(value, Decimal):
        return _tidy(f"{value:.20g}") if value.is_finite() else rounded(value)
    return _tidy(str(value))


def _tidy(text: str) -> str:
    digits, _, power = text.partition("e")
    digits = re.sub(r"\.?0*$", "", digits) if "." in digits else digits
    text = f"{digits}e{int(power)}" if power else digits
    return "0" if text == "-0" else text.replace("-", "−").replace("nan", "NaN")
