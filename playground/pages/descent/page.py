"""The Descent page: what the learning rate is."""

import streamlit as st

from playground.pages.descent.landscapes import LANDSCAPES
from playground.pages.descent.race import SETTLED, race_of
from playground.pages.descent.settings import DESCENT_SETTINGS
from playground.pages.descent.timeline import replay_of
from playground.pages.descent.view import race_player, show_rate
from playground.stage.linked_playhead import LinkedPlayhead
from playground.ui import presenting
from playground.ui.choices import kept_choices
from playground.ui.controls import show_choice
from playground.ui.downloads import download_button
from playground.ui.session import remembered


def show() -> None:
    choices = kept_choices("descent_choices", DESCENT_SETTINGS)
    choices.follow_address()
    is_presenting = presenting.is_presenting()
    with st.container(gap="xsmall"):
        with st.container(gap="xsmall"):
            if not is_presenting:
                st.title("What the learning rate is", anchor=False)
                st.markdown(
                    "Each place on the map is one model, and its shade is how wrong that model is. "
                    "A plain step goes downhill by **the gradient × the learning rate**."
                )
            choices.show_notices()
        with st.container(horizontal=True, gap="small"):
            show_choice(choices, "landscape")
            show_rate(choices)
            show_choice(choices, "racers")
        playhead = remembered("race_playhead", lambda: LinkedPlayhead(choices))
        player = race_player(choices, playhead, "present" if is_presenting else "page", True)
        player.show("race", watched=lambda: choices["iteration"])
    st.markdown(
        f"{LANDSCAPES[choices['landscape']].story} Each band of the map is twice as far above the "
        "lowest loss (+) as the one before. Arrows point against the gradient, and are longer "
        f"where it is steeper. A racer has settled once it stays within {SETTLED} of the lowest "
        "loss."
    )
    with st.container(horizontal=True):
        presenting.show_switch()
        download_button(
            "Download a replay", "descent.html", lambda: replay_of(race_of(choices.chosen))
        )
