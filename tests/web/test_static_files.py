import gzip
import re
import shutil

import pytest

from webapp import paths
from webapp.web import static_files
from webapp.web.app import create_app
from webapp.web.limits import RateLimiter
from webapp.web.services import Services


def start():
    return create_app(Services(None, None, None, RateLimiter(), "localhost")).test_client()


def script_of(server):
    return re.search(r'src="(/static/[^"]+/pages/calculator/main\.js)"', server.get("/hand").text)[1]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "STATIC", shutil.copytree(paths.STATIC, tmp_path / "static"))
    return paths.STATIC


def test_an_upgrade_never_mixes_two_versions(files):
    old = start()
    script = script_of(old)
    imported = script.replace("pages/calculator/main.js", "lib/dom.js")
    before = old.get(imported).text
    assert script_of(start()) == script

    (files / "js/lib/dom.js").write_text("export {};")
    new = start()
    assert (script_of(old), old.get(imported).text) == (script, before)
    assert new.get(script_of(new).replace("pages/calculator/main.js", "lib/dom.js")).text == "export {};"
    missing = new.get(imported)
    assert (missing.status_code, missing.headers["Cache-Control"]) == (404, "no-store")


def test_every_file_names_others_within_its_own_version():
    for folder in paths.STATIC, paths.TEMPLATES:
        assert [name for name, text in static_files.read_folder(folder).items() if b'"/static/' in text] == []


@pytest.mark.parametrize(("offer", "packed"), [("gzip, br", True), ("", False), ("gzip;q=0", False)])
def test_files_are_compressed_only_for_those_who_ask(offer, packed):
    server = start()
    response = server.get(script_of(server), headers={"Accept-Encoding": offer})
    assert (response.content_encoding == "gzip", "Accept-Encoding" in response.vary) == (packed, True)
    content = gzip.decompress(response.data) if packed else response.data
    assert content == (paths.STATIC / "js/pages/calculator/main.js").read_bytes()


def test_every_template_compiles_with_the_filters_on_offer():
    templates = create_app(None).jinja_env
    assert all(map(templates.get_template, templates.list_templates()))
