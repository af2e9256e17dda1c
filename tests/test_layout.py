import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = ["engine", "data", "experiment", "files", "figures", "lessons", "ui"]


def imports_of(layer):
    for path in (ROOT / "playground" / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.split(".")


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_imports_only_the_layers_before_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for package, *rest in imports_of(layer):
        assert package != "streamlit"
        assert package != "playground" or rest[0] in allowed


def test_the_engine_needs_only_numpy():
    packages = {package for package, *_ in imports_of("engine")}
    assert packages - sys.stdlib_module_names == {"numpy", "playground"}


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, playground; print({'streamlit', 'plotly', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"set()"
