import numpy as np
import pytest

from playground.runs.run import Run
from playground.runs.tensorflow_playground import nearest_run

DEFAULT = (
    "https://playground.tensorflow.org/#activation=tanh&batchSize=10&dataset=circle"
    "&regDataset=reg-plane&learningRate=0.03&regularizationRate=0&noise=0&networkShape=4,2"
    "&seed=0.41290&showTestData=false&discretize=false&percTrainData=50&x=true&y=true"
    "&xTimesY=false&xSquared=false&ySquared=false&cosX=false&sinX=false&cosY=false&sinY=false"
    "&collectStats=false&problem=classification&initZero=false&hideText=false"
)
ALL_FEATURES = "xSquared=true&ySquared=true&xTimesY=true&sinX=true&sinY=true"


def final_test_score(link):
    run = Run(setup := nearest_run(link)[0])
    parameters = run.state_at(setup.settings.iterations).parameters
    return run.problem.measure(parameters[None]).test_score[0]


@pytest.mark.parametrize(
    "link",
    [
        DEFAULT,
        "#dataset=xor",
        "#activation=sigmoid",
        "#dataset=gauss&networkShape=",
        "#networkShape=&xSquared=true&ySquared=true",
        f"#dataset=spiral&networkShape=8,8&{ALL_FEATURES}",
        "#problem=regression",
    ],
)
def test_classic_links_learn(link):
    assert final_test_score(link) > 0.9


@pytest.mark.parametrize("link", ["#activation=linear", "#initZero=true"])
def test_classic_failures_fail_here_too(link):
    assert final_test_score(link) < 0.75


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        (DEFAULT, {"hidden_units": (4, 2), "batch_size": 10, "iterations": 7500, "features": ()}),
        ("dataset=xor&noise=50", {"dataset": "quadrants", "noise": 0.72}),
        ("dataset=spiral&noise=80", {"noise": 0.14}),
        ("dataset=spiral&noise=50", {"noise": 0.14}),
        ("dataset=spiral&noise=nan", {"noise": 0}),
        ("percTrainData=5", {"test_share": 0.9}),
        ("networkShape=5", {"hidden_units": 5, "hidden_layers": 1}),
        ("networkShape=", {"hidden_layers": 0}),
        ("percTrainData=10", {"test_share": 0.9}),
        ("regularization=L1&regularizationRate=0.003", {"l1": 0.003, "l2": 0}),
        ("regularization=none&regularizationRate=0.003", {"l1": 0, "l2": 0}),
        ("xTimesY=true&sinY=true&sinX=false", {"features": ("xy", "sin_y")}),
        ("dataset=spiral&batchSize=1", {"iterations": 100_000}),
    ],
)
def test_fields_keep_their_meaning(link, expected):
    values = nearest_run(link)[0].values
    assert {name: values[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("x=false", "cannot be switched off"),
        ("noise=80", "50 is used"),
        ("noise=20", "flips labels"),
        ("noise_hide=true", "hides"),
        ("discretize=true", "discretized"),
        ("problem=regression", "reg-plane"),
        ("learningRate=fast", "Its learningRate"),
        ("networkShape=4,900", "Its networkShape"),
        ("activation=swish", "Its activation"),
    ],
)
def test_the_notice_names_what_has_no_equal(field, words):
    assert words in nearest_run(f"{DEFAULT}&{field}")[1]
    assert words not in nearest_run(DEFAULT)[1]


def test_other_text_is_refused():
    with pytest.raises(ValueError, match="no settings from TensorFlow Playground"):
        nearest_run("https://example.org/#top")


@pytest.mark.parametrize("noise", [25, 50])
@pytest.mark.parametrize(
    ("dataset", "label_at"),
    [("circle", lambda at: np.hypot(*at.T) < 2.5), ("xor", lambda at: at.prod(1) < 0)],
)
def test_about_as_many_points_are_on_the_wrong_side_as_it_flips(dataset, label_at, noise):
    def rows_with(noise):
        return Run(nearest_run(f"dataset={dataset}&noise={noise}")[0]).problem.dataset.train

    clean, ours = np.tile(rows_with(0).columns, (20, 1)), rows_with(noise)
    nudges = np.random.default_rng(0).uniform(-5, 5, clean.shape) * noise / 100
    flipped = np.mean(label_at(clean + nudges) != label_at(clean))
    assert np.mean(label_at(ours.columns) != ours.targets) == pytest.approx(flipped, abs=0.05)
