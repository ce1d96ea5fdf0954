"""Every text is marked: in a made-up language that brackets each message, no word is left outside."""

import re
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.mofile import write_mo
from playwright.sync_api import expect

from tests.browser.pages import SOFT_17
from tests.support.servers import ROOT, Server

_TEXTS = """() => {
  document.querySelectorAll("script, noscript, [translate=no], kbd").forEach((node) => node.remove());
  const labels = [...document.querySelectorAll("[aria-label], [title]")]
    .flatMap((node) => [node.getAttribute("aria-label") ?? "", node.title ?? ""]);
  return [document.body.textContent, ...labels];
}"""


@pytest.fixture(scope="module")
def bracketed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translations")
    (folder / "eo/LC_MESSAGES").mkdir(parents=True)
    for domain in "messages", "scripts":
        with (ROOT / f"webapp/translations/{domain}.cfg").open(encoding="utf-8") as mapping:
            methods, options = parse_mapping_cfg(mapping)
        catalogue = Catalog("eo", fuzzy=False)
        keywords = {**DEFAULT_KEYWORDS, "Text": None}
        for _, _, message, *_ in extract_from_dir(
            ROOT, methods, options, keywords, directory_filter=is_source
        ):
            catalogue.add(message, f"⟦{message}⟧")
        with (folder / f"eo/LC_MESSAGES/{domain}.mo").open("wb") as compiled:
            write_mo(compiled, catalogue)
    prelude = f"from webapp import paths; paths.TRANSLATIONS = paths.Path({str(folder)!r})"
    with Server(folder, prelude=prelude) as server:
        yield server


def is_source(folder):
    return any(Path(folder).is_relative_to(ROOT / top) for top in ("webapp", "templates", "static"))


def unmarked(visitor):
    left = " ".join(visitor.page.evaluate(_TEXTS))
    while "⟦" in left and (shorter := re.sub("⟦[^⟦⟧]*⟧", " ", left)) != left:
        left = shorter
    return re.findall("[A-Za-z]{2,}", left)


def test_the_table_and_its_coach(visit, bracketed):
    table = visit(f"{SOFT_17}&lang=eo", server=bracketed).keys("b h s p")
    expect(table.find(".reason")).to_contain_text("⟦")
    expect(table.find(".tally")).to_contain_text("⟦")
    assert unmarked(table) == []


@pytest.mark.parametrize(
    ("path", "loaded"),
    [("/hand?cards=AS+AD&", ".working"), ("/strategy?", ".payouts"), ("/play?stack=1H&", ".problem")],
)
def test_the_other_pages(visit, bracketed, path, loaded):
    visitor = visit(f"{path}lang=eo", server=bracketed)
    expect(visitor.find(loaded)).to_contain_text("⟦")
    assert unmarked(visitor) == []
