"""One phone's view of a table, and the attributes that make its buttons work."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from urllib.parse import urlencode

from markupsafe import Markup

from companion.core.history import Author, Item, Moment, SetupChange
from companion.core.refusal import Json
from companion.core.screen import Choice, Link
from companion.core.words import isolated, without_bidi_controls
from companion.tables.table import Table
from companion.tables.times import moment
from companion.web.context import PLAY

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


@dataclass(slots=True)
class View:
    table: Table
    door: str
    # The phone's own seat, and the one that it logs for now.
    my_seat: int | None = None
    seat: int | None = None
    # A screen for the whole table, which has no controls.
    shared: bool = False
    # When a sheet corrects the log: what its links pass on, and where its taps go.
    carried: Mapping[str, str] = field(default_factory=dict)
    placement: Json = field(default_factory=dict)
    base: str = field(init=False)
    names: tuple[str, ...] = field(init=False)
    tones: list[str] = field(init=False)
    initials: tuple[str, ...] = field(init=False)
    marks: list[Markup] = field(init=False)

    def __post_init__(self) -> None:
        setup = self.table.replay.setup
        self.base = f"/{self.door}/{self.table.key if self.plays else self.table.watch_key}"
        self.names = tuple(map(setup.name, self.table.state.seats))
        self.tones = [setup.tone(seat) for seat in self.table.state.seats]
        self.initials = initials(self.names)
        self.marks = list(map(_mark, self.tones, self.initials))

    @property
    def plays(self) -> bool:
        return self.door == PLAY

    @property
    def numbering(self) -> Json:
        """Goes with every tap, so that it keeps its meaning if the setup is corrected before it arrives."""
        return {"corrections": len(made)} if (made := self.table.history.setup_changes) else {}

    def opens(self, sheet: str, **params: object) -> Markup:
        query = {**self.carried, **params}
        if self.seat != self.my_seat:
            query.setdefault("seat", self.seat)
        return Markup(f'hx-get="{self.base}/sheet/{_sheet_path(sheet, tuple(query.items()))}"')

    def taps(self, **tap: object) -> Markup:
        return Markup(f"data-tap={json_attribute(tap | self.numbering)}")

    def act(self, choice: Choice) -> Markup:
        if isinstance(choice.to, Link):
            return self.opens(choice.to.sheet, **choice.to.params)
        if not choice.to:
            return _DISABLED
        return self.taps(entries=choice.entries, **self.placement, **({"roll": choice.roll} if choice.roll else {}))

    def describe(self, item: Item) -> str:
        return self.table.replay.describe(item)

    def setup_changes(self, correction: SetupChange) -> list[str]:
        parse = self.table.game.parse_setup
        return parse(correction.change.setup).changes_from(parse(correction.was))

    def author(self, by: Author) -> str:
        return (
            self.table.state.name(by)
            if isinstance(by, int) and by >= 0
            else isolated(by)
            if isinstance(by, str)
            else ""
        )

    def time(self, at: Moment) -> Markup:
        when = moment(at)
        return Markup(f'<time datetime="{when.isoformat()}">{when:%H:%M} UTC</time>') if when else Markup()


@lru_cache(maxsize=4096)
def _sheet_path(sheet: str, query: tuple[tuple[str, object], ...]) -> str:
    return f"{sheet}?{urlencode(query)}".replace("&", "&amp;")
