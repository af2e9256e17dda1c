"""The parts of Explain: how the prediction did, and the claims, each of which can be played."""

from functools import lru_cache
from typing import Literal

import streamlit as st

from playground.lessons.lesson import Claim, Lesson
from playground.lessons.views.screen import Screen
from playground.ui.scrolling import ask_to_see
from playground.ui.session import action
from playground.ui.text import as_text

PLAYING = ".st-key-step-main:has(.st-key-claims [kind=primary]) .st-key-experiment"


def show_answer(lesson: Lesson, guess: object) -> None:
    if guess == lesson.right_guess:
        st.success(f"You predicted it: **{guess}**.")
    else:
        chose = f" You chose: {guess}." if guess in lesson.guesses else ""
        st.info(f"The answer: **{lesson.right_guess}**.{chose}")


def show_claims(lesson: Lesson, screen: Screen) -> None:
    playing = screen.demonstration and screen.demonstration.start

    def play(claim: Claim) -> None:
        screen.demonstrate(lesson, claim.start)
        ask_to_see(PLAYING)  # on a phone it is below the claims

    with st.container(horizontal=True, gap="xsmall", key="claims"):
        for place, (claim, label) in enumerate(zip(lesson.claims, _labels(lesson), strict=True)):
            kind: Literal["primary", "secondary"] = (
                "primary" if playing is claim.start else "secondary"
            )
            st.button(
                label,
                on_click=action(play, claim),
                type=kind,
                width="stretch",
                key=f"claim-{place}",
            )


@lru_cache(maxsize=256)
def _labels(lesson: Lesson) -> list[str]:
    return [
        f"**{as_text(claim.label)}** {as_text(sentence)}"
        for claim, sentence in zip(lesson.claims, lesson.sentences, strict=True)
    ]
