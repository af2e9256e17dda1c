import json

from playground.runs.recipe import Recipe
from playground.runs.setup import Setup
from playground.server.tabs import CURRENT_TAB, Tab
from playground.visit.bookmark import Bookmark
from playground.visit.pins import pins


def test_a_pin_that_cannot_be_read_spoils_no_other():
    pin, tab = Bookmark(Recipe(Setup.of({"dataset": "moons"})), 5), Tab()
    unreadable = pin.to_kept() | {"start": ["gone", 0, 0]}
    for place, value in enumerate([unreadable, pin.to_kept()]):
        tab.work.hear_shared(f"shared/pin:{place}", json.dumps(value))
    with CURRENT_TAB.set(tab):
        assert pins() == [pin]
