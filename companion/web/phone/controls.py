"""What any template of a table can use: its players' names and marks, and the attributes that make buttons work."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NoReturn
from urllib.parse import urlencode

from markupsafe import Markup

from companion.core.changes import Author, Moment
from companion.core.items import Item
from companion.core.messages import Text
from companion.core.refusal import Json
from companion.core.replay import Replay
from companion.core.screen import Choice, Link
from companion.core.setup_changes import SetupChange
from companion.core.stored import changes_between
from companion.core.words import isolated
from companion.tables.table import Table
from companion.tables.times import moment
from companion.web.context import PLAY, page_of
from companion.web.phone.marks import initials, player_mark

_DISABLED = Markup("disabled")
_compact = json.JSONEncoder(separators=(",", ":"), default=str).encode


def json_attribute(value: object) -> Markup:
    """JSON for an attribute in single quotes, within which its own quotes need no escaping."""
    return Markup(_compact(value).replace("&", "\\u0026").replace("'", "\\u0027").replace("<", "\\u003c"))


@dataclass(eq=False)
class Controls:
    """A region's `v`. It holds only what stays the same from tap to tap, so a region follows from its data."""

    # What its link allows, and the address of its page by that link. A watcher must not learn the playing one.
    access: str
    page: str
    # A screen for the whole table, which has no controls.
    shared: bool
    names: tuple[str, ...]
    roles: tuple[Text, ...]
    tones: tuple[str, ...]
    initials: tuple[str, ...]
    shapes: tuple[str, ...]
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
        return self.access == PLAY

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
        return f"{self.page}/sheet/{sheet}" + (f"?{urlencode(query)}" if query else "")

    def opens(self, sheet: str, **params: object) -> Markup:
        return Markup(f'hx-get="{self.address(sheet, **params).replace("&", "&amp;")}"')

    def taps(self, **tap: object) -> Markup:
        return Markup(f"data-tap='{json_attribute(tap | self.numbering)}'")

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
        return changes_between(self.wording.game, correction.was, correction.change.setup or {})

    def author(self, by: Author) -> str:
        if isinstance(by, str):
            return isolated(by)
        return self.wording.setup.name(by) if by is not None and by >= 0 else ""

    def time(self, at: Moment) -> Markup:
        when = moment(at)
        return Markup(f'<time datetime="{when.isoformat()}">{when:%H:%M} UTC</time>') if when else Markup()


def controls_for(table: Table, access: str, shared: bool, acting: int | None) -> Controls:
    setup, seats = table.replay.setup, table.state.seats
    names, tones = tuple(map(setup.name, seats)), tuple(map(setup.tone, seats))
    roles = tuple(isolated(player.role) for player in setup.players)
    letters, shapes = initials(names), tuple(map(setup.shape, seats))
    marks = tuple(map(player_mark, tones, letters, shapes))
    corrections, wording = len(table.history.setup_changes), replace(table.replay, steps=())
    page = page_of(table, access)
    return Controls(
        access, page, shared, names, roles, tones, letters, shapes, marks, corrections, acting, wording, {}, {}
    )
