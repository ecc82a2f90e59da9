"""A computer takes over a seat in mid-game, or hands it back."""

from companion.core.kit import Message, Outcome, Refusal, SeatEntry, Text, Warn
from companion.games.truckin.components import LEVELS
from companion.games.truckin.setup import NEEDS_CARDS, Level, TruckinSetup
from companion.games.truckin.state import TruckinState


class TakeOver(SeatEntry):
    """From here on a computer of this level plays the seat; without one, a person does."""

    kind = "bot"
    sheet = "rules"
    bot: Level | None = None

    def sheet_params(self) -> dict[str, str]:
        return {"computers": "1"}

    def describe(self, setup: TruckinSetup) -> Text:
        if self.bot:
            return Message("A computer ({level}) plays for {name}", level=LEVELS[self.bot], name=setup.name(self.seat))
        return Message("A person plays for {name}", name=setup.name(self.seat))


def check_take_over(state: TruckinState, sent: TakeOver, warn: Warn) -> None:
    if sent.bot and not state.cards:
        raise Refusal(NEEDS_CARDS, code="cards-on-paper")


def take_over(state: TruckinState, sent: TakeOver, out: Outcome) -> None:
    out.redundant = state.bots.pop(sent.seat, None) == sent.bot
    if sent.bot:
        state.bots[sent.seat] = sent.bot
