"""The lab's page and socket."""

from flask import Blueprint

blueprint = Blueprint("lab", __name__)
