"""Edgar Anderson's measurements of 150 irises, published by R. A. Fisher in 1936.

The file is the copy that comes with Plotly.
"""

import gzip
from functools import cache
from importlib.resources import files

from playground.data.dataset import Source
from playground.data.tables.examples import SMALL_TABLE, SPLIT_SETTINGS
from playground.data.tables.table import Table


@cache
def iris_table() -> Table:
    from playground.data.tables.reading import read_table  # pandas is slow to import

    packed = files("plotly") / "package_data" / "datasets" / "iris.csv.gz"
    return read_table(gzip.decompress(packed.read_bytes()), "Iris")


IRIS = Source(
    "Iris",
    "classification",
    lambda settings: iris_table().examples("species").split(settings),
    SPLIT_SETTINGS,
    SMALL_TABLE,
)
