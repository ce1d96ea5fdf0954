"""The lessons' pages and routes."""

from flask import Blueprint

blueprint = Blueprint("learn", __name__)
