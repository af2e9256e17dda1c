"""Show the code that really runs."""

import inspect
from collections.abc import Callable
from types import ModuleType

import streamlit as st

_LINES_AS_LOADED: dict[str, list[str]] = {}


def remember_source(*modules: ModuleType) -> None:
    """Call it as they are loaded. A file that is edited later is no longer the code that runs."""
    for module in modules:
        _LINES_AS_LOADED.setdefault(module.__name__, inspect.getsourcelines(module)[0])


def source_of(function: Callable[..., object]) -> str:
    """Of a function in a module that has been remembered."""
    first_line = inspect.unwrap(function).__code__.co_firstlineno
    return "".join(inspect.getblock(_LINES_AS_LOADED[function.__module__][first_line - 1 :]))


def show_source(*functions: Callable[..., object]) -> None:
    st.code("\n\n".join(map(source_of, functions)), "python", wrap_lines=True)
