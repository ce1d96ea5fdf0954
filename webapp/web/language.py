"""Chooses the reader's language among those that have a catalogue, and translates into it."""

from flask import Flask, current_app, request
from flask_babel import Babel, Domain, get_locale, get_translations

from webapp import paths
from webapp.engine.text import Language, Text

_SCRIPTS = "soft17_script_messages"


def register(app: Flask) -> None:
    languages = ["en", *sorted(folder.parent.name for folder in paths.TRANSLATIONS.glob("*/LC_MESSAGES"))]

    def choose() -> str:
        asked = request.args.get("lang", "")
        return asked if asked in languages else request.accept_languages.best_match(languages, "en")

    Babel(app, default_translation_directories=str(paths.TRANSLATIONS), locale_selector=choose)
    app.extensions[_SCRIPTS] = Domain(domain="scripts")
    app.add_template_global(get_locale, "locale")
    app.add_template_global(script_catalogue)
    app.add_template_filter(translated)


def translator() -> Language:
    """It goes on working outside the request, as a socket's messages come from other greenlets."""
    return Language(get_translations())


def translated(text: Text) -> str:
    return text.render(translator())


def script_catalogue() -> dict[str, str]:
    """The translations that `static/js/language.js` looks up."""
    catalogue = getattr(current_app.extensions[_SCRIPTS].get_translations(), "_catalog", {})
    return {message: text for message, text in catalogue.items() if message and isinstance(message, str)}
