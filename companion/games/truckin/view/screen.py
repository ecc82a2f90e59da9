"""The play screen and the shared table screen."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Choice, Group, Region, Screen, Viewer, link
from companion.core.words import plural
from companion.games.truckin.components import STAGES, stages
from companion.games.truckin.rules import order
from companion.games.truckin.rules.stages import last_cards
from companion.games.truckin.state import TruckinState, Turn
from companion.games.truckin.view.galaxy import galaxy, tones
from companion.games.truckin.view.moves import Moves, moves_of, stage_choices
from companion.games.truckin.view.tray import Tray, tray

NEXT_STAGE = Choice("Next stage", link("stage"), icon="next")
POINTS = Choice("±Points", link("points"), icon="star")
_MORE = Choice("More", link("more"), icon="more")
_END = Choice("End the game", entry("finish"), "and show the result", primary=True)


def _outlook(state: TruckinState, seat: int, stage: str) -> str:
    """Under a stage card: that its drawer could do nothing with it, or what a new one is about."""
    drawn = replace(state, turn=Turn(stage, seat), able=None)
    if stage in ("control", "ship", "protect") and not order.has_move(drawn, seat):
        return "no move"
    if stage == "demand" and (left := last_cards(state)) is not None:
        return stages(last_cards=left)[stage].gist
    return "" if stage in state.stages_played else STAGES[stage].gist


def _dock(state: TruckinState, seat: int, moves: Moves, busy: Sequence[int]) -> list[Choice]:
    """What the player is most likely to do next. All else is under More."""
    if seat in state.hands_to_take:
        return [Choice("I have my cards", entry("take-hand", seat), icon="check", primary=True), _MORE]
    if not busy and state.end_reason:
        return [_END, _MORE]
    if not busy and seat == state.next_drawer:
        cards = stage_choices(state).items()
        return [*(replace(card, detail=_outlook(state, seat, stage)) for stage, card in cards), _MORE]
    may_pass = seat in busy and seat not in state.due("attack")
    done = Choice("Done", entry("done", seat) if may_pass else None, icon="check")
    if any(choice.roll for choice in moves.other):
        done.detail = "without rolling"
    if moves.other:
        return [*moves.other, *([done] if may_pass else []), _MORE]
    return [done, NEXT_STAGE, POINTS, _MORE]


def _badge(state: TruckinState, seat: int, busy: Sequence[int], awaited: Sequence[int]) -> str:
    if state.cards:
        return plural(state.cards.hands[seat].total(), "card")
    if state.hands_to_take:
        return "takes cards" if seat in awaited else ""
    if seat in awaited:
        return "to move" if busy else "draws next"
    return "done" if busy and seat not in busy and seat in state.playing.done | state.playing.moved else ""


def _board(state: TruckinState, viewer: Viewer, moves: Moves, early: bool, shown: Tray) -> Json:
    return {
        "galaxy": galaxy(state, moves),
        "early": early,
        "tray": shown,
        "tones": tones(state.setup),
        "stages": STAGES,
        "left": list(viewer.shared("stages", lambda: stage_choices(state)))
        or [stage for stage in STAGES if stage not in state.drawn],
        "cargo_at_start": sum(
            sum(planet.cargo.values())
            for index, planet in enumerate(state.setup.planets)
            if all(player.home != index for player in state.setup.players)
        ),
    }


def screen(state: TruckinState, viewer: Viewer) -> Screen:
    if not state.setup.planets:
        return Screen("Score sheet", board={}, projects=False)
    seat, turn = viewer.seat, state.turn
    busy, awaited = viewer.shared("order", lambda: (order.busy(state), order.awaited(state)))
    moves = Moves() if seat is None else moves_of(state, seat)
    shown = tray(state, viewer, moves, busy, awaited)
    of_rounds = f" of {state.options.rounds}" if state.options.rounds else ""
    return Screen(
        headline=f"Round {state.round}{of_rounds}" if state.round else "Setup",
        subline=f"{STAGES[turn.stage].name}, drawn by {state.name(turn.drawer)}" if turn else "",
        dock=[] if seat is None else _dock(state, seat, moves, busy),
        # The dock has the others, unless it has gone on to the stage cards.
        moves=[
            Group("Your moves", [*moves.routes.values(), *moves.planets.values()], "grid"),
            Group("After all", [] if busy or (seat != state.next_drawer and awaited) else moves.other, "grid"),
            Group("Not with this hand", list(moves.too_dear.values()), "grid"),
        ],
        board=_board(state, viewer, moves, seat not in awaited or not busy, shown),
        tray=Region("tray", shown),
        badges={other: _badge(state, other, busy, awaited) for other in state.seats},
        projects=False,
    )
