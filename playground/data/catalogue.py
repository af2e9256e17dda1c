"""Every data set that comes with the playground, by its name in links."""

from playground.data.toys import TOYS

SOURCES = {**TOYS}
