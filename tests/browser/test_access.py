"""axe-core, which `make test` installs, finds nothing serious."""

import pytest

from benchmarks.harness import ROOT
from playground.site import HOME, PAGES
from tests.browser.driving import settle

AXE = ROOT / ".ci/js/node_modules/axe-core/axe.min.js"
PATHS = [
    *(f"/{name}" for name in PAGES if name != HOME),
    *("/", "/?present=true", "/softmax?view=training", "/lessons?lesson=xor&step=run"),
]


@pytest.mark.parametrize(
    ("path", "scheme"), [*((path, "light") for path in PATHS), ("/", "dark"), ("/softmax", "dark")]
)
def test_nothing_serious(visit, path, scheme):
    if not AXE.exists():
        pytest.skip("`make test` installs axe-core only if Node 26 is on PATH")
    page = visit(path, **({"color_scheme": scheme} if scheme == "dark" else {}))
    page.get_by_test_id("stMain").get_by_role("button").first.wait_for()
    settle(page)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    serious = [
        (violation["id"], node["html"][:150])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert serious == []
