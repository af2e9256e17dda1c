"""Show the code that really runs."""

import inspect
from collections.abc import Callable
from functools import cache

import streamlit as st


def show_source(*functions: Callable[..., object]) -> None:
    st.code("\n\n".join(map(_source, functions)), "python", wrap_lines=True)


@cache
def _source(function: Callable[..., object]) -> str:
    return inspect.getsource(function)
