"""What a phone holds, so that its pickers open at once and out of reach: the sheets that its screen leads to."""

import hashlib
import html
import json
import re
from collections.abc import Iterator
from urllib.parse import parse_qsl

from flask import Blueprint, current_app
from werkzeug.exceptions import HTTPException

from companion.core.refusal import Json, Refusal
from companion.core.validation import Model
from companion.web.addresses import addresses
from companion.web.context import PLAY, phone, services
from companion.web.live import draw_live, view_of, viewer_of
from companion.web.sheets import CORRECTING, draw_sheet
from companion.web.transfer import body_as
from companion.web.view import View, view_for

routes = Blueprint("held", __name__)

MOST_SHEETS = 1500
# Nothing is picked on these, and they are long or change with every tap.
_NOT_HELD = ("log", "breakdown", "invite", "replay")
_LINK = re.compile(r'(?:hx-get|data-opens)="([^"]*)"')


class Holding(Model):
    # The tags of what the phone has.
    tags: list[str] = []
    acting: int | None = None
    # Only the sheets that the screen itself leads to, which are the likely ones and a tenth of the work.
    near: bool = False


def _links(drawn: str) -> Iterator[str]:
    return map(html.unescape, _LINK.findall(drawn))


def _sheets(view: View, links: list[str], near: bool) -> Iterator[tuple[str, str]]:
    """Each sheet that these links lead to, the nearest first. Following what is drawn misses no button."""
    known = set(links)
    for count, address in enumerate(links):
        name, _, query = address.removeprefix(view.at.sheets).partition("?")
        args = dict(parse_qsl(query, keep_blank_values=True))
        if count == MOST_SHEETS:
            return
        if name in _NOT_HELD or args.keys() & CORRECTING:
            continue
        try:
            drawn = draw_sheet(view.table, view.at, view.place, name, args)
        except (Refusal, HTTPException):
            continue  # opening it will say why
        yield address, drawn
        if near:
            continue
        links += [link for link in dict.fromkeys(_links(drawn)) if link not in known]
        known.update(links[len(known) :])


def _to_hold(view: View, near: bool) -> Iterator[tuple[str, str]]:
    """For each seat that the phone answers for, the regions of its screen; then the sheets of them all."""
    links: dict[str, None] = {}
    for seat in viewer_of(view).answers_for or (None,):
        live = draw_live(current_app.jinja_env, view_for(view.table, view.at, view.place._replace(seat=seat)))
        yield f"facts {live.facts['seat']}", json.dumps(live.facts)
        for name, drawn in live.regions.items():
            links |= dict.fromkeys(_links(drawn))
            yield f"region {live.facts['seat']} {name}", drawn
    yield from _sheets(view, list(links), near)


@routes.post(f"/{PLAY}/<key>/held")
def held(key: str) -> Json:
    """Only reads. It is a post because the list of what the phone has is too long for an address."""
    tables, background = services().tables, services().background
    tables.open(key, trust_cache=True)  # an unknown table is a 404 whatever the body holds
    holding = body_as(Holding)
    kept, fresh = dict.fromkeys(holding.tags, 0), {}
    with background.turn():
        table = tables.open(key)
        view = view_of(table, addresses(table, PLAY), phone(), holding.acting, shared=False)
        for name, text in _to_hold(view, holding.near):
            tag = hashlib.blake2s(f"{name} {text}".encode(), digest_size=6).hexdigest()
            if tag in kept:
                kept[tag] = 1
            else:
                fresh[name] = tag, text
            background.give_way()
    edition = " ".join(
        "" if part is None else str(part) for part in (view.corrections, view.my_seat, view.place.holder)
    )
    return {"version": table.version, "edition": edition, "fresh": fresh, "kept": [kept[tag] for tag in holding.tags]}
