"""Chooses the reader's language, remembers their choice, and translates templates into it."""

from datetime import date, timedelta
from urllib.parse import parse_qsl, urlencode, urlsplit

from babel.dates import format_date
from flask import Blueprint, Flask, Response, redirect, request
from flask.typing import ResponseReturnValue
from jinja2 import pass_context
from markupsafe import Markup, escape

from webapp import paths
from webapp.text import Language, Numeral, Plural, Text
from webapp.text.catalogues import SOURCE, OfferedLanguage, offers

blueprint = Blueprint("language", __name__)

_COOKIE = "soft17_language"
_COOKIE_LIFE = timedelta(days=400)


def register(app: Flask) -> None:
    app.jinja_env.globals.update(
        _=_gettext,
        ngettext=_ngettext,
        pgettext=_pgettext,
        languages=list(offers(paths.TRANSLATIONS).values()),
        chosen_language=chosen,
    )
    app.jinja_env.finalize = _written
    app.add_template_filter(translated)
    app.add_template_filter(day)
    app.after_request(_remember_choice)
    app.register_blueprint(blueprint)


def chosen() -> OfferedLanguage:
    offered = offers(paths.TRANSLATIONS)
    # Werkzeug's best_match would give "de-CH, en;q=0.8" English, as the only exact match.
    liked = (tag for tag, quality in request.accept_languages if quality)
    wishes = (request.args.get("lang", ""), remembered() or "", *liked, SOURCE)
    return next(offered[code] for code in map(_without_region, wishes) if code in offered)


def remembered() -> str | None:
    return request.cookies.get(_COOKIE)


def remember(response: Response, code: str) -> None:
    if code in offers(paths.TRANSLATIONS):
        response.set_cookie(_COOKIE, code, _COOKIE_LIFE, httponly=True, samesite="Lax")


def translator() -> Language:
    """It goes on working outside the request, as a socket's messages come from other greenlets."""
    return chosen().language


def translated(text: Text | str) -> str:
    return str(translator().write(text))


def day(when: int | date, length: str = "long") -> str:
    return format_date(when if isinstance(when, date) else date.fromtimestamp(when), length, chosen().code)


@blueprint.get("/language")
def switch() -> ResponseReturnValue:
    """Back to the address that the browser was showing, which a script may have changed since it loaded."""
    start = request.host_url
    came_from = request.referrer or ""
    page = urlsplit(came_from if came_from.startswith(start) else start)
    query = [pair for pair in parse_qsl(page.query, keep_blank_values=True) if pair[0] != "lang"]
    return redirect(page._replace(query=urlencode(query)).geturl(), 303)


def _remember_choice(response: Response) -> Response:
    """Scripts name their page's language in each call, which must not undo a choice made in another tab."""
    if response.mimetype == "text/html":
        remember(response, _without_region(request.args.get("lang", "")))
    return response


def _without_region(tag: str) -> str:
    return tag.lower().replace("_", "-").partition("-")[0]


# Without pass_context, Jinja would write a constant once, in the first reader's language.
@pass_context
def _written(_context: object, value: object) -> object:
    return translator().write(value) if isinstance(value, Text | Numeral) else value


def _markup(text: Text) -> Markup:
    """A translation is never HTML, but a value may be, such as a link within a sentence."""
    language = translator()
    return escape(text.pattern(language)) % text.written_values(language)


def _gettext(message: str, /, **values: object) -> Markup:
    return _markup(Text(message, **values))


def _pgettext(context: str, message: str, /, **values: object) -> Markup:
    return _markup(Text(message, context=context, **values))


def _ngettext(one: str, many: str, count: int, /, **values: object) -> Markup:
    return _markup(Plural(one, many, count=count, **values))
