import numpy  # noqa: F401  (its BLAS must be loaded before it can be limited)
import pytest
from threadpoolctl import threadpool_limits

# As in the server. On busy cores, threads that wait for each other make digits ten times slower.
threadpool_limits(1, "blas")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the tests that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("no_skips"):
        report.outcome, report.longrepr = "failed", report.longrepr[-1]
    return report


@pytest.fixture(scope="session")
def onnxruntime():
    return pytest.importorskip("onnxruntime", reason="onnxruntime has no build for Python 3.15 yet")
