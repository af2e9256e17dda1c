import pytest
from streamlit.testing.v1 import AppTest

from playground.pages.train import words
from playground.runs.changes import CHANGES
from playground.runs.links import write_link
from playground.runs.recipe import Recipe
from playground.runs.setup import Setup
from playground.visit.visit import Visit
from tests.random_settings import random_choices

# AppTest draws nothing for app.py, which only makes the `st.App`.
SITE = "from playground.site import show_site; show_site()"


def opened(link):
    app = AppTest.from_string(SITE, default_timeout=60)
    app.query_params.update(link)
    return app.run()


@pytest.mark.parametrize("seed", range(30))
def test_any_allowed_link_opens(seed):
    app = opened(write_link(random_choices(seed)))
    assert not app.exception
    assert app.select_slider


@pytest.mark.parametrize("units", ["8,4", "8,4,2"])
def test_one_number_per_layer_is_one_stop_on_the_slider(units):
    (slider,) = (s for s in opened({"hidden_units": units}).select_slider if "units" in s.label)
    assert slider.value == units


def test_the_controls_show_the_frame_on_screen_and_dropped_changes_are_named():
    visit = Visit()
    recipe = Recipe(Setup.of({"learning_rate": 30}), CHANGES.read("500:learning_rate:0.1"))
    visit.open(recipe, 100)
    assert "Learning rate 30" in words.settings_in_force(visit.setup)
    visit.edit({0: 1.5})
    assert CHANGES.write(visit.recipe.changes) == "100:w0:1.5"
    assert visit.dropped == "Dropped: Learning rate 0.1 at iteration 500."
    visit.undo()
    assert (visit.recipe, visit.dropped) == (recipe, "")
    visit.choose(hidden_units=5)
    assert visit.setup.settings.learning_rate == 30
    visit.open(recipe, 600)
    assert visit.setup.settings.learning_rate == 0.1
    visit.choose(iterations=300)
    assert visit.dropped == "Dropped: Learning rate 0.1 at iteration 500."


def test_the_button_that_undoes_a_change_returns_to_where_it_was_made():
    visit = Visit()
    visit.open(Recipe(Setup.of({"iterations": 1000}), CHANGES.read("467:l2:1")), 1000)
    visit.cure(1000)
    assert (visit.recipe.changes, visit.playback.iteration) == ((), 467)
