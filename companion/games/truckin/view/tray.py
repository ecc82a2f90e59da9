"""What stays in view under the map: whose move it is and what it costs, the buttons, the hold and the hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.core.kit import Choice, Message, Region, Text, Viewer, entry
from companion.games.truckin.components import CARDS, DEALT_CARDS, STAGES, card_words, cargo_words, stages
from companion.games.truckin.rules.order import from_the_drawer, has_move
from companion.games.truckin.rules.stages import last_cards
from companion.games.truckin.state import TruckinState, Turn
from companion.games.truckin.view.heaps import Heap, by_icon, cargo_icons, heaps
from companion.games.truckin.view.moves import Button, Moves, RoutePrice, stage_choices

_LOOSE_CARDS, _LOOSE_CARGO = 8, 9
_END = Choice(Message("End the game"), entry("finish"), Message("and show the result"), "flag", primary=True)


class Shown(NamedTuple):
    """A hand or a hold."""

    heaps: list[Heap]
    words: Text


@dataclass(slots=True)
class Tray:
    call: Text
    lines: list[Text]
    die: int | None
    prices: list[RoutePrice]
    # Of each colour that the first button sells: its icon, the demand and the cargo.
    sale: list[tuple[str, int, int]]
    buttons: list[Button]
    # Whether those are the stage cards.
    draws: bool
    hand: Shown | None
    hold: Shown | None


def _call(state: TruckinState, viewer: Viewer, moves: Moves, busy: Sequence[int], awaited: Sequence[int]) -> Text:
    seat, names = viewer.seat, list(map(state.name, awaited))
    if not awaited:
        return Message("The game is over")
    if seat is not None and seat in state.bots:
        return Message("A computer plays for {name}", name=state.name(seat))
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
    if moves or seat in turn.done or seat in state.bots or state.exhausted:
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


def _outlook(state: TruckinState, seat: int, stage: str) -> Text:
    """Under a stage card: that its drawer could do nothing with it, or what a new one is about."""
    drawn = replace(state, turn=Turn(stage, seat), able=None)
    if stage in ("control", "ship", "protect") and not has_move(drawn, seat):
        return Message("no move")
    if stage == "demand" and (left := last_cards(state)) is not None:
        return stages(last_cards=left)[stage].gist
    return "" if stage in state.stages_played else STAGES[stage].gist


def _going_on(state: TruckinState, seat: int | None, busy: Sequence[int]) -> list[Choice]:
    """What takes the place of a player's moves when the stage is through, or the cards go to paper."""
    if seat in state.hands_to_take:
        return [Choice(Message("I have my cards"), entry("take-hand", seat), icon="check", primary=True)]
    if seat is None or busy:
        return []
    if state.end_reason:
        return [_END]
    cards = stage_choices(state) if seat == state.next_drawer and seat not in state.bots else {}
    return [replace(card, detail=_outlook(state, seat, stage)) for stage, card in cards.items()]


def _hand(state: TruckinState, seat: int, paying: Counter[str]) -> Shown | None:
    hand = state.cards.hands[seat] if state.cards and state.cards.shows(seat) else state.hands_to_take.get(seat)
    if hand is None:
        return None
    return Shown(heaps({card: hand[card] for card in CARDS}, _LOOSE_CARDS, paying & hand), card_words(hand))


def _hold(state: TruckinState, seat: int, selling: dict[str, int]) -> Shown:
    hold = state.players[seat].hold
    return Shown(heaps(by_icon(state.setup, hold), _LOOSE_CARGO, selling), cargo_words(hold))


def holdings(state: TruckinState, seat: int) -> Region | None:
    """What everyone may know of a player's freighter."""
    at = state.players[seat].at
    return None if at is None else Region("holdings", (_hold(state, seat, {}), state.setup.planet_name(at)))


def tray(state: TruckinState, viewer: Viewer, moves: Moves, busy: Sequence[int], awaited: Sequence[int]) -> Tray:
    seat, icons = viewer.seat, cargo_icons(state.setup)
    going_on = _going_on(state, seat, busy)
    sale = [] if going_on else [(icons[sale.colour], sale.demand, sale.cargo) for sale in moves.sale]
    return Tray(
        call=_call(state, viewer, moves, busy, awaited),
        lines=list(filter(None, _lines(state, seat, moves, busy))),
        die=state.turn.die if state.turn else None,
        prices=[moves.prices[length] for length in sorted(moves.prices)] if seat in busy and moves.routes else [],
        sale=sale,
        buttons=list(map(Button, going_on)) or moves.buttons,
        draws=bool(going_on) and going_on[0].entries[0]["kind"] == "stage",
        hand=None if seat is None else _hand(state, seat, moves.paying),
        hold=None if seat is None else _hold(state, seat, {icon: cargo for icon, _, cargo in sale}),
    )
