"""The catalogues, `LANGUAGE/messages.po`, read as they are: nothing compiled is kept."""

import io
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


@dataclass(frozen=True, slots=True)
class OfferedLanguage:
    """A language that a reader can choose."""

    code: str
    name: str
    language: Language
    for_scripts: dict[str, object]
    """What `static/js/lib/language.js` looks up."""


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


def is_for_scripts(message: Message) -> bool:
    return any(file.endswith(".js") for file, _line in message.locations)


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
    messages = {
        "\x04".join(filter(None, (message.context, forms_of(message.id)[0]))): forms_of(message.string)
        for message in catalogue
        if is_for_scripts(message) and is_translated(message)
    }
    form_of = c2py(catalogue.plural_expr)
    plurals = "".join(str(form_of(count)) for count in _COUNTS)
    name = (locale.get_display_name() or code).capitalize()
    return OfferedLanguage(code, name, language, {"messages": messages, "plurals": plurals})
