"""The Automa's kinds of entry. They name only the cards that were turned up: the rules work out the rest."""

from typing import Annotated

from pydantic import Field

from companion.core.kit import Message
from companion.games.gaia.automa.components import CARDS
from companion.games.gaia.base.entries import Move
from companion.games.gaia.base.setup import GaiaSetup

CardNumber = Annotated[int, Field(ge=min(CARDS), le=max(CARDS))]


class AutomaMove(Move):
    """One that only the Automa's seat can make."""


class AutomaStart(AutomaMove):
    kind = "automa-start"
    sentence = Message("{name} placed a starting mine")
    card: CardNumber


class AutomaBooster(AutomaMove):
    kind = "automa-booster"
    sentence = Message("{name} took its first booster")
    card: CardNumber


class AutomaTurn(AutomaMove):
    kind = "automa"
    cards: Annotated[tuple[CardNumber, ...], Field(max_length=2)]

    def wording(self, setup: GaiaSetup) -> Message:
        if not self.cards:
            return Message("{name} had no card left")
        return Message("{name} turned up card {card}", card=self.cards[-1])
