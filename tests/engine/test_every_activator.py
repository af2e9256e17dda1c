"""Every page and export works with every activator, and with one that is added in one file."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from playground import Mind
from playground.engine.activators import ACTIVATORS
from playground.files import NetworkFileError, load, save, to_onnx, to_script
from playground.pages.backprop.printable import printable
from playground.pages.backprop.steps import Worksheet
from playground.pages.backprop.update import Subject, Update
from playground.runs.run import Run
from playground.runs.setup import Setup
from playground.site import PAGES

ROOT = Path(__file__).parents[2]
INPUTS = np.random.default_rng(0).normal(size=(40, 2))
LABELS = (INPUTS.sum(axis=1) > 0).astype(int)
SOFTPLUS = """

def softplus(z):
    return np.log(1 + np.exp(z))


def softplus_slope(z, a):
    return 1 / (1 + np.exp(-z))


ACTIVATORS["softplus"] = Activator(
    softplus,
    softplus_slope,
    label="softplus",
    formula="log(1 + exp(z))",
    slope_formula="1 ÷ (1 + exp(−z))",
    definition="softplus(sum) = log(1 + exp(sum)).",
    numpy_code="np.log(1 + np.exp(z))",
    onnx_operator="Softplus",
)
"""
every_activator = pytest.mark.parametrize("activator", ACTIVATORS)


@every_activator
def test_the_hidden_layer_learns(activator):
    mind = Mind(activator=activator, iterations=100, learning_rate=0.3)
    mind.encode(INPUTS, LABELS)
    first_weights = mind.weights[0]
    assert mind.learn(INPUTS, LABELS).loss(INPUTS, LABELS) < 0.25
    assert np.abs(mind.weights[0] - first_weights).max() > 0.1


@every_activator
@pytest.mark.parametrize("method", ["standard", "article"])
def test_each_export_predicts_as_the_network_does(tmp_path, activator, method):
    mind = Mind(activator=activator, method=method, iterations=20, learning_rate=0.001)
    expected = mind.learn(INPUTS, LABELS).predict(INPUTS)
    save(mind, tmp_path / "network.json")
    np.testing.assert_array_equal(load(tmp_path / "network.json").predict(INPUTS), expected)
    exec(to_script(mind), script := {"__name__": "network"})
    np.testing.assert_allclose(script["predict"](INPUTS), expected, atol=1e-12)


@every_activator
@pytest.mark.parametrize("method", ["standard", "article"])
def test_the_onnx_model_predicts_as_the_network_does(onnxruntime, activator, method):
    mind = Mind(activator=activator, method=method, iterations=20, learning_rate=0.001)
    expected = mind.learn(INPUTS, LABELS).predict(INPUTS)
    if not ACTIVATORS[activator].onnx_operator:
        with pytest.raises(NetworkFileError, match="no operator"):
            to_onnx(mind)
        return
    session = onnxruntime.InferenceSession(to_onnx(mind))
    (outputs,) = session.run(None, {"inputs": INPUTS.astype(np.float32)})
    np.testing.assert_allclose(outputs, expected.reshape(len(INPUTS), -1), atol=1e-5)


@every_activator
def test_the_printed_worksheet_defines_it(activator):
    subject = Subject.of_run(Run(Setup.of({"activator": activator})), 0)
    assert f"<li>{activator}(sum)" in printable(Worksheet(Update(subject, 0)), False)


@every_activator
def test_every_page_opens(activator):
    script = "from playground.site import show_site; show_site()"
    app = AppTest.from_string(script, default_timeout=60)
    app.query_params["activator"] = activator
    app.run()
    # AppTest's own switch_page reaches only pages that are files.
    hashes = {page["page_name"]: key for key, page in app._registered_pages.items()}
    shown = {}
    for page, title in PAGES.items():
        app._page_hash = hashes[title]
        app.query_params = {"activator": activator, "network": "train", "step": "2"}
        assert not app.run().exception, page
        shown[page] = " ".join(str(getattr(element, "proto", "")) for element in app.main)
    assert ACTIVATORS[activator].label in shown["activations"]
    assert f"{activator}(sum)" in shown["backprop"]


def test_a_new_activator_needs_only_its_own_file(tmp_path):
    shutil.copytree(ROOT / "playground", tmp_path / "playground")
    with (tmp_path / "playground/engine/activators.py").open("a", encoding="utf-8") as file:
        file.write(SOFTPLUS)
    (tests := tmp_path / "tests/engine").mkdir(parents=True)
    shutil.copy(__file__, tests)
    shutil.copy(ROOT / "tests/conftest.py", tests)
    command = [sys.executable, "-m", "pytest", "-q", "-k", "softplus", tests]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout  # it is 5 if no test was given the new activator
