import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from playground import Mind
from playground.data.tables.examples import source_of
from playground.data.tables.reading import read_table
from playground.files import NetworkFileError, load, network_part, save, to_mind_library
from playground.files.saved import read_saved, write_saved
from playground.runs.run import Run
from playground.runs.setup import Setup
from tests.files.networks import INPUTS, KINDS, trained
from tests.random_settings import random_choices
from tests.starts import run_of_file

VERSION_1 = Path(__file__).parent / "version-1.json"
DOWNLOADS = json.loads((Path(__file__).parents[1] / "reference/mind-downloads.json").read_text())


def test_a_version_1_file_has_no_dropout():
    assert load(VERSION_1).dropout == 0


@pytest.mark.parametrize("kind", KINDS)
def test_a_loaded_network_predicts_and_carries_on_bit_for_bit(tmp_path, kind):
    mind = trained(kind)
    save(mind, tmp_path / "network.json")
    loaded = load(tmp_path / "network.json")
    assert (loaded.settings, loaded.classes) == (mind.settings, mind.classes)
    np.testing.assert_array_equal(loaded.predict(INPUTS), mind.predict(INPUTS), strict=True)
    for each in (mind, loaded):
        each.learn(INPUTS, KINDS[kind][1])
    np.testing.assert_array_equal(loaded.state.parameters, mind.state.parameters, strict=True)


@pytest.mark.parametrize("seed", range(25))
def test_any_run_on_the_page_survives_a_file(seed):
    run = Run(Setup.of(random_choices(seed) | {"iterations": 6}))
    saved = read_saved(write_saved(run.mind_at(3), run.setup))
    assert run_of_file(saved).setup == run.setup
    carried_on = run_of_file(saved).state_at(6)
    np.testing.assert_array_equal(carried_on.parameters, run.state_at(6).parameters)


def test_a_file_from_the_page_holds_the_visitors_table():
    rows = "".join(f"{n / 7 if n % 4 else ''},{'xyz'[n % 3]},{n % 2}\n" for n in range(30))
    examples = read_table(f"size,shade,kind\n{rows}".encode(), "mine.csv").examples()
    run = Run(Setup.of({"dataset": "own"}, source_of(examples)))
    opened = run_of_file(read_saved(write_saved(run.mind_at(5), run.setup)))
    np.testing.assert_array_equal(opened.setup.source.examples().inputs, examples.inputs)
    carried_on = opened.state_at(9)
    np.testing.assert_array_equal(carried_on.parameters, run.state_at(9).parameters)


def test_columns_are_matched_by_name_after_saving_and_loading(tmp_path):
    frame = pd.DataFrame(INPUTS, columns=["age", "größe", "income"])
    mind = Mind(task="regression", iterations=5).learn(frame, frame[["income", "age"]])
    save(mind, tmp_path / "network.json")
    loaded, turned = load(tmp_path / "network.json"), frame.iloc[:, ::-1]
    np.testing.assert_array_equal(loaded.predict(turned), mind.predict(INPUTS))
    assert loaded.loss(turned, frame) == mind.loss(INPUTS, INPUTS[:, [2, 0]])


def test_a_file_from_the_page_knows_the_names_of_the_visitors_columns():
    rows = "".join(f"{n * 7 % 11 / 3},{n * n % 13 / 7},{'ab'[n % 2]}\n" for n in range(30))
    examples = read_table(f"age,income,kind\n{rows}".encode(), "mine.csv").examples()
    run = Run(Setup.of({"dataset": "own"}, source_of(examples)))
    mind = read_saved(write_saved(run.mind_at(5), run.setup)).mind
    row = pd.DataFrame({"income": [1], "age": [2]})
    np.testing.assert_array_equal(mind.predict(row), mind.predict([[2, 1]]))


def test_the_page_refuses_a_network_whose_columns_are_in_another_order():
    setup = Setup.of({"dataset": "circle"})
    dataset = setup.source.build(setup.data)
    frame = pd.DataFrame([[0, 1], [1, 0]], columns=dataset.input_names[::-1])
    mind = Mind(iterations=1).learn(frame, list(dataset.classes))
    with pytest.raises(NetworkFileError, match="its inputs, in order, are"):
        read_saved(write_saved(mind)).setup_on(setup)


