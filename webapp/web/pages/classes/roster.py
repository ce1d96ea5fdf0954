"""The list of a class’s students, and their slips."""

from flask import Blueprint

blueprint = Blueprint("roster", __name__)
