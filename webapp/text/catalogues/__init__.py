"""The catalogues, `LANGUAGE/messages.po`, read as they are: nothing compiled is kept."""

import io
import re
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, c2py
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

from webapp.text import Language

SOURCE = "en"
FILE_NAME = "messages.po"
# Every plural rule repeats itself each hundred after the first.
_COUNTS = range(200)
_EVERY_PAGE = "base"
_OF_A_PAGE = re.compile("static/js/pages/([^/]+)/")


@dataclass(frozen=True, slots=True)
class OfferedLanguage:
    """A language that a reader can choose."""

    code: str
    name: str
    language: Language
    script_texts: dict[str, dict[str, tuple[str, ...]]]
    """By the page whose scripts use them."""
    plurals: str

    def for_scripts(self, page: str) -> dict[str, object]:
        """What `static/js/lib/language.js` looks up. It is sent with each load, so no other page's are."""
        messages = self.script_texts.get(_EVERY_PAGE, {}) | self.script_texts.get(page, {})
        return {"messages": messages, "plurals": self.plurals}


def catalogue_files(folder: Path) -> dict[str, Path]:
    return {file.parent.name: file for file in sorted(folder.glob(f"*/{FILE_NAME}"))}


def read_catalogue(file: Path) -> Catalog:
    with file.open("rb") as opened:
        return read_po(opened, locale=file.parent.name, abort_invalid=True)


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Babel holds a plural's forms in a sequence, and any other message in a string."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def is_translated(message: Message) -> bool:
    return all(forms_of(message.string)) and not message.fuzzy


def script_pages(message: Message) -> set[str]:
    """The folders in `static/js/pages/` whose scripts use it. A component may be on any page."""
    scripts = (file for file, _line in message.locations if file.endswith(".js"))
    return {own[1] if (own := _OF_A_PAGE.match(file)) else _EVERY_PAGE for file in scripts}


@cache
def offers(folder: Path) -> dict[str, OfferedLanguage]:
    catalogues = {code: read_catalogue(file) for code, file in catalogue_files(folder).items()}
    return {code: _offer(code, each) for code, each in ({SOURCE: Catalog(SOURCE)} | catalogues).items()}


def _offer(code: str, catalogue: Catalog) -> OfferedLanguage:
    locale, compiled = Locale.parse(code), io.BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    percent = format_percent(0.5, locale=locale).replace("50", "{}")
    language = Language(
        GNUTranslations(compiled), get_decimal_symbol(locale), get_group_symbol(locale), percent, code
    )
    script_texts: dict[str, dict[str, tuple[str, ...]]] = {}
    for message in filter(is_translated, catalogue):
        key = "\x04".join(filter(None, (message.context, forms_of(message.id)[0])))
        for page in script_pages(message):
            script_texts.setdefault(page, {})[key] = forms_of(message.string)
    form_of = c2py(catalogue.plural_expr)
    plurals = "".join(str(form_of(count)) for count in _COUNTS)
    name = (locale.get_display_name() or code).capitalize()
    return OfferedLanguage(code, name, language, script_texts, plurals)
