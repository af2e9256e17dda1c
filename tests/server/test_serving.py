import gzip
import re
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from benchmarks.harness import COMMAND, PLAIN_SCRIPT, serve
from playground.server import files


def getter(server):
    def get(path, **headers):
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("GET", f"{urlsplit(server.url).path}/{path}", headers=headers)
            answer = connection.getresponse()
            return answer.status, answer.headers, answer.read()

    return get


@pytest.fixture(scope="module")
def from_script():
    with serve(command=PLAIN_SCRIPT) as server:
        yield getter(server)


@pytest.fixture(scope="module")
def from_command():
    with serve(command=COMMAND, base="school/nn") as server:
        yield getter(server)


@pytest.fixture(params=["from_script", "from_command"])
def get(request):
    return request.getfixturevalue(request.param)


def scripts_of(page):
    return re.findall(r'"\./([^"]+\.(?:js|css))"', page.decode())


def test_every_script_that_the_page_names_is_compressed_and_lasts(get):
    scripts = scripts_of(get("")[2])
    for wanted in ("/index.", "/Slider.", "/purify.", "/channel.js", "/player.js"):
        assert any(wanted in script for script in scripts)
    for script in scripts:
        status, headers, packed = get(script, Accept_Encoding="gzip, br")
        assert (status, headers["Content-Encoding"]) == (200, "gzip")
        assert "immutable" in headers["Cache-Control"]
        assert gzip.decompress(packed) == get(script)[2]


def test_streamlit_run_and_the_command_serve_the_same_site(from_script, from_command):
    pages = [get("", Accept_Encoding="gzip")[2] for get in (from_script, from_command)]
    page, commands_page = map(gzip.decompress, pages)
    assert sorted(scripts_of(page)) == sorted(scripts_of(commands_page))
    for script in scripts_of(page):
        assert from_script(script)[2] == from_command(script)[2]


@pytest.mark.parametrize("page", ["", "lessons"])
def test_a_page_is_asked_for_anew_at_each_visit(get, page):
    _, headers, content = get(page, If_Modified_Since="Fri, 01 Jan 2100 00:00:00 GMT")
    assert headers["Cache-Control"] == "no-cache"
    assert any(script.endswith("/channel.js") for script in scripts_of(content))


def test_asking_for_part_of_a_script_does_not_spoil_it_for_others(get):
    script = (
        "static/js/"
        + re.findall(r'"\./(Toast[^"]+js)"', get(scripts_of(get("")[2])[0])[2].decode())[0]
    )
    get(script, Range="bytes=0-9")
    assert len(get(script)[2]) > 10


@pytest.mark.parametrize("path", ["static/js/none.js", "web/0123456789/ui/web/site.js"])
def test_a_missing_script_is_not_kept(get, path):
    _, headers, _ = get(path)
    assert "immutable" not in headers.get("Cache-Control", "")


def test_addresses_change_with_any_script_and_with_plotly(tmp_path, monkeypatch):
    web = tmp_path / "ui" / "web"
    web.mkdir(parents=True)
    monkeypatch.setattr(files, "PACKAGE", tmp_path)
    for cached in ("_own_files", "_folder"):
        monkeypatch.setattr(files, cached, getattr(files, cached).__wrapped__)
    addresses = set()
    for code, plotly in [("1", "7.3"), ("2", "7.3"), ("2", "7.4"), ("2", "7.4")]:
        (web / "imported.js").write_text(code)
        monkeypatch.setattr(files, "version", {"plotly": plotly}.get)
        addresses.add(files.address_of(web / "site.js"))
    assert len(addresses) == 3


# This starts the site as if a later Streamlit had laid out its scripts in some other way.
WITH_OTHER_BUNDLE = """
import importlib.resources, pathlib, sys
from playground import command
from playground.server import files

folder = pathlib.Path(sys.argv.pop(1))
files.files = lambda name: folder if name == "streamlit" else importlib.resources.files(name)
command.main()
"""


def test_the_site_starts_without_the_table_of_streamlits_bundler(tmp_path):
    (tmp_path / "static" / "static" / "js").mkdir(parents=True)
    (tmp_path / "static" / "static" / "js" / "index.a.js").write_text("import(`./Slider.b.js`)")
    scripts = '<script src="./static/js/index.a.js"><script src="./static/js/index.moved.js">'
    (tmp_path / "static" / "index.html").write_text(scripts)
    with serve(command=(sys.executable, "-c", WITH_OTHER_BUNDLE, str(tmp_path))) as server:
        scripts = scripts_of(getter(server)("")[2])
    assert any(script.endswith("/channel.js") for script in scripts)
    assert not any("/Slider." in script for script in scripts)
