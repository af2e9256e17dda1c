"""The Train page: controls at the side, and the stage."""

from dataclasses import replace
from html import escape
from importlib import import_module

import streamlit as st

from playground.engine.value_types import Choice, Setting, Several, Switch
from playground.pages.train import words
from playground.pages.train.panels import tensorflow_links
from playground.pages.train.panels.probes import current_probes
from playground.pages.train.panels.share import show_run_link
from playground.runs.links import PANELS
from playground.runs.setup import PAGE_SETTINGS
from playground.server.blobs import MissingBlobError
from playground.stage.panels import panels_on_offer, panels_shown
from playground.stage.playback import Playback
from playground.stage.view import stage_player
from playground.ui import presenting
from playground.ui.binding import bind
from playground.ui.choices import show_notices
from playground.ui.controls import control
from playground.ui.kept import show_forget_button, waiting_for_blobs
from playground.ui.link import room_link_box
from playground.ui.navigation import page_named
from playground.ui.scrolling import ask_to_see, scroll_if_asked
from playground.ui.session import action, current_tab
from playground.ui.setup_controls import data_set_pictures, setup_controls, units_per_layer
from playground.ui.text import as_text
from playground.visit.pins import MOST_PINS, pin, pins, unpin
from playground.visit.visit import Visit, current_visit

FOLDS = ("Data", "Training", "Network")
CARRY_ON = Setting(
    "carry_on",
    False,
    "Carry on after a change",
    Switch(),
    "A new learning rate, optimizer, batch size or penalty starts the run over. With this on, the "
    "run goes on from the frame on screen, and the change is marked on the loss curve.",
)
# Modules in panels/. Only the open one is run.
CLOSE_UPS = {
    "inspect": "Inspect",
    "files": "Save and export",
    "share": "Share",
    "python": "Copy as Python",
}


def show() -> None:
    visit = current_visit()
    visit.follow_address()
    tensorflow_links.follow_address(visit)
    if presenting.is_presenting():
        show_notices(visit.notices)
        _whole_screen(visit)
        return
    with st.container(key="above-stage", gap="xsmall"):
        _masthead(visit)
        if visit.notices:
            show_notices(visit.notices)
    with waiting_for_blobs():
        _stage(visit, "page")  # first, so that on a slow link it does not wait behind the controls
    with st.sidebar:
        _controls(visit)
    _under_the_stage(visit)
    scroll_if_asked()


def _masthead(visit: Visit) -> None:
    line = escape(words.what_is_happening(visit.setup))
    st.html(f'<div class="masthead"><h1>{words.TITLE}</h1><p>{line}</p></div>')


def _whole_screen(visit: Visit) -> None:
    passing = current_tab().passing
    shows_settings = bool(passing.get("shows_settings"))
    with st.container(key="whole-screen"):
        with st.container(horizontal=True):
            with st.container():
                _stage(visit, "present")
            if shows_settings:
                with st.container(key="presenter-settings", width=290, gap="xsmall"):
                    _controls(visit)
        with st.container(key="presenter-bar", horizontal=True, vertical_alignment="center"):
            st.button(
                "Hide settings" if shows_settings else "Settings",
                on_click=action(lambda: passing.update(shows_settings=not shows_settings)),
                key="settings_switch",
            )
            with room_link_box():
                show_run_link(visit)
            _undoing(visit)
            presenting.show_switch()
            in_force = escape(words.settings_in_force(visit.setup))
            st.html(f'<div class="settings-in-force">{in_force}</div>')


def _controls(visit: Visit) -> None:
    setup = visit.setup
    data_set_pictures(setup, visit.choose, visit.own_data)
    setup_controls([name for name in _names_in("") if name != "dataset"], setup, visit.choose)
    control(
        CARRY_ON, visit.carries_on, lambda carry_on: setattr(visit, "wants_to_carry_on", carry_on)
    )
    for title in FOLDS:
        with st.expander(title):
            setup_controls(_names_in(title), setup, visit.choose)
            if title == "Network":
                units_per_layer(setup, visit.choose)
    tensorflow_links.show_paste_box(visit)
    st.button(
        "Back to starting settings",
        on_click=action(visit.use_starting_settings),
        help="Forget your changes and use the settings that this data set starts with.",
        disabled=visit.recipe.is_plain and visit.chosen.keys() <= {"dataset"},
        type="tertiary",
    )
    show_forget_button()


