"""A player that picks at random among a game's offers."""

import json
from collections.abc import Sequence
from random import Random
from typing import Generic

from companion.core.game import Game, S
from companion.core.luck import Luck
from companion.core.offers import ComputerMove, Offer
from companion.core.refusal import Json


class Autoplayer(Generic[S]):
    def __init__(self, game: Game[S], setup: Json, rng: Random) -> None:
        self.game = game
        self.rng = rng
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
        if not offers:
            return False
        self.make(self.rng.choice(offers))
        return True

    def play_computers(self) -> int:
        """Makes the moves of the seats that the app plays, until a person is awaited. Returns how many."""
        made = 0
        while move := self.game.next_computer_move(self.state, self.luck):
            self.make(move)
            made += 1
        return made

    def make(self, move: Offer | ComputerMove) -> None:
        dealer = self.game.dealer
        rolled = {name: self.rng.randint(1, sides) for name, sides in (move.roll or {}).items()}
        for sent in (entry | rolled for entry in move.entries):
            self.log(*(dealer(self.state, sent, self.luck) if dealer else [sent]))
