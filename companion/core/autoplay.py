"""A player that picks at random among a game's offers, or taps what its screens show."""

import json
from collections.abc import Collection, Sequence
from copy import deepcopy
from random import Random
from typing import Generic

from companion.core.game import Game, S
from companion.core.luck import Luck
from companion.core.offers import Offer
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Form, Link, Sheet, choices_in

_MOST_SHEETS_DEEP = 4


def _filled(form: Form, submit: Choice) -> Json | list[Json]:
    """The form's entries with every field as it is preset."""
    ahead, last = deepcopy((list(form.ahead), form.entry | (submit.entries[0] if submit.entries else {})))
    for field in (field for fields in form.sections.values() for field in fields if field.value is not None):
        *parents, name = field.keys
        place = ahead[int(parents.pop(0))] if parents and parents[0].isdecimal() else last
        for parent in parents:
            place = place.setdefault(parent, {})
        place[name] = field.value
    return [*ahead, last] if ahead else last


def offered(sheet: Sheet) -> list[Choice]:
    """Everything on a sheet that can be tapped."""
    choices = [*sheet.tabs, *choices_in(sheet.data), *(choice for group in sheet.groups for choice in group.choices)]
    if form := sheet.form:
        choices += [Choice(submit.label, _filled(form, submit)) for submit in form.submits]
    return [choice for choice in choices if choice.to]


class Autoplayer(Generic[S]):
    def __init__(self, game: Game[S], setup: Json, rng: Random, avoid: Collection[str] = ()) -> None:
        """`avoid` names sheets, and params of links, that it stays away from."""
        self.game = game
        self.rng = rng
        self.avoid = frozenset(avoid)
        self.state = game.start(game.parse_setup(setup))
        self.entries: list[Json] = []
        # Taken from the generator without moving it on.
        self.luck = Luck(json.dumps(setup))

    def log(self, *entries: Json) -> None:
        for entry in entries:
            self.game.apply(self.state, self.game.parse_entry(entry))
            self.entries.append(entry)

    def offers(self, seat: int) -> Sequence[Offer]:
        """From what that seat may see, and from a copy, so that they stay true of this moment as play goes on."""
        assert self.game.offers, "this game does not list its moves"
        return self.game.offers(self.game.seen_by(self.state.copy(), seat), seat)

    def take(self, offers: Sequence[Offer]) -> bool:
        """Makes one of these moves. Returns whether there was any."""
        if offers:
            self._make(self.rng.choice(offers))
        return bool(offers)

    def _make(self, move: Offer | Choice) -> None:
        rolled = {name: self.rng.randint(1, sides) for name, sides in (move.roll or {}).items()}
        for entry in move.entries:
            sent, dealer = entry | rolled, self.game.dealer
            self.log(*(dealer(self.state, sent, self.luck) if dealer else [sent]))

    def tap(self, seat: int, choices: Sequence[Choice], depth: int = 0) -> bool:
        """Taps one of these, and on through its sheets. Returns whether that logged anything."""
        final = [choice for choice in choices if choice.entries]
        onward = [c for c in choices if isinstance(c.to, Link) and self.avoid.isdisjoint((c.to.sheet, *c.to.params))]
        if not (final or onward):
            return False
        choice = self.rng.choice(final + onward)
        if isinstance(choice.to, Link):
            return self.open(seat, choice.to, depth + 1)
        self._make(choice)
        return True

    def open(self, seat: int, link: Link, depth: int = 0) -> bool:
        if depth > _MOST_SHEETS_DEEP or link.sheet not in self.game.sheets:
            return False
        params = {name: str(value) for name, value in link.params.items()}
        seat = int(params.get("seat", seat))
        return self.tap(seat, offered(self.game.sheets[link.sheet](self.state, Ask(seat, params))), depth)
