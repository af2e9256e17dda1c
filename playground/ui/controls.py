"""A Streamlit control for any row of a settings table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal
from uuid import uuid4

import streamlit as st

from playground.engine.rules import Choice, Number, Setting, Several, Switch, Whole
from playground.ui.choices import Choices, remembered
from playground.ui.text import as_text

MOST_SLIDER_STEPS = 100


def control(
    row: Setting,
    value: Any,
    choose: Callable[..., None],
    *,
    options: Sequence[Any] = (),
    labels: Mapping[Any, str] | None = None,
    buttons: bool = False,
) -> None:
    """Show `value`, and call `choose(name=new_value)` when the visitor changes it.

    `options` are the stops of a slider, or the choices on offer if not all are.
    """
    key = widget_key(row.name, value)
    rule = row.rule

    def changed() -> None:
        try:
            new = row.check(st.session_state[key])
        except ValueError as refusal:
            st.toast(as_text(refusal))
            return
        note_widget_value(row.name, new)
        choose(**{row.name: new})

    def label(option: Any) -> str:
        if labels and option in labels:
            return labels[option]
        return f"{option:,}" if type(option) is int else row.write(option)

    common: dict[str, Any] = {"key": key, "help": row.help, "on_change": changed}
    if isinstance(rule, Choice):
        offered = list(options or rule.options)
        if buttons:
            st.segmented_control(
                row.label, offered, default=value, required=True, format_func=label, **common
            )
        else:
            st.selectbox(row.label, offered, offered.index(value), label, **common)
    elif isinstance(rule, Several):
        names = labels or {}
        st.pills(
            row.label,
            options or rule.options,
            selection_mode="multi",
            default=[option for option in value if option in (options or rule.options)],
            format_func=lambda option: names.get(option, option),
            **common,
        )
    elif isinstance(rule, Switch):
        st.toggle(row.label, value, **common)
    elif options:
        # A link may hold a value between the stops; it stays on offer until the control is remade.
        first = _widgets()[row.name].first_value
        stops = sorted({*options, first}, key=_slider_order)
        st.select_slider(row.label, stops, first, label, **common)
    elif isinstance(rule, Whole) and rule.high - rule.low <= MOST_SLIDER_STEPS:
        st.slider(row.label, rule.low, rule.high, value, **common)
    elif isinstance(rule, Whole):
        st.number_input(row.label, rule.low, rule.high, value, **common)
    elif isinstance(rule, Number):
        st.number_input(row.label, float(rule.low), float(rule.high), value, format="%g", **common)
    else:
        raise TypeError(f"no control suits {row.name}")


def show_choice(
    choices: Choices,
    name: str,
    width: int | Literal["content"] = "content",
    choose: Callable[..., None] | None = None,
    **options: Any,
) -> None:
    """A list of options becomes buttons. Sliders and number boxes need a `width`."""
    with st.container(width=width):
        control(
            choices.table[name], choices[name], choose or choices.choose, buttons=True, **options
        )


def _slider_order(stop: Any) -> float:
    if isinstance(stop, tuple):  # one number for each layer
        return max(stop, default=0) + 0.5
    return float("inf") if stop is None else float(stop)


class _Widget:
    def __init__(self, name: str, value: Any) -> None:
        self.first_value = self.value = value
        self.key = f"{name}-{uuid4().hex[:8]}"  # never one from before a server restart


def _widgets() -> dict[str, _Widget]:
    return remembered("widgets", dict)


def widget_key(name: str, value: Any) -> str:
    """A key that changes whenever `value` is not what the visitor left in the widget.

    Setting a live widget from Python is not safe here: a request for frames that is already on its
    way still carries the widget's old value, which would look like the visitor changing it back.
    """
    widget = _widgets().get(name)
    if widget is None or widget.value != value or widget.key not in st.session_state:
        widget = _widgets()[name] = _Widget(name, value)
    return widget.key


def note_widget_value(name: str, value: Any) -> None:
    """Call from a widget's callback, so that `widget_key` leaves that widget in place."""
    _widgets()[name].value = value
