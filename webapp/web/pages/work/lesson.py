"""An assigned lesson."""

from flask import Blueprint

blueprint = Blueprint("work_lesson", __name__)
