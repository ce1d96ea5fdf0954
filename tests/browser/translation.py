"""A made-up language that brackets each message, so that a word left outside is one that is not marked.

It has a decimal comma, so a decimal point shows a number that was not formatted.
"""

import re

from babel.messages import Catalog

from scripts.messages import extract
from scripts.translate import save, updated
from tests.support.servers import Server
from webapp.text.catalogues import FILE_NAME, forms_of

_POINT = r"(?<=\d)\.(?=\d)"
_TEXTS = """() => {
  document.querySelectorAll("script, noscript, [translate=no], kbd").forEach((node) => node.remove());
  const labels = [...document.querySelectorAll("[aria-label], [title]")]
    .flatMap((node) => [node.getAttribute("aria-label") ?? "", node.title ?? ""]);
  return [document.body.textContent, ...labels];
}"""


def bracketed_catalogue(code):
    catalogue = updated(extract(), code, Catalog())
    for message in filter(lambda message: message.id, catalogue):
        forms = tuple(f"⟦{re.sub(_POINT, ',', form)}⟧" for form in forms_of(message.id))
        message.string = forms if message.pluralizable else forms[0]
    return catalogue


def bracketing_server(folder):
    save(bracketed_catalogue("eo"), folder / "eo" / FILE_NAME)
    prelude = f"from webapp import paths; paths.TRANSLATIONS = paths.Path({str(folder)!r})"
    return Server(folder, "--no-rate-limit", prelude=prelude)


def unmarked(visitor):
    """The words outside brackets, and the numbers in English format."""
    left = " ".join(visitor.page.evaluate(_TEXTS))
    english_numbers = re.findall(rf"\d*{_POINT}\d+", left)
    while "⟦" in left and (shorter := re.sub("⟦[^⟦⟧]*⟧", " ", left)) != left:
        left = shorter
    return re.findall("[A-Za-z]{2,}", left) + english_numbers
