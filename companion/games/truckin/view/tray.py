"""What stays in view under the map: the hand and the hold, whose move it is, and what it costs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from companion.core.kit import Message, Text, Viewer
from companion.games.truckin.components import CARDS, DEALT_CARDS, card_words, stages
from companion.games.truckin.rules.order import from_the_drawer
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.galaxy import tones
from companion.games.truckin.view.moves import Moves, RoutePrice


@dataclass(slots=True)
class Tray:
    call: Text
    is_mine: bool
    lines: list[Text]
    prices: list[RoutePrice]
    tones: dict[str, str]
    hand: dict[str, int] = field(default_factory=dict)
    hold: dict[str, int] | None = None


def _call(state: TruckinState, viewer: Viewer, moves: Moves, busy: Sequence[int], awaited: Sequence[int]) -> Text:
    seat, names = viewer.seat, list(map(state.name, awaited))
    if not awaited:
        return Message("The game is over")
    if seat is not None and seat in state.hands_to_take:
        return Message("{name}: take this hand from the paper cards", name=state.name(seat))
    if state.hands_to_take:
        return Message("Waiting for {names} to take their paper cards", names=names)
    if seat is not None and seat in awaited:
        whose = state.name(seat) if len(viewer.answers_for) > 1 else Message("Your move")
        return Message("{whose}: {task}", whose=whose, task=moves.hint if busy else Message("draw a stage"))
    if not busy:
        return Message("{name} draws the next stage", name=names)
    if seat in busy[:2]:
        return Message("{name} moves first; then you", name=names)
    return Message("Waiting for {names}", names=names)


def _lacking(stage: str, cards: Text, again: bool) -> Text:
    return {
        ("control", False): Message("You lack {cards} to take a route.", cards=cards),
        ("ship", False): Message("You lack {cards} to fly a route.", cards=cards),
        ("ship", True): Message("You lack {cards} to fly another route.", cards=cards),
        ("protect", False): Message("You lack {cards} to mine a route.", cards=cards),
        ("protect", True): Message("You lack {cards} to mine another route.", cards=cards),
    }[stage, again]


def _why_not(state: TruckinState, seat: int, moves: Moves) -> Text:
    """For a player who is skipped."""
    turn, at = state.playing, state.setup.planet_name(state.freighter(seat))
    if moves or seat in turn.done or state.exhausted:
        return ""
    if moves.prices:
        least = min((price.missing for price in moves.prices.values()), key=Counter.total)
        return _lacking(turn.stage, card_words(least), seat in turn.moved)
    reasons = {
        "control": Message("No free route touches your network."),
        "ship": Message("No open route of yours leaves {planet}.", planet=at),
        "protect": Message("You have no route to mine."),
    }
    return "" if seat in turn.moved else reasons.get(turn.stage, "")


def _news(state: TruckinState, seat: int | None, moves: Moves, busy: Sequence[int]) -> Text:
    turn = state.playing
    if turn.die and turn.acted:
        return Message("The die shows {die}: the attack is over.", die=turn.die)
    if turn.die and turn.drawer in busy:
        return Message("The die shows {die}: {name} may act.", die=turn.die, name=state.name(turn.drawer))
    if turn.die:
        return Message("The die shows {die}: no attack.", die=turn.die)
    if seat is None:
        idle = [state.name(other) for other in state.seats if other not in {*busy, *turn.moved, *turn.done}]
        return Message("No move for {names}.", names=idle) if idle and turn.stage not in ("demand", "attack") else ""
    if state.cards and seat in state.cards.fresh:
        return Message("You drew {cards}.", cards=card_words(state.cards.fresh[seat]))
    return _why_not(state, seat, moves)


def _unasked(state: TruckinState, seat: int | None, busy: Sequence[int]) -> Iterator[Text]:
    """What other phones' taps have done to this player."""
    if state.cards and seat in state.cards.taken:
        cards = card_words(state.cards.taken[seat])
        yield Message("The table went on, so the app discarded {cards} for you.", cards=cards)
    moved, place = state.playing.moved, from_the_drawer(state).index
    waiting = seat is not None and seat in busy and seat not in moved
    if ahead := [state.name(other) for other in sorted(moved) if waiting and place(other) > place(seat or 0)]:
        yield Message("{names} moved ahead of you.", names=ahead)


def _lines(state: TruckinState, seat: int | None, moves: Moves, busy: Sequence[int]) -> list[Text]:
    if state.hands_to_take:
        return [Message("Once all have their hands, shuffle the rest into the deck.")]
    if not (turn := state.turn):
        deal = "" if state.setup.has_secrets else Message("Deal {count} cards each.", count=DEALT_CARDS)
        return [deal, Message("Everyone plays the stage that is drawn.")]
    if state.end_reason and not busy:
        return [state.exhausted or Message("The agreed last round has been played.")]
    # Paper cards need the reminder every time, and so does a deck that has run out.
    explain = turn.first or turn.last_cards is not None or (not state.cards and turn.stage in ("demand", "attack"))
    rule = stages(turn.draws, turn.last_cards)[turn.stage].line if explain and seat not in turn.moved else ""
    return [state.end_reason or rule, *_unasked(state, seat, busy), _news(state, seat, moves, busy)]


def tray(state: TruckinState, viewer: Viewer, moves: Moves, busy: Sequence[int], awaited: Sequence[int]) -> Tray:
    seat, lines = viewer.seat, list(filter(None, _lines(state, viewer.seat, moves, busy)))
    prices = [moves.prices[length] for length in sorted(moves.prices)] if seat in busy and moves.routes else []
    shown = Tray(_call(state, viewer, moves, busy, awaited), seat in awaited, lines, prices, tones(state.setup))
    if seat is not None:
        shown.hold = dict(state.players[seat].hold)
        if state.cards and state.cards.shows(seat):
            shown.hand = {card: state.cards.hands[seat][card] for card in CARDS}
        elif hand := state.hands_to_take.get(seat):
            shown.hand = {card: hand[card] for card in CARDS}
    return shown
