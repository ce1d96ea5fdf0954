"""An assigned drill."""

from flask import Blueprint

blueprint = Blueprint("work_drill", __name__)
