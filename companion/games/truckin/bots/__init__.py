"""Computer truckers. They rate the game's own offers, from the state as their seat sees it, and take the best."""

from companion.core.kit import ComputerMove, Luck, entry
from companion.games.truckin.bots.minds import MINDS, Thinking
from companion.games.truckin.offers import discards, in_this_stage, stage_cards
from companion.games.truckin.rules.order import awaited, busy
from companion.games.truckin.state import TruckinState


def computer_move(state: TruckinState, seat: int, luck: Luck) -> ComputerMove | None:
    if not (seats := awaited(state)):
        # Ending the game is left to the people, who may want another round.
        return ComputerMove([entry("finish")]) if len(state.bots) == len(state.seats) else None
    if seat not in seats:
        return None
    thinking = Thinking(state, seat, MINDS[state.bots[seat]], luck.of(state.round, len(state.drawn), seat))
    moves = in_this_stage(state, seat) if busy(state) else stage_cards(state)
    best = thinking.best(list(discards(state, seat, thinking.fuel_to_sell()) if seat in state.due("attack") else moves))
    return ComputerMove(best.entries, best.roll) if best else ComputerMove([entry("done", seat)])
