"""The gradebook."""

from flask import Blueprint

blueprint = Blueprint("grades", __name__)
