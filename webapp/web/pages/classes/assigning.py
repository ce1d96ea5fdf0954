"""Gives an assignment, moves its due date, or takes it back."""

from flask import Blueprint

blueprint = Blueprint("assigning", __name__)
