"""The play screen and the shared table screen."""

from collections.abc import Iterator

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Choice, Group, Prompt, Screen, Viewer, link
from companion.core.words import listing
from companion.games.truckin.components import DEALT_CARDS, STAGES
from companion.games.truckin.rules import stages_left
from companion.games.truckin.state import TruckinState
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


def _prompts(state: TruckinState, viewer: Viewer, moves: Moves, waiting: list[int]) -> Iterator[Prompt]:
    turn = state.turn
    if not turn:
        first = f"{state.name(state.marker)} holds the First Fleet marker."
        yield Prompt(f"Deal {DEALT_CARDS} cards each", detail=first)
    elif turn.stage == "demand":
        yield Prompt("Everyone draws a card")
    elif turn.stage == "attack":
        yield Prompt(f"The die shows {turn.die}" if turn.die else "Check your hand", detail=STAGES["attack"].rule)
    if moves.other and viewer.seat is not None:
        at = state.setup.planet_name(state.players[viewer.seat].at or 0)
        yield Prompt(f"At {at}" if turn and turn.stage == "ship" else "The attack ship", moves.other, viewer.seat)
    if reason := state.end_reason:
        still = f"{listing(map(state.name, waiting))} may still move." if waiting else ""
        yield Prompt(reason, [Choice("End the game", entry("finish"), icon="flag", primary=not waiting)], detail=still)
    elif state.next_drawer in viewer.answers_for and not waiting:
        yield Prompt("Draw a stage", stage_choices(state), state.next_drawer)


def _dock(state: TruckinState, seat: int, waiting: list[int]) -> list[Choice]:
    done = Choice("Done", entry("done", seat) if seat in waiting else None, icon="check")
    draw = Choice("Next stage", None if state.last_round_drawn else link("stage"), icon="next")
    return [done, draw, Choice("±VP", link("points"), icon="star"), Choice("More", link("more"), icon="more")]


def _board(state: TruckinState, moves: Moves, waiting: list[int]) -> Json:
    return {
        "galaxy": galaxy(state, moves) if state.setup.planets else None,
        "hint": moves.hint if moves.routes or moves.planets else "",
        "prices": [f"Length {length}: {cost}" for length, cost in sorted(moves.prices.items())],
        "tones": tones(state.setup),
        "stages": STAGES,
        "left": stages_left(state),
        "waiting": waiting,
        "cargo_at_start": sum(
            sum(planet.cargo.values())
            for index, planet in enumerate(state.setup.planets)
            if all(player.home != index for player in state.setup.players)
        ),
    }


def screen(state: TruckinState, viewer: Viewer) -> Screen:
    seat, turn, waiting = viewer.seat, state.turn, busy(state)
    moves = Moves() if seat is None else moves_of(state, seat)
    of_rounds = f" of {state.setup.options.rounds}" if state.setup.options.rounds else ""
    badges = {other: "playing" if other in waiting else "done" for other in state.seats} if turn else {}
    if not waiting and not state.end_reason:
        badges[state.next_drawer] = "draws next"
    return Screen(
        headline=f"Round {state.round}{of_rounds}" if state.round else "Setup",
        subline=f"{STAGES[turn.stage].name}, drawn by {state.name(turn.drawer)}" if turn else "",
        prompts=[] if state.counting else list(_prompts(state, viewer, moves, waiting)),
        dock=[] if seat is None else _dock(state, seat, waiting),
        moves=[Group("Your moves", [*moves.routes.values(), *moves.planets.values()], "grid")],
        board=_board(state, moves, waiting),
        badges=badges,
        projects=False,
    )
