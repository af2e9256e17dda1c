"""The link to this run, its QR code, and the run as a file that plays by itself."""

import streamlit as st

from playground.runs.recipe import Recipe
from playground.stage.replay import is_quick_to_finish, replay_of
from playground.stage.view import current_pad
from playground.ui.downloads import download_button
from playground.ui.link import show_link
from playground.visit.bookmark import Bookmark
from playground.visit.visit import Visit


def show_run_link(visit: Visit) -> None:
    recipe = visit.recipe
    if recipe.start:
        from_seed = Bookmark(Recipe(visit.setup), panels=visit.playback.panels)
        show_link("These settings, from the seed", from_seed.link(visit.setup.values))
        st.warning("A link cannot carry a network's weights. To share these, save the network.")
    else:
        show_link(
            "This run, with every setting written out", visit.moment.link(recipe.setup.values)
        )
    if recipe.setup.is_private:
        st.warning("A link cannot carry your own data. Share a saved network, which holds it.")


def show(visit: Visit) -> None:
    playback, sketch = visit.playback, current_pad().sketch
    show_run_link(visit)
    obstacle = (
        "" if is_quick_to_finish(playback.run) else "This run is long, so skip to its end first."
    )
    download_button(
        "Download a replay",
        "replay.html",
        lambda: replay_of(playback.run, playback.plane, playback.panels, playback.layer, sketch),
        obstacle,
    )
    what = "One HTML file that plays and scrubs this run with no server and no network."
    private = " It shows your data's points and names." if playback.run.setup.is_private else ""
    st.caption(f"{what}{private} {obstacle}")
