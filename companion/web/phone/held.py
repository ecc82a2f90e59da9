"""What a phone holds, so that the usual moves open at once and offline."""

import hashlib
import json
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, NamedTuple
from urllib.parse import parse_qsl

from flask import Blueprint, current_app
from pydantic import Field

from companion.core.language import spoken
from companion.core.refusal import Json, Refusal
from companion.core.screen import Ask, Link
from companion.core.validation import Model
from companion.tables.threads import give_way
from companion.web.context import PLAY, phone, tables_of
from companion.web.http.transfer import body_as
from companion.web.phone.view import View, view_for, view_of, viewer_of
from companion.web.screen.live import draw_live
from companion.web.screen.result import count_of
from companion.web.sheets.drawing import CORRECTING, draw_sheet, for_the_seat_in

routes = Blueprint("held", __name__)

MOST_LINKED = 32
# The app's own sheets that are of use without the server.
_MENUS = ("menu", "acting", "seats")
# Phones are served in turn, so that a tap never finds more than one sheet being drawn ahead of it.
_one_phone_at_a_time = threading.Lock()


class Holding(Model):
    # The tags of what the phone has.
    tags: list[str] = []
    acting: int | None = None
    # Whether it lacks the screen that it shows. Once it has that, its stream keeps it current.
    lacks_screen: bool = True
    # The sheets that its screen links to, which count for a game that lists no offers.
    linked: Annotated[list[str], Field(max_length=MOST_LINKED)] = []


class _Held(NamedTuple):
    name: str
    # What it is made of. It is drawn only if that has changed.
    content: object
    draw: Callable[[], str]


def _screen(view: View) -> Iterator[_Held]:
    live = draw_live(current_app.jinja_env, view)
    texts = {f"region {live.facts['seat']} {name}": html for name, html in live.regions.items()}
    for name, text in {f"facts {live.facts['seat']}": json.dumps(live.facts), **texts}.items():
        yield _Held(name, text, partial(str, text))


def _asked(view: View, address: str) -> tuple[str, dict[str, str]]:
    name, _, query = address.removeprefix(f"{view.page}/sheet/").partition("?")
    return name, dict(parse_qsl(query, keep_blank_values=True))


def _usual_sheets(view: View, linked: list[str]) -> dict[str, list[object]]:
    """Their addresses, each with the offers that it shows."""
    game, viewer = view.table.game, replace(viewer_of(view), sees_board=False)
    screen = game.screen(view.state, viewer)
    choices = [*screen.dock, *(choice for prompt in screen.prompts for choice in prompt.choices)]
    if view.state.counting and not view.state.finished:
        count = count_of(view.table, screen, view.my_seat)
        choices += filter(None, (*count["players"], count["together"]))
    links = [choice.to for choice in choices] + [prompt.opens for prompt in screen.prompts]
    found: dict[str, list[object]] = {view.address(to.sheet, **to.params): [] for to in links if isinstance(to, Link)}
    if not game.offers:
        for name, args in map(partial(_asked, view), linked):
            found[view.address(name, **{key: value for key, value in args.items() if key != "seat"})] = []
    elif viewer.seat is not None:
        for offer in (game.usual_offers or game.offers)(view.state, viewer.seat):
            # Each of its sheets links to the next, so it is out of date when that one's address changes.
            way = [view.address(to.sheet, **to.params) for to in offer.sheets]
            shown = offer.entries, [(cost.resource, cost.amount) for cost in offer.price], way
            for address in way:
                found.setdefault(address, []).append(shown)
    # A sheet of the dock may show more than offers, such as what the things in the tray can pay for.
    tray = repr(screen.tray)
    for docked in (choice.to for choice in screen.dock):
        if isinstance(docked, Link) and (offers := found[view.address(docked.sheet, **docked.params)]):
            offers.append(tray)
    return found


def _sheets(view: View, linked: list[str]) -> Iterator[_Held]:
    table = view.table
    for address, offers in _usual_sheets(view, linked).items():
        name, args = _asked(view, address)
        if name in table.game.sheets and args.keys().isdisjoint(CORRECTING):
            its = for_the_seat_in(args, view)
            with suppress(Refusal):  # opening it will say why
                built = None if offers else table.game.sheets[name](its.state, Ask(its.seat or 0, args))
                yield _Held(address, (table.replay.phase, offers or built), partial(draw_sheet, its, name, args, built))
    for address in map(view.address, _MENUS):
        content = sorted(table.history.phones), table.replay.phase, view.covered
        yield _Held(address, content, partial(draw_sheet, view, *_asked(view, address)))


def _to_hold(view: View, holding: Holding) -> Iterator[_Held]:
    """For each seat that the phone answers for, its screen and its usual sheets."""
    for seat in viewer_of(view).answers_for or (None,):
        its = view_for(view.table, view.access, view.place._replace(seat=seat))
        if seat != view.seat or holding.lacks_screen:
            yield from _screen(its)
        yield from _sheets(its, holding.linked)


@routes.post(f"/{PLAY}/<key>/held")
def held(key: str) -> Json:
    """Only reads. It is a post because the list of what the phone has is too long for an address."""
    tables_of().open(key, trust_cache=True)  # an unknown table is a 404 whatever the body holds
    holding = body_as(Holding)
    kept, fresh = dict.fromkeys(holding.tags, 0), {}
    with _one_phone_at_a_time:
        give_way()
        table = tables_of().open(key)
        view = view_of(table, PLAY, phone(), holding.acting, shared=False)
        for name, content, draw in _to_hold(view, holding):
            give_way()
            made_of = f"{spoken().tag} {name} {content!r}".encode(errors="replace")
            tag = hashlib.blake2s(made_of, digest_size=6).hexdigest()
            if tag in kept:
                kept[tag] = 1
                continue
            with suppress(Refusal):
                fresh[name] = tag, draw()
    edition = " ".join("" if one is None else str(one) for one in (view.corrections, view.my_seat, view.place.holder))
    return {"version": table.version, "edition": edition, "fresh": fresh, "kept": [kept[tag] for tag in holding.tags]}
