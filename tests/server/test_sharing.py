import os
import runpy
import sys
from pathlib import Path

import pytest

from playground import command
from playground.lessons.catalogue import FOLDER_VARIABLE
from playground.ui.address import audience_address


@pytest.mark.parametrize(
    ("url", "shared_as", "expected"),
    [
        ("http://localhost:8501", "localhost", ("http://localhost:8501/", False)),
        ("http://[::1]:8501", "localhost", ("http://[::1]:8501/", False)),
        ("http://0.0.0.0:8501", "localhost", ("http://0.0.0.0:8501/", False)),
        ("http://127.0.0.1:80/lessons", "10.0.0.7", ("http://10.0.0.7:80/lessons", True)),
        ("https://school.example/nn", "10.0.0.7", ("https://school.example/nn", True)),
    ],
)
def test_the_link_has_an_address_that_the_audience_can_reach(url, shared_as, expected):
    assert audience_address(url, shared_as) == expected


@pytest.fixture
def run(monkeypatch):
    def run(*arguments):
        calls = []
        monkeypatch.setattr(runpy, "run_module", lambda *_, **__: calls.append(sys.argv[1:]))
        monkeypatch.setattr(sys, "argv", ["neural-playground", *arguments])
        monkeypatch.setenv(FOLDER_VARIABLE, "")
        command.main()
        return calls[0]

    return run


def test_the_command_serves_this_computer_alone_unless_asked_to_share(run):
    _, script, *options = run("--server.port", "9000")
    assert (Path(script).parent / ".streamlit" / "config.toml").is_file()
    assert options == ["--server.address=127.0.0.1", "--server.port", "9000"]
    shared = ["--server.address=0.0.0.0", "--browser.serverAddress=10.0.0.7"]
    assert run("--share", "10.0.0.7")[2:] == shared


def test_the_command_takes_a_folder_of_lessons(run, tmp_path, capsys):
    run("--lessons", str(tmp_path))
    assert os.environ[FOLDER_VARIABLE] == str(tmp_path)
    with pytest.raises(SystemExit):
        run("--lessons", str(tmp_path / "nothing"))
    assert "is not a folder" in capsys.readouterr().err
