"""What a student has been set."""

from flask import Blueprint

blueprint = Blueprint("work", __name__)
