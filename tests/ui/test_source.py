import inspect
import sys
from importlib import import_module

from playground.engine.activators import ACTIVATORS
from playground.engine.softmax import naive_steps
from playground.ui.source import remember_source, source_of

CODE = "def first():\n    return 1\n\n\ndef second():\n    return 2\n"


def test_an_edit_to_the_file_does_not_change_the_code_that_is_shown(tmp_path, monkeypatch):
    (file := tmp_path / "edited_later.py").write_text(CODE)
    monkeypatch.syspath_prepend(tmp_path)
    module = import_module("edited_later")
    remember_source(module)
    del sys.modules["edited_later"]
    file.write_text("\n\n\n\n" + CODE)
    assert source_of(module.second) == "def second():\n    return 2\n"


def test_the_engines_code_is_remembered_as_the_site_loads():
    import_module("playground.site")
    for function in (naive_steps, *(activator.slope for activator in ACTIVATORS.values())):
        assert source_of(function) == inspect.getsource(function)
