"""Renames a class, keeps it or deletes it."""

from flask import Blueprint

blueprint = Blueprint("class_settings", __name__)
