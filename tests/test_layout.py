import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# A folder imports only from itself and from those before it. progress.py comes before them all.
FOLDERS = [
    *("engine", "data", "server", "runs", "files", "charts"),
    *("ui", "stage", "notebook", "visit"),
    *("pages/train", "pages/softmax", "pages/activations", "pages/backprop"),
    *("pages/compare", "pages/data", "pages/descent", "lessons"),
]
WITHOUT_STREAMLIT = FOLDERS[: FOLDERS.index("ui")]


def imports_of(folder):
    for path in (ROOT / "playground" / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.split(".")


def test_every_folder_has_a_place_in_the_order():
    package = ROOT / "playground"
    found = [*package.glob("*/__init__.py"), *package.glob("pages/*/__init__.py")]
    assert {path.parent.relative_to(package).as_posix() for path in found} == {*FOLDERS, "pages"}


@pytest.mark.parametrize("folder", FOLDERS)
def test_imports_go_one_way(folder):
    allowed = ["progress", *FOLDERS[: FOLDERS.index(folder) + 1]]
    for package, *rest in imports_of(folder):
        assert package != "streamlit" or folder not in WITHOUT_STREAMLIT
        assert package != "playground" or {rest[0], "/".join(rest[:2])} & {*allowed}


def test_progress_imports_nothing_of_ours():
    assert "playground" not in (ROOT / "playground/progress.py").read_text(encoding="utf-8")


def test_models_and_figures_are_free_of_streamlit():
    views = re.compile(
        r"/(ui|visit|views|panels|data)/|(page|views?|prediction|player|linked_playhead)\.py"
    )
    in_room = ("entrance", "presenter", "student", "ticket")
    paths = (ROOT / "playground").glob("*/**/*.py")
    modules = [
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for path in paths
        if not views.search(path.relative_to(ROOT).as_posix())
        and not path.name.startswith(("__", *in_room))
    ]
    code = f"import sys, {', '.join(modules)}; print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"False"


def files_with(pattern):
    paths = [ROOT / "app.py", *(ROOT / "playground").rglob("*.py")]
    return [path.name for path in paths if re.search(pattern, path.read_text(encoding="utf-8"))]


def test_no_private_part_of_streamlit_is_used():
    assert not files_with(r"streamlit\.(?!delta_generator )\w|from streamlit import|\bst\._")


def test_no_part_of_a_page_reruns_by_itself():
    assert not files_with(r"\bst\.fragment\b")


def test_the_engine_needs_only_numpy():
    packages = {package for package, *_ in imports_of("engine")}
    assert packages - sys.stdlib_module_names == {"numpy", "playground"}


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, playground; print({'streamlit', 'plotly', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"set()"
