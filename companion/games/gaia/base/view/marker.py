"""Logging once a round: the prompts that follow a pass, or a missing one."""

from collections.abc import Iterator

from companion.core.messages import Message, Text, joined
from companion.core.screen import Choice, Prompt, link
from companion.games.gaia.base.components.phrases import all_of, with_full_stop
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.income import next_income
from companion.games.gaia.base.state import GaiaState


def _marker_move(vp: int, to: int) -> Text:
    if vp > 0:
        return Message("Move your marker {forward} forward, to {to}", forward=vp, to=to)
    return (
        Message("Move your marker {back} back, to {to}", back=-vp, to=to) if vp else Message("Passing scores nothing")
    )


def marker_prompts(state: GaiaState, seat: int) -> Iterator[Prompt]:
    if state.players[seat].readings.passed_in < state.round - 1:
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
    if seat not in state.passed or state.points[seat] != state.players[seat].readings.marker_after_passing:
        return
    reasons = state.players[seat].readings.passing
    vp = sum(vp for _, vp in reasons)
    text = _marker_move(vp, state.points[seat])
    scored = all_of(*(Message("{label} {vp:signed}", label=label, vp=vp) for label, vp in reasons))
    paid = (
        Message("Next income: {gain}.", gain=next_income(state.players[seat]).words) if state.round < ROUNDS else None
    )
    yield Prompt(text, (), seat, joined("sentences", with_full_stop(scored), paid), key=f"marker.{seat}.{state.round}")
