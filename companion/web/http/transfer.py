"""A request's JSON coming in, and a file going out."""

import io
import json
from typing import TypeVar

from flask import Response, request, send_file

from companion.core.documents import read_json
from companion.core.validation import Model, validate

M = TypeVar("M", bound=Model)


def body_as(model: type[M]) -> M:
    return validate(model, json.dumps(read_json(request.get_data())))


def download(content: bytes, name: str, kind: str) -> Response:
    response = send_file(io.BytesIO(content), kind, as_attachment=True, download_name=name, conditional=False)
    response.headers["Cache-Control"] = "no-store"
    return response
