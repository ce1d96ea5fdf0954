"""The application factory."""

from flask import Flask
from jinja2 import DictLoader

from webapp import paths
from webapp.engine import count
from webapp.odds.ramps import USUAL_RAMP
from webapp.text import numbers
from webapp.web import errors, free_play, guards, language, links, loopback, rule_forms, static_files
from webapp.web.api import openapi, routes
from webapp.web.limits import MAX_BODY_BYTES
from webapp.web.pages import (
    about,
    calculator,
    challenge,
    cookie_check,
    drills,
    erasing,
    friends,
    history,
    joining,
    lab,
    learn,
    moving,
    reports,
    strategy,
    tables,
    teaching,
    waiting,
)
from webapp.web.pages.classes import assigning, class_rooms, grades, home, roster, settings
from webapp.web.pages.lessons import editor, library, printing, rehearsal, sharing
from webapp.web.pages.work import drill, lesson, overview, shoe
from webapp.web.services import Services
from webapp.web.sockets import lab_run, rehearsing, room, table
from webapp.web.transport.http_server import SOCKET_OPTIONS


def create_app(services: Services) -> Flask:
    app = Flask("webapp", static_folder=None)
    # Read now, so that they are of the same version as the static files.
    templates = static_files.read_folder(paths.TEMPLATES)
    app.jinja_loader = DictLoader({name: source.decode() for name, source in templates.items()})
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES, SOCK_SERVER_OPTIONS=SOCKET_OPTIONS)
    app.extensions["soft17"] = services
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(counting_systems=count.SYSTEMS, usual_ramp=USUAL_RAMP)
    app.add_template_filter(numbers.signed)
    app.add_template_filter(numbers.percent)
    static_files.register(app, paths.STATIC)
    language.register(app)
    rule_forms.register(app)
    errors.register(app)
    app.before_request(guards.check_host_and_origin)
    free_play.register(app)
    app.before_request(links.mend_link)
    app.after_request(guards.add_security_headers)
    for part in (
        loopback,
        cookie_check,
        openapi,
        tables,
        routes,
        calculator,
        strategy,
        table,
        friends,
        challenge,
        learn,
        about,
        drills,
        history,
        erasing,
        moving,
        lab,
        lab_run,
        teaching,
        reports,
        editor,
        library,
        rehearsal,
        printing,
        sharing,
        rehearsing,
        joining,
        room,
        *(home, assigning, roster, class_rooms, grades, settings),
        *(overview, lesson, drill, shoe),
        waiting,
    ):
        app.register_blueprint(part.blueprint)
    return app
