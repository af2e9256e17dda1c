import csv
import io
import runpy

import numpy as np
import onnx
import pandas as pd
import pytest

from playground import Mind
from playground.data.tables.examples import source_of
from playground.data.tables.reading import read_table
from playground.files import NetworkFileError, onnx_input_type, to_onnx, to_script
from playground.files.onnx_model import onnx_obstacle
from playground.files.spreadsheets import history_csv, predictions_csv
from playground.runs.run import Run
from playground.runs.setup import Setup
from tests.files.networks import INPUTS, KINDS, trained

NAMES = ["{a}", "'); raise SystemExit #", "line\nbreak"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_script_runs_and_predicts_as_the_network_does(tmp_path, capsys, kind):
    mind = trained(kind)
    (path := tmp_path / "network.py").write_text(to_script(mind, NAMES), encoding="utf-8")
    script = runpy.run_path(str(path), run_name="__main__")
    tolerance = 1e-5 if kind == "float32" else 1e-12
    np.testing.assert_allclose(script["predict"](INPUTS), mind.predict(INPUTS), tolerance, 1e-15)
    assert (script["INPUTS"], script.get("CLASSES", [])) == (NAMES, mind.classes)
    assert capsys.readouterr().out.startswith("inputs: {'{a}'")


@pytest.mark.parametrize("kind", KINDS)
def test_the_onnx_model_predicts_as_the_network_does(kind, onnxruntime):
    mind = trained(kind)
    session = onnxruntime.InferenceSession(to_onnx(mind, NAMES))
    (outputs,) = session.run(None, {"inputs": INPUTS.astype(np.float32)})
    np.testing.assert_allclose(outputs, mind.predict(INPUTS).reshape(30, -1), 1e-4, 1e-5)


def test_exports_keep_a_data_frames_column_names():
    frame = pd.DataFrame(INPUTS, columns=["a", "b", "c"])
    mind, script = Mind(iterations=5).learn(frame, np.arange(30) % 2), {"__name__": "network"}
    exec(to_script(mind), script)
    np.testing.assert_allclose(script["predict"](frame[["c", "a", "b"]]), mind.predict(frame))
    model = onnx.load_from_string(to_onnx(mind))
    metadata = {entry.key: entry.value for entry in model.metadata_props}
    assert metadata["inputs"] == '["a", "b", "c"]'


DAYS = np.random.default_rng(0).integers(0, 28, (500, 1)).astype(float)


@pytest.mark.parametrize("activator", ["tanh", "leaky_relu"])
@pytest.mark.parametrize(
    ("inputs", "targets", "task"),
    [
        (20240101 + DAYS, DAYS[:, 0] > 13, "classification"),
        (1e60 * DAYS, DAYS[:, 0] > 13, "classification"),
        (1e-60 * DAYS, DAYS[:, 0] > 13, "classification"),
        (DAYS, 20240101 + DAYS, "regression"),
    ],
)
def test_numbers_that_float32_would_blur_get_a_float64_model(
    inputs, targets, task, activator, onnxruntime
):
    mind = Mind(task=task, activator=activator, iterations=100).learn(inputs, targets)
    session = onnxruntime.InferenceSession(to_onnx(mind))
    assert onnx_input_type(mind) == "float64"
    assert "float64" in session.get_modelmeta().description
    (outputs,) = session.run(None, {"inputs": inputs})
    np.testing.assert_allclose(outputs, mind.predict(inputs), rtol=0, atol=1e-4)


@pytest.mark.parametrize("weight", [1e25, 1e100])
def test_weights_that_would_overflow_an_onnx_model_are_refused_with_the_cause(weight):
    mind = Mind(method="article", activator="relu", weights=[[[weight]], [[weight]]])
    with pytest.raises(NetworkFileError, match="when training diverges"):
        to_onnx(mind)


def test_a_diverged_run_has_an_obstacle_and_its_start_has_none():
    run = Run(Setup.of({"dataset": "sine", "optimizer": "sgd", "learning_rate": 30}))
    assert "diverges" in onnx_obstacle(run.mind_at(run.planned_end))
    assert onnx_obstacle(run.mind_at(0)) == ""


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_history_ends_with_the_frame_on_screen():
    run = Run(Setup.of({"dataset": "sine"}))
    head, first, *_, last = rows_of(history_csv(run, 1234))
    assert head[3:] == ["training R²", "test R²"]
    assert (first[0], last[0]) == ("0", "1234")
    test = run.problem.dataset.test
    assert float(last[2]) == pytest.approx(run.mind_at(1234).loss(test.columns, test.targets))


def test_predictions_cover_every_row_and_no_text_becomes_a_formula():
    rows = "".join(f"{n / 3 - 2},{['=1+1', '@cmd'][n % 2]}\n" for n in range(20))
    examples = read_table(f"+size,kind\n{rows}".encode(), "table").examples()
    run = Run(Setup.of({"dataset": "own"}, source_of(examples)))
    head, *body = rows_of(predictions_csv(run, 10))
    assert (head[2], len(body)) == ("'+size", 20)
    assert {cell for row in body for cell in row[3:5]} <= {"'=1+1", "'@cmd"}
    numbers = np.array([[row[2], *row[5:]] for row in body], float)
    np.testing.assert_allclose(numbers[:, 1:], run.mind_at(10).predict(numbers[:, :1]))
