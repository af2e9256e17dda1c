"""Backpropagation's gradients beside ones measured by nudging each weight."""

from itertools import groupby, islice
from typing import NamedTuple

from playground.pages.backprop.steps import Worksheet
from playground.server.turns import in_turn

MOST_CHECKED_PER_LAYER = 12


class Check(NamedTuple):
    name: str
    backpropagated: float
    measured: float
    on_a_corner: bool  # the slope differs on either side, as it does where a ReLU's sum is 0


def gradient_check(worksheet: Worksheet) -> list[Check]:
    """Of the loss alone, without L1 or L2, for the weights that the worksheet shows."""
    update, subject, checks = worksheet.update, worksheet.subject, []
    for _, links in groupby(worksheet.links(), key=lambda link: link[0]):
        for link in islice(links, MOST_CHECKED_PER_LAYER):
            place = subject.place_of(*link)
            below, above = in_turn(update.measured_slopes, place)
            corner = abs(above - below) > 1e-4 + 0.01 * abs(above + below)
            ours = float(update.before.gradient[place])
            checks.append(Check(subject.names.link(*link), ours, (below + above) / 2, corner))
    return checks
