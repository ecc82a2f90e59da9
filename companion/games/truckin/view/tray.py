"""What stays in view under the map: the hand and the hold, whose move it is, and what it costs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from companion.core.screen import Viewer
from companion.core.words import listing
from companion.games.truckin.components import CARDS, DEALT_CARDS, Cost, card_words, stages
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.galaxy import tones
from companion.games.truckin.view.moves import Moves


@dataclass(slots=True)
class Tray:
    call: str
    is_mine: bool
    lines: list[str]
    prices: list[tuple[int, tuple[Cost, Cost]]]
    tones: dict[str, str]
    hand: dict[str, int] = field(default_factory=dict)
    hold: dict[str, int] | None = None


def _call(state: TruckinState, viewer: Viewer, moves: Moves, busy: Sequence[int], awaited: Sequence[int]) -> str:
    seat, names = viewer.seat, listing(map(state.name, awaited))
    if not awaited:
        return "The game is over"
    if seat is not None and seat in state.hands_to_take:
        return f"{state.name(seat)}: take this hand from the paper cards"
    if state.hands_to_take:
        return f"Waiting for {names} to take their paper cards"
    if seat is not None and seat in awaited:
        whose = state.name(seat) if len(viewer.answers_for) > 1 else "Your move"
        todo = moves.hint if busy else "Draw a stage"
        return f"{whose}: {todo[:1].lower()}{todo[1:]}"
    if not busy:
        return f"{names} draws the next stage"
    return f"{names} moves first; then you" if seat in busy[:2] else f"Waiting for {names}"


def _why_not(state: TruckinState, seat: int, moves: Moves) -> str:
    """For a player who is skipped."""
    turn = state.playing
    if moves or seat in turn.done or state.exhausted:
        return ""
    if moves.prices:
        least = min((missing for _, missing in moves.prices.values()), key=sum)
        verb = {"control": "take", "ship": "fly", "protect": "mine"}[turn.stage]
        return f"You lack {least} to {verb} {'another' if seat in turn.moved else 'a'} route."
    reasons = {
        "control": "No free route touches your network.",
        "ship": f"No open route of yours leaves {state.setup.planet_name(state.freighter(seat))}.",
        "protect": "You have no route to mine.",
    }
    return "" if seat in turn.moved else reasons.get(turn.stage, "")


def _skipped(state: TruckinState, busy: Sequence[int]) -> str:
    turn = state.playing
    idle = [state.name(seat) for seat in state.seats if seat not in {*busy, *turn.moved, *turn.done}]
    return f"No move for {listing(idle)}." if idle and turn.stage in ("control", "ship", "protect") else ""


def _news(state: TruckinState, seat: int | None, moves: Moves, busy: Sequence[int]) -> str:
    turn = state.playing
    if turn.die:
        sequel = (
            "the attack is over"
            if turn.acted
            else f"{state.name(turn.drawer)} may act"
            if turn.drawer in busy
            else "no attack"
        )
        return f"The die shows {turn.die}: {sequel}."
    if seat is None:
        return _skipped(state, busy)
    if state.cards and seat in state.cards.fresh:
        return f"You drew {card_words(state.cards.fresh[seat])}."
    return _why_not(state, seat, moves)


def _unasked(state: TruckinState, seat: int | None, busy: Sequence[int]) -> Iterator[str]:
    """What other phones' taps have done to this player."""
    if state.cards and seat in state.cards.taken:
        yield f"The table went on, so the app discarded {card_words(state.cards.taken[seat])} for you."
    turn = state.playing
    if seat is not None and seat in busy and seat not in turn.moved:
        place = [*state.seats[turn.drawer :], *state.seats[: turn.drawer]].index
        if ahead := [state.name(other) for other in sorted(turn.moved) if place(other) > place(seat)]:
            yield f"{listing(ahead)} moved ahead of you."


def _lines(state: TruckinState, seat: int | None, moves: Moves, busy: Sequence[int]) -> list[str]:
    if state.hands_to_take:
        return ["Once all have their hands, shuffle the rest into the deck."]
    if not state.turn:
        deal = "" if state.setup.has_secrets else f"Deal {DEALT_CARDS} cards each."
        return [deal, "Everyone plays the stage that is drawn."]
    if state.end_reason and not busy:
        return [f"{state.exhausted or 'The agreed last round has been played'}."]
    # Paper cards need the reminder every time, and so does a deck that has run out.
    turn = state.turn
    explain = turn.first or turn.last_cards is not None or (not state.cards and turn.stage in ("demand", "attack"))
    rule = stages(turn.draws, turn.last_cards)[turn.stage].line if explain and seat not in turn.moved else ""
    first = f"{state.end_reason}." if state.end_reason else rule
    return [first, *_unasked(state, seat, busy), _news(state, seat, moves, busy)]


def tray(state: TruckinState, viewer: Viewer, moves: Moves, busy: Sequence[int], awaited: Sequence[int]) -> Tray:
    seat, lines = viewer.seat, list(filter(None, _lines(state, viewer.seat, moves, busy)))
    prices = sorted(moves.prices.items()) if seat in busy and moves.routes else []
    shown = Tray(_call(state, viewer, moves, busy, awaited), seat in awaited, lines, prices, tones(state.setup))
    if seat is not None:
        shown.hold = dict(state.players[seat].hold)
        if state.cards and state.cards.shows(seat):
            shown.hand = {card: state.cards.hands[seat][card] for card in CARDS}
        elif hand := state.hands_to_take.get(seat):
            shown.hand = {card: hand[card] for card in CARDS}
    return shown
