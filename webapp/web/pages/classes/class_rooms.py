"""Opens a room for a class, or adds an earlier one to it."""

from flask import Blueprint

blueprint = Blueprint("class_rooms", __name__)
