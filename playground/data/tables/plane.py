"""Which two of many columns to draw a picture on."""

import numpy as np

from playground.data.dataset import Rows
from playground.engine.encoding import Scaling

SAMPLE_ROWS = 1000


def telling_plane(rows: Rows, task: str) -> tuple[int, int]:
    """The two columns that each say most about the target, judged by a straight line."""
    sample = rows.take(slice(SAMPLE_ROWS))
    targets = sample.targets[:, None]
    wanted = targets == np.unique(targets) if task == "classification" else targets
    wanted = Scaling.fitted_to(wanted.astype(float)).apply(wanted)
    columns = Scaling.fitted_to(sample.columns).apply(sample.columns)
    # Points pile up on a column with few values, so such a column is a last resort.
    levels = 1 + np.count_nonzero(np.diff(np.sort(columns, axis=0), axis=0), axis=0)
    appeal = np.select([levels > 8, levels > 2], [1, 1e-3], 1e-6)
    first, second = np.argsort(-appeal * np.square(wanted.T @ columns).sum(axis=0))[:2].tolist()
    return first, second
