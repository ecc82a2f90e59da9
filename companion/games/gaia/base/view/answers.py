"""The answers to another player's move as pictures: what each brings, what it costs, and the bowls afterwards."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.kit import Choice, Message, Outcome, Region, Text
from companion.games.gaia.base.bowls import Bowls
from companion.games.gaia.base.state import GaiaState


class Answer(NamedTuple):
    choice: Choice
    caption: Text
    icon: str
    amount: int = 0
    points: float = 0
    # None where the app does not keep them.
    bowls: Bowls | None = None
    # For a smaller charge, which is of use only to a player whose bowls fill up.
    seldom: bool = False


class Answers(NamedTuple):
    answers: list[Answer]
    # Whether the offer is declined by putting it away, which leaves these bowls.
    can_decline: bool
    bowls: Bowls | None


def _bowls(state: GaiaState, seat: int) -> Bowls | None:
    kept = state.setup.options.track_bowls and state.setup.logs_moves
    return state.players[seat].shown_bowls.copy() if kept else None


def _answer(state: GaiaState, seat: int, choice: Choice, first: bool) -> Answer:
    if not choice.entries:
        return Answer(choice, choice.label, "more")
    sent, out = choice.entries[-1], Outcome()
    bowls = _bowls(state.rules.book.after(state, *choice.entries, out=out), seat)
    points = sum(line.vp for line in out.lines if line.seat == seat)
    if power := sent.get("power"):
        token_first = bool(sent.get("token_first"))
        caption = Message("Token first") if token_first else Message("Charge")
        return Answer(choice, caption, "charge", power, points, bowls, seldom=not (first or token_first))
    if sent.get("take") == "nothing" or sent["kind"] == "decline":
        return Answer(choice, choice.label, "none", 0, points, bowls)
    return Answer(choice, Message("Token"), "tokens", 1, points, bowls)


def pictured_answers(state: GaiaState, seat: int, choices: Sequence[Choice], can_decline: bool = False) -> Region:
    answers = [_answer(state, seat, choice, first=not index) for index, choice in enumerate(choices)]
    return Region("answers", Answers(answers, can_decline, _bowls(state, seat)))