def test_a_version_1_file_opens_whole():
    mind = load(VERSION_1)
    assert (mind.iteration, mind.classes) == (40, ["no", "yes"])
    np.testing.assert_allclose(mind.predict([2, 1, 0]), [0.640587541056, 0.359412458944], rtol=1e-9)
    opened = run_of_file(read_saved(VERSION_1.read_bytes()))
    assert opened.setup.source.examples().input_names == ("height", "soil = clay", "soil = sand")
    later = opened.mind_at(50).predict([2, 1, 0])
    np.testing.assert_allclose(later, [0.758808899585, 0.241191100415], rtol=1e-9)


def test_a_network_that_does_not_fit_the_data_on_the_page_is_refused():
    with pytest.raises(NetworkFileError, match="its inputs are 3, and the data's are 2"):
        read_saved(write_saved(trained("labels"))).setup_on(Setup.of({}))


def test_a_failed_save_leaves_the_old_file(tmp_path):
    (path := tmp_path / "network.json").write_text("precious")
    with pytest.raises(NetworkFileError, match="no weights yet"):
        save(Mind(), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_still_opens(encoding):
    content = VERSION_1.read_text().replace("\n", "\r\n").encode(encoding)
    assert read_saved(content).mind.iteration == 40


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: "", "empty"),
        (lambda text: text[:900], "cut short"),
        (lambda text: "[" * 5000, "This is not a network file"),
        (lambda text: '{"a": 1}', "not a network file"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "newer playground"),
        (lambda text: text.replace('"layers"', '"lairs"'), "layers is missing"),
        (lambda text: text.replace('"tanh"', '"exec"'), "activator must be one of"),
        (lambda text: text.replace('"biases": [', '"biases": [0,'), "must have 2 entries, not 3"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(change, cause):
    with pytest.raises(NetworkFileError, match=cause):
        read_saved(change(VERSION_1.read_text()).encode())


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def test_a_file_with_any_one_value_spoiled_opens_or_is_refused_clearly():
    random, outcomes = np.random.default_rng(0), set()
    spoilers = [None, -1, 0, 1.5, 10**400, 1e308, float("nan"), "x", "\ud800", True, [], {}, [[1]]]
    for _ in range(600):
        document = json.loads(VERSION_1.read_text())
        places = list(places_in(document))
        holder, key = places[random.integers(len(places))]
        holder[key] = spoilers[random.integers(len(spoilers))]
        try:
            run_of_file(read_saved(json.dumps(document).encode()))
            outcomes.add("opened")
        except NetworkFileError:
            outcomes.add("refused")
    assert outcomes == {"opened", "refused"}


@pytest.mark.parametrize("case", DOWNLOADS, ids=lambda case: case["name"])
def test_the_javascript_librarys_downloads_predict_as_they_did(tmp_path, case):
    (path := tmp_path / "download.json").write_text(json.dumps(case["download"]))
    with pytest.raises(NetworkFileError, match="does not record its activator"):
        load(path)
    mind = load(path, activator=case["activator"])
    np.testing.assert_allclose(mind.predict(case["inputs"]), case["predictions"], atol=1e-12)
    if case["name"].startswith("1.0.1"):
        assert json.loads(to_mind_library(mind)) == case["download"]


def test_only_the_articles_method_is_written_for_the_library():
    with pytest.raises(NetworkFileError, match="only Miller's method"):
        to_mind_library(trained("labels"))


def test_a_file_older_than_a_setting_opens_with_its_default(monkeypatch):
    document = json.loads(VERSION_1.read_bytes())
    assert set(document["settings"]) == network_part.FIRST_SETTINGS
    del document["settings"]["l1"]
    with pytest.raises(NetworkFileError, match=r"settings\.l1 is missing"):
        read_saved(json.dumps(document).encode())
    monkeypatch.setattr(network_part, "FIRST_SETTINGS", network_part.FIRST_SETTINGS - {"l1"})
    assert read_saved(json.dumps(document).encode()).mind.settings.l1 == 0
