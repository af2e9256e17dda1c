"""Tie a widget to a value that lives in Python.

When Python changes the value, the widget is replaced by one with a new key. If it were set instead,
a second click on a slow link would carry its old value, and pass for the visitor changing it back.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import streamlit as st

from playground.ui.session import current_tab, remembered


@dataclass
class _Widget:
    key: str
    basis: object
    first_value: Any
    value: Any


def bind(
    name: str,
    value: Any,
    choose: Callable[[Any], None],
    read: Callable[[Any], Any] = lambda held: held,
    basis: object = None,
) -> dict[str, Any]:
    """Return the `key` and `on_change` for a widget that is to show `value`.

    `read` turns what the widget holds into a value. A change of `basis` makes a new widget.
    """
    tab, widgets, old = current_tab(), _widgets(), _widgets().get(name)
    if old is None or (old.value, old.basis) != (value, basis) or old.key not in st.session_state:
        widgets[name] = _Widget(f"{name}-{uuid4().hex[:8]}", basis, value, value)
    widget = widgets[name]

    def take(held: Any) -> None:
        widget.value = read(held)
        choose(widget.value)

    def changed() -> None:
        held = st.session_state[widget.key]
        tab.act(lambda: take(held))

    return {"key": widget.key, "on_change": changed}


def first_value(name: str) -> Any:
    """Return what the widget showed when it was made."""
    return _widgets()[name].first_value


def forget(name: str) -> None:
    """Have the widget made afresh, whatever it holds."""
    _widgets().pop(name, None)


def _widgets() -> dict[str, _Widget]:
    return remembered("widgets", dict)
