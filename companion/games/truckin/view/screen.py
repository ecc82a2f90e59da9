"""The play screen and the shared table screen."""

from collections.abc import Iterator, Sequence

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Choice, Group, Prompt, Screen, Viewer, link
from companion.core.words import listing
from companion.games.truckin.components import DEALT_CARDS, STAGES
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.galaxy import galaxy, tones
from companion.games.truckin.view.moves import Moves, moves_of, stage_choices


def _waited_for(state: TruckinState, moves: Sequence[Moves]) -> list[int]:
    return [seat for seat in state.seats if moves[seat] and seat not in state.playing.done]


def _all_moves(state: TruckinState) -> list[Moves]:
    return [moves_of(state, seat) for seat in state.seats]


def busy(state: TruckinState) -> list[int]:
    """The seats that still have a move in this stage, and have not said that they are done."""
    return _waited_for(state, _all_moves(state))


def _stage_news(state: TruckinState, seat: int, moves: Sequence[Moves]) -> str:
    """What the stage asks of this player, in the line above the map."""
    if moves[seat].routes or moves[seat].planets:
        return moves[seat].hint
    turn = state.playing
    drawer = state.name(turn.drawer)
    if turn.stage == "demand":
        return f"{drawer} is placing demand" if moves[turn.drawer] else "Nothing more to do in this stage"
    if turn.stage == "attack":
        if not turn.die:
            return f"{drawer} rolls for the attack ship"
        if moves[turn.drawer]:
            return f"The die shows {turn.die}: {drawer} may act"
        return f"The die shows {turn.die}: done" if turn.acted else f"The die shows {turn.die}: nothing happens"
    if turn.stage == "control":
        return "You have taken your route" if seat in turn.acted else "No free route touches your network"
    here = state.setup.planet_name(state.freighter(seat))
    return f"No open route of yours leaves {here}" if turn.stage == "ship" else "You have no route left to mine"


def _prompts(state: TruckinState, viewer: Viewer, moves: Moves, waiting: list[int]) -> Iterator[Prompt]:
    turn = state.turn
    if not turn:
        first = f"{state.name(state.marker)} holds the First Fleet marker."
        yield Prompt(f"Deal {DEALT_CARDS} cards each", detail=first)
    elif turn.stage in ("demand", "attack"):
        yield Prompt(STAGES[turn.stage].rule, key=f"cards.{state.round}.{len(state.drawn)}")
    if moves.other and viewer.seat is not None:
        at = state.setup.planet_name(state.freighter(viewer.seat))
        yield Prompt(f"At {at}" if turn and turn.stage == "ship" else "The attack ship", moves.other, viewer.seat)
    if reason := state.end_reason:
        end = Choice("End the game", entry("finish"), icon="flag", primary=True)
        still = f"{listing(map(state.name, waiting))} may still move." if waiting else ""
        yield Prompt(reason, [] if waiting else [end], detail=still)
    elif state.next_drawer in viewer.answers_for and not waiting:
        yield Prompt("Draw a stage", list(stage_choices(state).values()), state.next_drawer)


def _dock(state: TruckinState, seat: int, waiting: list[int]) -> list[Choice]:
    done = Choice("Done", entry("done", seat) if seat in waiting else None, icon="check")
    draw = Choice("Next stage", link("stage"), icon="next")
    if state.last_round_drawn:
        draw = Choice("End game", entry("finish"), icon="flag")
    return [done, draw, Choice("±VP", link("points"), icon="star"), Choice("More", link("more"), icon="more")]


def _board(state: TruckinState, viewer: Viewer, moves: Moves, hint: str) -> Json:
    return {
        "galaxy": galaxy(state, moves) if state.setup.planets else None,
        "hint": hint,
        "prices": [f"Length {length}: {cost}" for length, cost in sorted(moves.prices.items())],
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
    seat, turn, all_moves = viewer.seat, state.turn, viewer.shared("moves", lambda: _all_moves(state))
    moves, waiting = Moves() if seat is None else all_moves[seat], _waited_for(state, all_moves)
    hint = _stage_news(state, seat, all_moves) if turn and seat is not None else ""
    of_rounds = f" of {state.setup.options.rounds}" if state.setup.options.rounds else ""
    badges = (
        {
            other: "playing" if other in waiting else "done" if other in turn.done | turn.acted else ""
            for other in state.seats
        }
        if turn
        else {}
    )
    if not waiting and not state.end_reason:
        badges[state.next_drawer] = "draws next"
    return Screen(
        headline=f"Round {state.round}{of_rounds}" if state.round else "Setup",
        subline=f"{STAGES[turn.stage].name}, drawn by {state.name(turn.drawer)}" if turn else "",
        prompts=[] if state.counting else list(_prompts(state, viewer, moves, waiting)),
        dock=[] if seat is None else _dock(state, seat, waiting),
        moves=[Group("Your moves", [*moves.routes.values(), *moves.planets.values()], "grid")],
        board=_board(state, viewer, moves, hint),
        badges=badges,
        projects=False,
    )
