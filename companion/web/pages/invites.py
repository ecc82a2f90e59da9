"""The address that a table's link and QR code hold."""

from functools import lru_cache
from urllib.parse import urlsplit

import qrcode
from flask import request
from qrcode.image.svg import SvgPathFillImage

from companion import network
from companion.core.refusal import Json
from companion.web.context import services


def origins() -> list[str]:
    """Where other phones can reach this server, the best first."""
    settings = services().settings
    if settings.public_url:
        return [settings.public_url]
    as_opened = f"{request.scheme}://{request.host}"
    if settings.proxies:
        return [as_opened]
    parts = urlsplit(as_opened)
    found = network.reachable_origins(settings.host, parts.port)
    if network.only_this_machine(parts.hostname or "localhost"):
        return found or [as_opened]
    return list(dict.fromkeys([as_opened, *found]))


def chosen_origin() -> str:
    known = origins()
    return request.args["address"] if request.args.get("address") in known else known[0]


def reach() -> Json:
    """What a page with a QR code needs to say where it leads, and to offer the other addresses."""
    origin = chosen_origin()
    reachable = not network.only_this_machine(urlsplit(origin).hostname or "localhost")
    return {"origin": origin, "origins": origins(), "reachable": reachable}


@lru_cache(maxsize=64)
def qr_svg(url: str) -> bytes:
    image: bytes = qrcode.make(url, image_factory=SvgPathFillImage, border=3).to_string()
    return image
