import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest

from playground.data.tables.column import Column
from playground.data.tables.examples import Examples, source_of
from playground.files.saved import read_saved, write_saved
from playground.files.spreadsheets import predictions_csv
from playground.progress import listening
from playground.runs.run import Run
from playground.runs.setup import Setup
from playground.server import cache as cache_module
from playground.server.cache import Cache

MB = 2**20


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(cache_module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def table_setup(rows=20_000):
    values = np.random.default_rng(0).normal(size=(11, rows))
    values[1, ::7] = np.nan
    target, *inputs = (Column(f"c{place}", each.copy()) for place, each in enumerate(values))
    return Setup.of({"dataset": "own"}, source_of(Examples("t", (*inputs,), target, "regression")))


def test_six_runs_share_a_table_and_are_counted_at_what_they_take():
    Run(table_setup(100))  # so that imports are not measured
    tracemalloc.start()
    cache, setup = Cache(100), table_setup()
    cache.get(0, lambda: Run(setup))
    one = cache.size
    for seed in range(1, 6):
        cache.get(seed, lambda s=seed: Run(setup.with_seed(s)))
    taken = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert cache.size < 1.1 * one
    assert cache.size == pytest.approx(taken, rel=0.15)


def test_a_table_stays_while_a_run_in_use_holds_it(clock):
    cache = Cache(12)
    table = cache.get("table", lambda: np.zeros(8 * MB, np.uint8))
    clock.now += 1
    cache.get("idle", lambda: bytes(3 * MB))
    clock.now += 60
    cache.get("run", lambda: [table, bytes(3 * MB)])
    assert cache.peek("table") is table
    assert cache.peek("idle") is None


def test_a_large_job_takes_its_room_from_what_lies_idle(clock):
    cache = Cache(40)
    cache.get("idle", lambda: bytes(15 * MB))
    clock.now += 10
    cache.get("in use", lambda: bytes(15 * MB))
    assert cache.peek("idle")
    with cache.room_for(50 * MB):
        assert cache.peek("idle") is None
        assert cache.peek("in use")


def test_long_columns_are_saved_and_opened_exactly():
    setup = table_setup(2500)
    content = write_saved(Run(setup).mind_at(1), setup)
    opened = read_saved(content).setup_on(setup).source.examples()
    for before, after in zip(setup.source.examples().columns, opened.columns, strict=True):
        np.testing.assert_array_equal(after.values, before.values)
    for wrong in (b"NaN", b"1e999", b"true", b'"1"'):
        with pytest.raises(ValueError, match=r"inputs\[0\].values must be finite numbers"):
            read_saved(content.replace(b"[null,", b"[%s," % wrong)).setup_on(setup)


def test_exports_tell_their_progress():
    run = Run(table_setup(8000))
    for export in (lambda: predictions_csv(run, 0), lambda: write_saved(run.mind_at(0), run.setup)):
        shares = []
        with listening(shares.append):
            export()
        assert shares == sorted(shares)
        assert shares[0] == 0 and 0.8 < shares[-1] < 1
