"""Scripts, styles and pictures, under an address that changes whenever any of them does.

The version is a folder in the address, so relative imports stay within it. Files are read once, at start,
so that an upgrade on disk cannot reach the pages of a server that is still running.
"""

import gzip
import hashlib
import mimetypes
from functools import lru_cache
from pathlib import Path

from flask import Flask, Response, abort, request

_FOR_EVER = "public, max-age=31536000, immutable"
# Our own table, as the Windows registry may call scripts plain text, which browsers refuse to run.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")


def read_folder(folder: Path) -> dict[str, bytes]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_file() and not file.name.startswith("."))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def register(app: Flask, folder: Path) -> None:
    files = read_folder(folder)
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(f"{name}\0{len(content)}\0".encode() + content)
    current = digest.hexdigest()[:12]
    packed = lru_cache(len(files))(_pack)

    @app.template_global()
    def static(name: str) -> str:
        return f"/static/{current}/{name}"

    @app.get("/static/<version>/<path:name>", endpoint="static")
    def send(version: str, name: str) -> Response:
        if version != current or name not in files:
            abort(404)
        response = Response(files[name], mimetype=_TYPES.guess_type(name)[0] or "application/octet-stream")
        response.headers["Cache-Control"] = _FOR_EVER
        return _compressed(response, packed(files[name]))

    app.after_request(_compress_page)


def _compress_page(response: Response) -> Response:
    if response.mimetype == "text/html" and response.is_sequence:
        return _compressed(response, _pack(response.get_data()))
    return response


def _pack(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)


def _compressed(response: Response, packed: bytes) -> Response:
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.set_data(packed)
        response.content_encoding = "gzip"
    return response
