"""Keeps the catalogues in step with the source. Run `python -m scripts.translate --help`."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import click
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from scripts.messages import MarkingError, extract
from webapp import paths
from webapp.text.catalogues import (
    FILE_NAME,
    SOURCE,
    catalogue_files,
    forms_of,
    is_translated,
    read_catalogue,
    script_pages,
)

_PLACE = re.compile(r"%\((\w+)\)s|%%")
_HEADER = "# Soft 17 in {name}. docs/translating.md says how these were written, and how to correct them."
_UNUSED_HEADERS = re.compile(
    r'^"(Project-Id|Report-Msgid|POT-Creation|PO-Revision|Last-Translator|Language-Team|Generated-By).*\n',
    re.MULTILINE,
)


def key_of(message: Message) -> str:
    return hashlib.sha256(repr((message.context, forms_of(message.id))).encode()).hexdigest()[:7]


def places(text: str) -> set[str]:
    return set(_PLACE.findall(text)) - {""}


def placeholder_faults(message: Message) -> Iterator[str]:
    """A plural's form may spell its count out, as in "one card", provided that the last form gives it."""
    wanted, forms = places(forms_of(message.id)[-1]), forms_of(message.string)
    for index, form in enumerate(forms, start=1):
        optional = {"count"} if index < len(forms) else set()
        if form and places(form) - optional != wanted - optional:
            yield f"has the placeholders {sorted(places(form))}, not {sorted(wanted)}"
        if "%" in _PLACE.sub("", form):
            yield "has a stray %, which is written %%"


def faults(source: Catalog, catalogue: Catalog) -> Iterator[str]:
    for wanted in filter(lambda message: message.id, source):
        found = catalogue.get(wanted.id, wanted.context)
        if found is None or not all(forms_of(found.string)):
            yield f"{wanted.id!r} is missing"
        elif found.fuzzy:
            yield f"{wanted.id!r} is fuzzy"
        elif forms_of(found.id) != forms_of(wanted.id) or script_pages(found) != script_pages(wanted):
            yield f"{wanted.id!r} is used differently now; run `update`"
        else:
            yield from (f"{wanted.id!r} {fault}" for fault in placeholder_faults(found))
    unused = (each for each in catalogue if each.id and source.get(each.id, each.context) is None)
    yield from (f"{each.id!r} is obsolete" for each in (*unused, *catalogue.obsolete.values()))


def updated(source: Catalog, code: str, old: Catalog) -> Catalog:
    """A text whose English changed starts again. A guess from a like sentence would too often be kept."""
    name = Locale.parse(code).english_name
    catalogue = Catalog(code, header_comment=old.header_comment or _HEADER.format(name=name), fuzzy=False)
    for wanted in filter(lambda message: message.id, source):
        blank = ("",) * catalogue.num_plurals if wanted.pluralizable else ""
        message = catalogue.add(wanted.id, blank, wanted.locations, context=wanted.context)
        if (kept := old.get(wanted.id, wanted.context)) and forms_of(kept.id) == forms_of(wanted.id):
            message.string, message.user_comments = kept.string, kept.user_comments
            message.flags |= kept.flags & {"fuzzy"}
    return catalogue


def save(catalogue: Catalog, file: Path) -> None:
    file.parent.mkdir(exist_ok=True)
    with file.open("wb") as opened:
        write_po(opened, catalogue, width=0, include_lineno=False)
    # Dates would change the file at each update, and the rest are Babel's made-up names and addresses.
    file.write_text(_UNUSED_HEADERS.sub("", file.read_text("utf-8")).rstrip() + "\n", "utf-8", newline="\n")


def _source() -> Catalog:
    try:
        return extract()
    except MarkingError as error:
        raise click.ClickException(str(error)) from error


def _current(source: Catalog, code: str) -> tuple[Catalog, Path]:
    try:
        if code == SOURCE or Locale.parse(code).language != code:
            raise ValueError(code)
    except (ValueError, UnknownLocaleError) as error:
        raise click.UsageError(f"{code!r} is not the code of another language, such as de.") from error
    file = paths.TRANSLATIONS / code / FILE_NAME
    return updated(source, code, read_catalogue(file) if file.exists() else Catalog(header_comment="")), file


def _untranslated(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if message.id and not is_translated(message)]


def _report(code: str, catalogue: Catalog) -> None:
    left = _untranslated(catalogue)
    words = sum(len(form.split()) for message in left for form in forms_of(message.id))
    click.echo(f"{code}: {len(left)} of {len(catalogue)} messages to translate, in {words} words")


@click.group()
def main() -> None:
    """Keeps the catalogues in step with the source."""


@main.command()
@click.argument("codes", nargs=-1)
def update(codes: tuple[str, ...]) -> None:
    """Add new texts and drop unused ones. Name a language to start it."""
    source = _source()
    for code in codes or catalogue_files(paths.TRANSLATIONS):
        catalogue, file = _current(source, code)
        save(catalogue, file)
        _report(code, catalogue)


@main.command()
@click.argument("code")
@click.argument("under", default="")
def todo(code: str, under: str) -> None:
    """List what is left, a key and a text on each line, for files whose path has UNDER."""
    heading = ""
    for message in _untranslated(_current(_source(), code)[0]):
        files = [file for file, _line in message.locations]
        if any(under in file for file in files):
            if files[0] != heading:
                click.echo(f"# {(heading := files[0])}")
            notes = [f"context: {message.context}"] if message.context else []
            notes += [f"also in {', '.join(files[1:])}"] if files[1:] else []
            line = f"{key_of(message)} {json.dumps(message.id, ensure_ascii=False)}"
            click.echo("  # ".join([line, *notes]))


@main.command()
@click.argument("code")
@click.argument("lines", type=click.File(encoding="utf-8"))
def fill(code: str, lines: IO[str]) -> None:
    """Take translations from lines like those of `todo`. Lines with a fault are reported and left out."""
    catalogue, file = _current(_source(), code)
    by_key, problems = {key_of(message): message for message in catalogue if message.id}, []
    for line in map(str.strip, lines):
        if line and not line.startswith("#"):
            key, _, text = line.partition(" ")
            try:
                _translate(by_key[key], json.JSONDecoder().raw_decode(text.strip())[0])
            except KeyError:
                problems.append(f"{key} is the key of no message")
            except ValueError as error:
                problems.append(f"{key} {error}")
    save(catalogue, file)
    _report(code, catalogue)
    if problems:
        raise click.ClickException("\n".join(problems))


def _translate(message: Message, text: Any) -> None:  # noqa: ANN401
    forms, wanted = text if isinstance(text, list) else [text], len(forms_of(message.string))
    if len(forms) != wanted or not all(form and isinstance(form, str) for form in forms):
        raise ValueError(f"needs a list of {wanted} texts" if message.pluralizable else "needs one text")
    string = tuple(forms) if message.pluralizable else forms[0]
    if fault := next(placeholder_faults(Message(message.id, string)), None):
        raise ValueError(fault)
    message.string = string
    message.flags.discard("fuzzy")


@main.command()
def check() -> None:
    """Fail on a missing, fuzzy or obsolete translation, or a wrong placeholder."""
    source = _source()
    problems = [
        f"{code}: {fault}"
        for code, file in catalogue_files(paths.TRANSLATIONS).items()
        for fault in faults(source, read_catalogue(file))
    ]
    if problems:
        raise click.ClickException("\n".join(problems))


if __name__ == "__main__":
    main()
