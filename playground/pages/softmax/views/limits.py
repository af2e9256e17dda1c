"""The view of what the max trick does not cure."""

import numpy as np
import streamlit as st

from playground.charts.markup import TableCell, table
from playground.charts.number_text import in_full, rounded
from playground.engine.softmax import fused_log_softmax
from playground.pages.softmax.cases import input_cases, naive_cases
from playground.pages.softmax.comparison import Comparison, compare
from playground.pages.softmax.logits import write_logits
from playground.pages.softmax.long_sums import COUNTS, long_sum
from playground.pages.softmax.verdicts import wrong_logs
from playground.pages.softmax.views.inputs import show_cases
from playground.ui.choices import Choices


def show_limits(choices: Choices, comparison: Comparison) -> None:
    dtype = comparison.question.dtype
    st.header("Taking the log afterwards", anchor=False)
    st.markdown(
        "A network's loss is −log of a probability. Once that probability has rounded to 0, the "
        "log is −inf, max trick or not. The fused log-softmax, (x − max) − log(sum), never makes "
        "the tiny number in the first place."
    )
    example, yours = st.columns(2, gap="medium")
    with example:
        _show_logs(f"An example in {dtype}", compare(*naive_cases(dtype)["Log of zero"]))
    with yours:
        _show_logs("Your logits", comparison)

    st.header("Logits that the type cannot hold, and infinities", anchor=False)
    cases = input_cases(dtype)
    rows = []
    for case in cases.values():
        question, _, side = compare(*case)
        answers = (", ".join(map(rounded, row)) for row in (side.probabilities, question.exact))
        rows.append([write_logits(case.logits).replace("-", "−"), *answers, side.verdict.sentence])
    headers = [f"logits in {dtype}", "max trick", "exact", "why"]
    st.html(table("The max trick on hard logits", headers, rows, "wide"))
    st.markdown("Open one in the table above:")
    show_cases(choices, "Hard logits", cases)
    _show_long_sums()


def _show_long_sums() -> None:
    st.header("Very many logits", anchor=False)
    st.markdown(
        "The max trick keeps each exp at most 1, but their sum can still reach the number of "
        f"logits, and float16 ends at {float(np.finfo(np.float16).max):,.0f}. A language model "
        "has a logit for every token it knows, often more than that. The cure is to add up in "
        "float32, as this project's `softmax` function does."
    )
    rows = [[f"{count:,}", *map(rounded, long_sum(count))] for count in COUNTS]
    headers = [
        "equal logits",
        "sum of exps in float16",
        "probabilities add up to",
        "with a float32 sum",
    ]
    st.html(table("The max trick on many logits", headers, rows, "numbers"))


def _show_logs(name: str, comparison: Comparison) -> None:
    question, logits = comparison.question, comparison.naive.working.logits
    columns = [[TableCell(in_full(logit)) for logit in logits]]
    with np.errstate(all="ignore"):
        fused = fused_log_softmax(logits)
    for logs in (*(side.working.logs for side in comparison.sides.values()), fused):
        marks = wrong_logs(logs, question)
        columns.append(
            [
                TableCell(rounded(log), "wrong" if mark else "")
                for log, mark in zip(logs, marks, strict=True)
            ]
        )
    columns.append([TableCell(rounded(log)) for log in question.exact_logs])
    st.markdown(f"**{name}**")
    headers = ["logit", "log of naive", "log of max trick", "fused", "exact"]
    st.html(table(f"{name}: logs", headers, zip(*columns, strict=True), "numbers"))
