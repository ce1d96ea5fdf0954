"""JSON in and out of a request."""

from typing import TypeVar

import msgspec
from flask import Response, request

from webapp.text import InputError, Text
from webapp.text.as_json import encoder
from webapp.web.language import translator

Shape = TypeVar("Shape")


def to_json(content: object) -> bytes:
    """In the asker's language."""
    return encoder(translator()).encode(content)


def json_response(content: object, status: int = 200) -> Response:
    return Response(to_json(content), status, mimetype="application/json")


def read_body(shape: type[Shape]) -> Shape:
    """No body counts as `{}`."""
    return decode(request.get_data() or b"{}", shape, "bad_request")


def decode(data: str | bytes, shape: type[Shape], error_code: str) -> Shape:
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        reason = str(error)[:200].replace("`$.", "`")
        raise InputError(error_code, Text("A field is wrong: %(reason)s.", reason=reason)) from error
    except (ValueError, RecursionError) as error:
        raise InputError(error_code, Text("That is not valid JSON.")) from error
