"""One phone's view of a table, and the attributes that make its buttons work."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NoReturn
from urllib.parse import urlencode

from markupsafe import Markup

from companion.core.changes import Author, Moment
from companion.core.items import Item
from companion.core.messages import Text
from companion.core.refusal import Json
from companion.core.replay import Replay
from companion.core.screen import Choice, Link
from companion.core.setup_changes import SetupChange
from companion.core.state import State
from companion.core.stored import changes_between
from companion.core.words import isolated, without_bidi_controls
from companion.tables.table import Table
from companion.tables.times import moment
from companion.web import assets
from companion.web.addresses import Addresses
from companion.web.seating import Place, awaited

_ONLOOKER = Place()
_DISABLED = Markup("disabled")
_compact = json.JSONEncoder(separators=(",", ":"), default=str).encode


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
        telling = (own for own, *letters in columns if len({*map(str.lower, letters)}) == len(alike))
        # Failing that, any letter of the name that is not spoken for. A number would explain nothing.
        seconds = (*telling, *words[seat][1:], *map(str, range(1, len(names) + 1)))
        return next(initial + own for own in seconds if (initial + own).lower() not in map(str.lower, marks.values()))

    marks: dict[int, str] = {}
    for seat in sorted(range(len(names)), key=lambda seat: len(words[seat])):  # short names have the fewest letters
        marks[seat] = mark(seat)
    return tuple(marks[seat] for seat in range(len(names)))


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
    roles: tuple[Text, ...]
    tones: tuple[str, ...]
    initials: tuple[str, ...]
    marks: tuple[Markup, ...]
    # How often the setup has been corrected.
    corrections: int
    # The seat that the phone logs for, if that is not its own.
    acting: int | None
    # A replay without steps, which puts entries into words.
    wording: Replay
    # When a sheet corrects the log: what its links pass on, and where its taps go.
    carried: Mapping[str, str]
    placement: Json

    @property
    def plays(self) -> bool:
        return self.at.plays

    @property
    def numbering(self) -> Json:
        """Goes with every tap, so that it keeps its meaning if the setup is corrected before it arrives."""
        return {"corrections": self.corrections} if self.corrections else {}

    if not TYPE_CHECKING:  # which would take any attribute for granted

        def __getattr__(self, name: str) -> NoReturn:
            # A template would take a missing attribute for an empty one, and draw something wrong.
            if name in ("table", "state", "seat", "my_seat"):
                raise TypeError(
                    f"A region is drawn from its data alone, so its `v` has no {name}. Put that into the data."
                )
            raise AttributeError(name)

    def address(self, sheet: str, **params: object) -> str:
        query = {**self.carried, **params}
        if self.acting is not None:
            query.setdefault("seat", self.acting)
        return self.at.sheets + _sheet_path(sheet, tuple(query.items()))

    def asset(self, name: str) -> str:
        return f"{self.at.static}{name}?v={assets.build()}"

    def opens(self, sheet: str, **params: object) -> Markup:
        return Markup(f'hx-get="{self.address(sheet, **params).replace("&", "&amp;")}"')

    def taps(self, **tap: object) -> Markup:
        return Markup(f"data-tap={json_attribute(tap | self.numbering)}")

    def act(self, choice: Choice) -> Markup:
        if isinstance(choice.to, Link):
            return self.opens(choice.to.sheet, **choice.to.params)
        if not choice.to:
            return _DISABLED
        tap = self.taps(entries=choice.entries, **self.placement, **({"roll": choice.roll} if choice.roll else {}))
        return tap + Markup(" data-stays") if choice.stays and not self.placement else tap

    def describe(self, item: Item) -> str:
        return str(self.wording.describe(item))

    def setup_changes(self, correction: SetupChange) -> list[Text]:
        return list(map(str, changes_between(self.wording.game, correction.was, correction.change.setup or {})))

    def author(self, by: Author) -> str:
        return (
            self.wording.setup.name(by)
            if isinstance(by, int) and by >= 0
            else isolated(by)
            if isinstance(by, str)
            else ""
        )

    def time(self, at: Moment) -> Markup:
        when = moment(at)
        return Markup(f'<time datetime="{when.isoformat()}">{when:%H:%M} UTC</time>') if when else Markup()


@dataclass(eq=False)
class View(Look):
    """The look, with the table as it is now and the phone's place at it."""

    look: Look
    table: Table
    place: Place

    @property
    def my_seat(self) -> int | None:
        return self.place.mine

    @property
    def seat(self) -> int | None:
        return self.place.seat

    @property
    def covered(self) -> bool:
        """Whether the phone has to be passed on before it shows its seat's screen."""
        return self.table.state.has_secrets and self.place.sight != self.seat

    @property
    def goes_round(self) -> bool:
        """Whether all players share this phone, so that it is nobody's in particular."""
        return self.table.game.guesses_turns and bool(awaited(self.table))

    @cached_property
    def state(self) -> State[Any]:
        """As far as this phone may see it. A game's screen and templates get no other."""
        seen: State[Any] = self.table.game.seen_by(self.table.state, self.place.sight)
        return seen


def _look(table: Table, at: Addresses, shared: bool, acting: int | None) -> Look:
    setup, seats = table.replay.setup, table.state.seats
    names, tones = tuple(map(setup.name, seats)), tuple(map(setup.tone, seats))
    roles, marks = tuple(isolated(player.role) for player in setup.players), tuple(map(_mark, tones, initials(names)))
    corrections, wording = len(table.history.setup_changes), replace(table.replay, steps=())
    return Look(at, shared, names, roles, tones, initials(names), marks, corrections, acting, wording, {}, {})


def view_for(table: Table, at: Addresses, place: Place = _ONLOOKER, shared: bool = False) -> View:
    look = _look(table, at, shared, None if place.seat == place.mine else place.seat)
    return View(**vars(look), look=look, table=table, place=place)


@lru_cache(maxsize=4096)
def _sheet_path(sheet: str, query: tuple[tuple[str, object], ...]) -> str:
    return f"{sheet}?{urlencode(query)}" if query else sheet
