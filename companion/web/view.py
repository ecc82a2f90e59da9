"""One phone's view of a table, and the attributes that make its buttons work."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from urllib.parse import urlencode

from markupsafe import Markup

from companion.core.history import Author, Item, Moment, SetupChange
from companion.core.refusal import Json
from companion.core.screen import Choice, Link
from companion.core.stored import changes_between
from companion.core.words import isolated, without_bidi_controls
from companion.tables.table import Table
from companion.tables.times import moment
from companion.web.addresses import Addresses

_DISABLED = Markup("disabled")
_compact = json.JSONEncoder(separators=(",", ":")).encode


@cache
def icon(name: str, tone: str = "") -> Markup:
    classes = f"icon tinted tone-{tone}" if tone else "icon"
    return Markup('<svg class="{}" aria-hidden="true"><use href="#i-{}"/></svg>').format(classes, name)


def json_attribute(value: object) -> Markup:
    """JSON with its quotes, for an attribute. Single ones, so that its own need no escaping."""
    return Markup("'" + _compact(value).replace("&", "\\u0026").replace("'", "\\u0027").replace("<", "\\u003c") + "'")


@lru_cache(maxsize=1024)
def initials(names: tuple[str, ...]) -> tuple[str, ...]:
    """What tells players apart besides colour: an initial, and where two share it, the first letter that differs."""
    words = ["".join(without_bidi_controls(name).split()) or "?" for name in names]

    def mark(seat: int) -> str:
        initial = words[seat][0].upper()[0]
        alike = [word for word in words if word[0].upper()[0] == initial]
        if len(alike) == 1:
            return initial
        columns = zip(words[seat], *alike, strict=False)
        return initial + next(
            (own for own, *letters in columns if len({*map(str.lower, letters)}) == len(alike)), str(seat + 1)
        )

    return tuple(map(mark, range(len(names))))


@lru_cache(maxsize=1024)
def _mark(tone: str, initial: str) -> Markup:
    return Markup('<span class="mark tone-{}" aria-hidden="true">{}</span>').format(tone, initial)


@dataclass(eq=False)
class Look:
    """What a template needs of a table that stays the same from tap to tap: its players, and how to make buttons."""

    at: Addresses
    # A screen for the whole table, which has no controls.
    shared: bool
    names: tuple[str, ...]
    roles: tuple[str, ...]
    tones: tuple[str, ...]
    initials: tuple[str, ...]
    marks: tuple[Markup, ...]
    # How often the setup has been corrected.
    corrections: int
    # The seat that the phone logs for, if that is not its own.
    acting: int | None
    # When a sheet corrects the log: what its links pass on, and where its taps go.
    carried: Mapping[str, str]
    placement: Json

    @property
    def plays(self) -> bool:
        return self.at.plays

    @property
    def base(self) -> str:
        return self.at.page

    @property
    def numbering(self) -> Json:
        """Goes with every tap, so that it keeps its meaning if the setup is corrected before it arrives."""
        return {"corrections": self.corrections} if self.corrections else {}

    def address(self, sheet: str, **params: object) -> str:
        query = {**self.carried, **params}
        if self.acting is not None:
            query.setdefault("seat", self.acting)
        return self.at.sheets + _sheet_path(sheet, tuple(query.items()))

    def opens(self, sheet: str, **params: object) -> Markup:
        return Markup(f'hx-get="{self.address(sheet, **params).replace("&", "&amp;")}"')

    def taps(self, **tap: object) -> Markup:
        return Markup(f"data-tap={json_attribute(tap | self.numbering)}")

    def act(self, choice: Choice) -> Markup:
        if isinstance(choice.to, Link):
            return self.opens(choice.to.sheet, **choice.to.params)
        if not choice.to:
            return _DISABLED
        return self.taps(entries=choice.entries, **self.placement, **({"roll": choice.roll} if choice.roll else {}))

    def time(self, at: Moment) -> Markup:
        when = moment(at)
        return Markup(f'<time datetime="{when.isoformat()}">{when:%H:%M} UTC</time>') if when else Markup()


@dataclass(eq=False)
class View(Look):
    """The look, with the table as it is now and the phone's place at it."""

    look: Look
    table: Table
    # The phone's own seat, and the one that it logs for now.
    my_seat: int | None
    seat: int | None

    def describe(self, item: Item) -> str:
        return self.table.replay.describe(item)

    def setup_changes(self, correction: SetupChange) -> list[str]:
        return changes_between(self.table.game, correction.was, correction.change.setup or {})

    def author(self, by: Author) -> str:
        return (
            self.table.state.name(by)
            if isinstance(by, int) and by >= 0
            else isolated(by)
            if isinstance(by, str)
            else ""
        )


@lru_cache(maxsize=512)
def _look(
    at: Addresses, shared: bool, players: tuple[tuple[str, str, str], ...], corrections: int, acting: int | None
) -> Look:
    """One object for equal looks, so that phones can share what is drawn with it."""
    names, roles, tones = zip(*players, strict=True)
    marks = tuple(map(_mark, tones, initials(names)))
    return Look(at, shared, names, roles, tones, initials(names), marks, corrections, acting, {}, {})


def view_for(
    table: Table, at: Addresses, my_seat: int | None = None, seat: int | None = None, shared: bool = False
) -> View:
    setup = table.replay.setup
    players = tuple((setup.name(each), setup.players[each].role, setup.tone(each)) for each in table.state.seats)
    look = _look(at, shared, players, len(table.history.setup_changes), None if seat == my_seat else seat)
    return View(**vars(look), look=look, table=table, my_seat=my_seat, seat=seat)


@lru_cache(maxsize=4096)
def _sheet_path(sheet: str, query: tuple[tuple[str, object], ...]) -> str:
    return f"{sheet}?{urlencode(query)}"
