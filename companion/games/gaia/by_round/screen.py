"""The play screen between two checks."""

from collections.abc import Iterator
from typing import cast

from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Prompt, Region, Screen, Sheet, Viewer, link
from companion.core.words import listing, sentence_case, signed
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.income import next_income
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.now import now_region
from companion.games.gaia.base.view.screen import MORE, RESEARCH, button
from companion.games.gaia.by_round.rules import board_of, marker_move


def _after_passing(state: GaiaState, seat: int) -> Iterator[Prompt]:
    if board_of(state, seat).passed_in < state.round - 1:
        choices = [Choice("Add the pass", link("forgotten"), primary=True)]
        why = "So its points are missing, and this round's income is from an older board and booster."
        yield Prompt(
            f"No pass is logged for round {state.round - 1}", choices, seat, why, key=f"unpassed.{seat}.{state.round}"
        )
    # A later charge has its own receipt.
    if seat not in state.passed or state.points[seat] != board_of(state, seat).marker_after_passing:
        return
    reasons = board_of(state, seat).passing
    vp = sum(vp for _, vp in reasons)
    text = f"Move your marker {marker_move(vp)}, to {state.points[seat]}" if vp else "Passing scores nothing"
    why = sentence_case(listing(f"{label} {signed(vp)}" for label, vp in reasons))
    paid = f"Next income: {next_income(state.players[seat])}" if state.round < ROUNDS else ""
    yield Prompt(
        text, (), seat, "".join(f"{part}. " for part in (why, paid) if part), key=f"marker.{seat}.{state.round}"
    )


def amend_screen(state: GaiaState, viewer: Viewer, screen: Screen) -> None:
    if state.counting or state.finished:
        return
    screen.partial = [seat for seat in state.seats if state.round and seat not in state.passed]
    screen.badges = {seat: "so far" if seat in screen.partial else "passed" for seat in state.seats if state.round}
    if viewer.seat is None:
        return
    tracks = [RESEARCH] if any(track.featured for track in state.rules.tracks.values()) else []
    brought_by_modules = [choice for choice in screen.dock[:1] if choice is not RESEARCH]
    if not state.round:
        screen.dock = [button("Tiles", "layout", "tile"), MORE]
        return
    screen.dock = [*brought_by_modules, *tracks, button("Pass", "pass"), MORE]
    screen.prompts = [*_after_passing(state, viewer.seat), *screen.prompts]
    cast(Json, screen.regions["player"].data)["income"] = ""
    now = now_region(state, viewer, viewer.seat, cast(Json, screen.board))
    screen.regions = {**screen.regions, "now": now, "styles": Region("by_round/styles")}


def more(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    """What the marker takes care of is not logged."""
    needless = ("tech", "actions") if state.setup.options.track_bowls else ("tech", "actions", "charge")
    log, _, correct, *_ = sheet.groups
    log.choices = [choice for choice in log.choices if getattr(choice.to, "sheet", "") not in needless]
    correct.choices = [*correct.choices, button("Booster", "booster", "tile")]
