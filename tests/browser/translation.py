"""A made-up language that brackets each message, so that a word left outside is one that is not marked."""

import re
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.mofile import write_mo

from tests.support.servers import ROOT, Server

_TEXTS = """() => {
  document.querySelectorAll("script, noscript, [translate=no], kbd").forEach((node) => node.remove());
  const labels = [...document.querySelectorAll("[aria-label], [title]")]
    .flatMap((node) => [node.getAttribute("aria-label") ?? "", node.title ?? ""]);
  return [document.body.textContent, ...labels];
}"""


def bracketing_server(folder):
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
    return Server(folder, "--no-rate-limit", prelude=prelude)


def is_source(folder):
    return any(Path(folder).is_relative_to(ROOT / top) for top in ("webapp", "templates", "static"))


def unmarked(visitor):
    left = " ".join(visitor.page.evaluate(_TEXTS))
    while "⟦" in left and (shorter := re.sub("⟦[^⟦⟧]*⟧", " ", left)) != left:
        left = shorter
    return re.findall("[A-Za-z]{2,}", left)
