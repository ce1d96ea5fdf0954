"""The application factory."""

from flask import Flask
from jinja2 import DictLoader

from webapp import paths
from webapp.engine import count, numbers, rules
from webapp.odds.ramps import USUAL_RAMP
from webapp.web import (
    api,
    cookie_check,
    drills,
    errors,
    friends,
    guards,
    history,
    joining,
    lab,
    language,
    learn,
    links,
    loopback,
    openapi,
    pages,
    room_socket,
    static_files,
    table_socket,
    teaching,
    waiting,
)
from webapp.web.limits import MAX_BODY_BYTES
from webapp.web.services import Services
from webapp.web.transport.http_server import SOCKET_OPTIONS


def create_app(services: Services) -> Flask:
    app = Flask("webapp", static_folder=None)
    # Read now, so that they are of the same version as the static files.
    templates = static_files.read_folder(paths.TEMPLATES)
    app.jinja_loader = DictLoader({name: source.decode() for name, source in templates.items()})
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES, SOCK_SERVER_OPTIONS=SOCKET_OPTIONS)
    app.extensions["soft17"] = services
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        rule_labels=rules.LABELS,
        rule_ranges=rules.RANGES,
        counting_systems=count.SYSTEMS,
        usual_ramp=USUAL_RAMP,
    )
    app.add_template_filter(numbers.signed)
    app.add_template_filter(numbers.percent)
    static_files.register(app, paths.STATIC)
    language.register(app)
    errors.register(app)
    app.before_request(guards.check_host_and_origin)
    app.before_request(links.mend_link)
    app.after_request(guards.add_security_headers)
    for part in (
        loopback,
        cookie_check,
        openapi,
        pages,
        api,
        table_socket,
        friends,
        learn,
        drills,
        history,
        lab,
        teaching,
        joining,
        room_socket,
        waiting,
    ):
        app.register_blueprint(part.blueprint)
    return app
