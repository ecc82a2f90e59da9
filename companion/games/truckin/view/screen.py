"""The play screen and the shared table screen."""

from collections.abc import Sequence

from companion.core.kit import Choice, Group, Message, Region, Screen, Text, Viewer, entry
from companion.games.truckin.components import STAGES
from companion.games.truckin.rules import order
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.galaxy import galaxy
from companion.games.truckin.view.moves import Moves, moves_of
from companion.games.truckin.view.stages import this_round
from companion.games.truckin.view.tray import holdings, tray


def _dock(state: TruckinState, seat: int | None, moves: Moves, busy: Sequence[int]) -> list[Choice]:
    if seat in state.bots:
        return [Choice(Message("Take the seat back"), entry("bot", seat), icon="seat")]
    if seat not in busy or seat in state.due("attack") or seat in state.hands_to_take:
        return []
    unrolled = any(button.choice.roll for button in moves.buttons)
    return [Choice(Message("Done"), entry("done", seat), Message("without rolling") if unrolled else "", "check")]


def _headline(state: TruckinState) -> Text:
    if state.round and state.options.rounds:
        return Message("Round {number} of {last}", number=state.round, last=state.options.rounds)
    return Message("Round {number}", number=state.round) if state.round else Message("Setup")


def _subline(state: TruckinState) -> Text:
    if not (turn := state.turn):
        return ""
    return Message("{stage}, drawn by {name}", stage=STAGES[turn.stage].name, name=state.name(turn.drawer))


def screen(state: TruckinState, viewer: Viewer) -> Screen:
    if not state.setup.planets:
        return Screen(Message("Score sheet"), projects=False)
    seat, cards = viewer.seat, state.cards
    busy, awaited = order.busy(state), order.awaited(state)
    in_turn = seat in awaited and seat in busy
    moves = Moves() if seat is None or seat in state.bots or state.finished else moves_of(state, seat, in_turn)
    under = tray(state, viewer, moves, busy, awaited)
    regions = {"galaxy": Region("galaxy", galaxy(state, moves, not in_turn))} if viewer.sees_board else {}
    if seat is None:
        regions |= {f"card-{other}": held for other in state.seats if (held := holdings(state, other))}
    buttons = (button.choice for button in (*under.buttons, *moves.buttons))
    # Several controls can make one move. Those on the map say best which.
    choices = {repr(choice.to): choice for choice in (*buttons, *moves.planets.values(), *moves.routes.values())}
    return Screen(
        headline=_headline(state),
        subline=_subline(state),
        header=Region("stages", this_round(state)),
        badges={other: str(hand.total()) for other, hand in enumerate(cards.hands)} if cards else {},
        badge_icon="cards",
        passed=[other for other in state.seats if busy and other not in busy and other not in awaited],
        regions=regions,
        only_regions=True,
        fills=True,
        tools=Region("deck", cards.deck.total()) if cards else None,
        tray=Region("tray", under),
        dock=_dock(state, seat, moves, busy),
        moves=[Group("", list(choices.values()), "grid")],
        projects=False,
    )