def _names_in(group: str) -> list[str]:
    return [name for name, row in PAGE_SETTINGS.items() if row.group == group]


def _stage(visit: Visit, size: str) -> None:
    playback, probes = visit.playback, current_probes()

    def on_page() -> object:
        return playback.layer, playback.setup, probes.panel and playback.at_rest

    try:
        stage_player(playback, size, visit).show("stage", watched=on_page)
    except ValueError as refusal:
        st.error(as_text(refusal))


def _under_the_stage(visit: Visit) -> None:
    probes = current_probes()

    def open_panel(name: str | None) -> None:
        probes.panel = name or ""
        if name:
            ask_to_see(".st-key-open-panel")

    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "More about this run",
            CLOSE_UPS,
            default=probes.panel if probes.panel in CLOSE_UPS else None,
            format_func=CLOSE_UPS.__getitem__,
            label_visibility="collapsed",
            **bind("panel", probes.panel or None, open_panel),
        )
        _undoing(visit)
        presenting.show_switch()
        _pinning(visit)
        try:
            _choosing_panels(visit.playback)
            _slicing(visit.playback)
        except ValueError, MissingBlobError:  # the stage says why there is no run
            return
    if probes.panel in CLOSE_UPS:
        with st.container(key="open-panel"), waiting_for_blobs():
            import_module(f"playground.pages.train.panels.{probes.panel}").show(visit)


def _undoing(visit: Visit) -> None:
    help = "Go back to the run as it was before your last change."
    st.button("Undo", on_click=action(visit.undo), help=help, disabled=not visit.can_undo)
    if visit.dropped:
        st.html(
            f'<div class="dropped" role="status">{escape(visit.dropped)}</div>', width="content"
        )


def _pinning(visit: Visit) -> None:
    pinned = [moment.recipe for moment in pins()]
    if visit.recipe in pinned:
        st.button("Unpin this run", on_click=action(unpin, visit.recipe))
    else:
        help = f"Keep up to {MOST_PINS} runs to set side by side on the Compare page."
        st.button(
            "Pin this run",
            on_click=action(lambda: pin(visit.moment)),
            help=help,
            disabled=len(pinned) >= MOST_PINS,
        )
    if pinned:
        label = f"Compare {len(pinned)} pinned"
        st.page_link(page_named("compare"), label=label, query_params={"view": "pinned"})


def _choosing_panels(playback: Playback) -> None:
    dataset = playback.run.problem.dataset
    shown, offered = panels_shown(playback.panels, dataset), panels_on_offer(dataset)
    usual = panels_shown((), dataset)
    row = replace(PANELS, value_type=Several(offered))

    def choose(panels: tuple[str, ...]) -> None:
        added = [name for name in panels if name not in shown]
        order = (*added, *(name for name in shown if name in panels))
        playback.panels = () if set(order) == set(usual) else order

    with st.popover("Panels"):
        control(row, row.check(shown), choose)


def _slicing(playback: Playback) -> None:
    dataset, plane = playback.run.problem.dataset, playback.frame_cache.painter.plane
    if len(dataset.column_names) <= 2 or dataset.picture_width:
        return

    columns = dataset.column_names  # a session keeps its callbacks, so they must not hold the data

    def turn(across: str = "", up: str = "") -> None:
        chosen = columns.index(across or up)
        # Choosing the column that is on the other axis swaps the two.
        other = plane[bool(across)] if chosen != plane[bool(across)] else plane[bool(up)]
        playback.plane = (chosen, other) if across else (other, chosen)

    with st.popover("Choose the slice"):
        for name, column in zip(("across", "up"), plane, strict=True):
            names = Choice(dataset.column_names)
            row = Setting(name, None, name.title(), names, "A column to draw the surface on.")
            control(row, dataset.column_names[column], turn)
