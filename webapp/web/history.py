"""The history page and its routes."""

from flask import Blueprint

blueprint = Blueprint("history", __name__)
