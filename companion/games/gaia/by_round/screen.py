"""The play screen between two checks."""

from collections.abc import Iterator
from typing import cast

from companion.core.messages import Message, Text, joined
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Prompt, Region, Screen, Sheet, Viewer, link
from companion.games.gaia.base.components.phrases import all_of, with_full_stop
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.income import next_income
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.now import now_region
from companion.games.gaia.base.view.screen import MORE, PASS, PASSED, RESEARCH, button
from companion.games.gaia.by_round.rules import board_of


def _marker_move(vp: int, to: int) -> Text:
    if vp > 0:
        return Message("Move your marker {forward} forward, to {to}", forward=vp, to=to)
    return (
        Message("Move your marker {back} back, to {to}", back=-vp, to=to) if vp else Message("Passing scores nothing")
    )


def _after_passing(state: GaiaState, seat: int) -> Iterator[Prompt]:
    if board_of(state, seat).passed_in < state.round - 1:
        choices = [Choice(Message("Add the pass"), link("forgotten"), primary=True)]
        why = Message("So its points are missing, and this round's income is from an older board and booster.")
        yield Prompt(
            Message("No pass is logged for round {round}", round=state.round - 1),
            choices,
            seat,
            why,
            key=f"unpassed.{seat}.{state.round}",
        )
    # A later charge has its own receipt.
    if seat not in state.passed or state.points[seat] != board_of(state, seat).marker_after_passing:
        return
    reasons = board_of(state, seat).passing
    vp = sum(vp for _, vp in reasons)
    text = _marker_move(vp, state.points[seat])
    scored = all_of(*(Message("{label} {vp:signed}", label=label, vp=vp) for label, vp in reasons))
    paid = (
        Message("Next income: {gain}.", gain=next_income(state.players[seat]).words) if state.round < ROUNDS else None
    )
    yield Prompt(text, (), seat, joined("sentences", with_full_stop(scored), paid), key=f"marker.{seat}.{state.round}")


def amend_screen(state: GaiaState, viewer: Viewer, screen: Screen) -> None:
    if state.counting or state.finished:
        return
    screen.partial = [seat for seat in state.seats if state.round and seat not in state.passed]
    screen.badges = {
        seat: Message("so far") if seat in screen.partial else PASSED for seat in state.seats if state.round
    }
    if viewer.seat is None:
        return
    tracks = [RESEARCH] if any(track.featured for track in state.rules.tracks.values()) else []
    brought_by_modules = [choice for choice in screen.dock[:1] if choice is not RESEARCH]
    if not state.round:
        screen.dock = [button(Message("Tiles"), "layout", "tile"), MORE]
        return
    screen.dock = [*brought_by_modules, *tracks, PASS, MORE]
    screen.prompts = [*_after_passing(state, viewer.seat), *screen.prompts]
    cast(Json, screen.regions["player"].data)["income"] = ""
    now = now_region(state, viewer, viewer.seat, cast(Json, screen.board))
    screen.regions = {**screen.regions, "now": now, "styles": Region("by_round/styles")}


def more(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    """What the marker takes care of is not logged."""
    needless = ("tech", "actions") if state.setup.options.track_bowls else ("tech", "actions", "charge")
    log, _, correct, *_ = sheet.groups
    log.choices = [choice for choice in log.choices if getattr(choice.to, "sheet", "") not in needless]
    correct.choices = [*correct.choices, button(Message("Booster"), "booster", "tile")]
