"""The catalogues, `LANGUAGE/messages.po`, read as they are: nothing compiled is kept."""

import io
import re
from functools import cache, cached_property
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


class OfferedLanguage:
    """A language that a reader can choose. Its catalogue is slow to parse, so that waits for a reader."""

    def __init__(self, code: str, source: bytes) -> None:
        self.code = code
        self._source = source
        self._locale = Locale.parse(code)
        self.name = (self._locale.get_display_name() or code).capitalize()

    @cached_property
    def language(self) -> Language:
        locale, compiled = self._locale, io.BytesIO()
        write_mo(compiled, self._catalogue)
        compiled.seek(0)
        percent = format_percent(0.5, locale=locale).replace("50", "{}")
        return Language(
            GNUTranslations(compiled),
            get_decimal_symbol(locale),
            get_group_symbol(locale),
            percent,
            self.code,
        )

    def for_scripts(self, page: str) -> dict[str, object]:
        """What `static/js/lib/language.js` looks up. It is sent with each load, so no other page's are."""
        messages = self._script_texts.get(_EVERY_PAGE, {}) | self._script_texts.get(page, {})
        return {"messages": messages, "plurals": self._plurals}

    @cached_property
    def _catalogue(self) -> Catalog:
        return read_po(io.BytesIO(self._source), locale=self.code, abort_invalid=True)

    @cached_property
    def _script_texts(self) -> dict[str, dict[str, tuple[str, ...]]]:
        """By the page whose scripts use them."""
        texts: dict[str, dict[str, tuple[str, ...]]] = {}
        for message in filter(is_translated, self._catalogue):
            key = "\x04".join(filter(None, (message.context, forms_of(message.id)[0])))
            for page in script_pages(message):
                texts.setdefault(page, {})[key] = forms_of(message.string)
        return texts

    @cached_property
    def _plurals(self) -> str:
        form_of = c2py(self._catalogue.plural_expr)
        return "".join(str(form_of(count)) for count in _COUNTS)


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
    """The files are read now, so that an upgrade on disk cannot reach a server that is still running."""
    sources = {code: file.read_bytes() for code, file in catalogue_files(folder).items()}
    return {code: OfferedLanguage(code, source) for code, source in ({SOURCE: b""} | sources).items()}
