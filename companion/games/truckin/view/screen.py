"""The play screen and the shared table screen."""

from collections.abc import Iterator

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Choice, Group, Prompt, Screen, Viewer, link
from companion.core.words import listing
from companion.games.truckin.components import DEALT_CARDS, STAGES
from companion.games.truckin.rules import stages_left
from companion.games.truckin.state import TruckinState, Turn
from companion.games.truckin.view.galaxy import galaxy, tones
from companion.games.truckin.view.moves import Moves, moves_of


def busy(state: TruckinState) -> list[int]:
    """The seats that still have a move in this stage, and have not said that they are done."""
    return [seat for seat in state.seats if state.turn and seat not in state.turn.done and moves_of(state, seat)]


def stage_choices(state: TruckinState) -> list[Choice]:
    if state.last_round_drawn:
        return []
    return [
        Choice(STAGES[stage].name, entry("stage", state.next_drawer, stage=stage), icon=f"stage-{stage}")
        for stage in stages_left(state)
    ]


def _stage_news(state: TruckinState, turn: Turn, seat: int, moves: Moves) -> str:
    """What the stage asks of this player, in the line above the map."""
    if moves.routes or moves.planets:
        return moves.hint
    drawer = state.name(turn.drawer)
    if turn.stage == "demand":
        return f"{drawer} is placing demand" if state.chips and not turn.acted else "Nothing more to do in this stage"
    if turn.stage == "attack":
        if not turn.die:
            return f"{drawer} rolls for the attack ship"
        acts = not turn.acted and bool(moves_of(state, turn.drawer))
        return f"The die shows {turn.die}: " + (
            f"{drawer} may act" if acts else "done" if turn.acted else "nothing happens"
        )
    if turn.stage == "control":
        return "You have taken your route" if seat in turn.acted else "No free route touches your network"
    here = state.setup.planet_name(state.players[seat].at or 0)
    return f"No open route of yours leaves {here}" if turn.stage == "ship" else "You have no route left to mine"


def _prompts(state: TruckinState, viewer: Viewer, moves: Moves, waiting: list[int]) -> Iterator[Prompt]:
    turn = state.turn
    if not turn:
        first = f"{state.name(state.marker)} holds the First Fleet marker."
        yield Prompt(f"Deal {DEALT_CARDS} cards each", detail=first)
    elif turn.stage in ("demand", "attack"):
        yield Prompt(STAGES[turn.stage].rule, key=f"cards.{state.round}.{len(state.drawn)}")
    if moves.other and viewer.seat is not None:
        at = state.setup.planet_name(state.players[viewer.seat].at or 0)
        yield Prompt(f"At {at}" if turn and turn.stage == "ship" else "The attack ship", moves.other, viewer.seat)
    if reason := state.end_reason:
        end = Choice("End the game", entry("finish"), icon="flag", primary=True)
        still = f"{listing(map(state.name, waiting))} may still move." if waiting else ""
        yield Prompt(reason, [] if waiting else [end], detail=still)
    elif state.next_drawer in viewer.answers_for and not waiting:
        yield Prompt("Draw a stage", stage_choices(state), state.next_drawer)


def _dock(state: TruckinState, seat: int, waiting: list[int]) -> list[Choice]:
    done = Choice("Done", entry("done", seat) if seat in waiting else None, icon="check")
    draw = Choice("Next stage", link("stage"), icon="next")
    if state.last_round_drawn:
        draw = Choice("End game", entry("finish"), icon="flag")
    return [done, draw, Choice("±VP", link("points"), icon="star"), Choice("More", link("more"), icon="more")]


def _board(state: TruckinState, seat: int | None, moves: Moves) -> Json:
    return {
        "galaxy": galaxy(state, moves) if state.setup.planets else None,
        "hint": _stage_news(state, state.turn, seat, moves) if state.turn and seat is not None else "",
        "prices": [f"Length {length}: {cost}" for length, cost in sorted(moves.prices.items())],
        "tones": tones(state.setup),
        "stages": STAGES,
        "left": [stage for stage in STAGES if stage not in state.drawn]
        if state.last_round_drawn
        else stages_left(state),
        "cargo_at_start": sum(
            sum(planet.cargo.values())
            for index, planet in enumerate(state.setup.planets)
            if all(player.home != index for player in state.setup.players)
        ),
    }


def screen(state: TruckinState, viewer: Viewer) -> Screen:
    seat, turn, waiting = viewer.seat, state.turn, viewer.shared("busy", lambda: busy(state))
    moves = Moves() if seat is None else moves_of(state, seat)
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
        board=_board(state, seat, moves),
        badges=badges,
        projects=False,
    )
