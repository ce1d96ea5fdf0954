"""An assigned shoe."""

from flask import Blueprint

blueprint = Blueprint("work_shoe", __name__)
