"""The game's part of the menu, and going over to a lighter way in mid-game."""

from collections.abc import Iterator

from companion.core.kit import Ask, Choice, Group, Message, Prompt, Sheet, Text, Viewer, entry, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.figures import BOWL_FIGURES, RESOURCES
from companion.games.gaia.base.rules.tallies import tracked
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.rounds import going_on


def more(state: GaiaState, ask: Ask) -> Sheet:
    to_log, to_correct = [], [Choice(Message("Figures"), link("figures"), icon="edit")]
    if state.setup.logs_moves:
        to_log.append(Choice(Message("Tech tile"), link("tech"), icon="tile"))
        to_correct.append(Choice(Message("Structure"), link("place"), icon="mine"))
        to_correct.append(Choice(Message("Booster"), link("booster"), icon="pass"))
    if state.setup.logs_moves and state.setup.options.track_bowls:
        to_log.append(Choice(Message("Power"), link("power"), icon="tokens"))
    groups = [
        Group(Message("By hand"), [*to_log, *slots.MORE_TO_LOG.gather(state.rules, state, ask.seat)], "row"),
        Group(Message.in_context("verb", "Correct"), to_correct, "row"),
        Group("", going_on(state), "grid"),
    ]
    return Sheet(Message("Menu"), groups)


def marker_prompts(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    if state.markers_to_place and not (state.counted or state.finished):
        seats = sorted(state.markers_to_place)
        places = [Message("{name} on {vp}", name=state.name(seat), vp=state.points[seat]) for seat in seats]
        placed = [entry("tally", seat, counts={"vp": state.points[seat]}) for seat in seats]
        yield Prompt(
            Message("Put the score markers: {places:commas}", places=places),
            [Choice(Message("They are in place"), placed, primary=True)],
            detail=Message("From now on they are the score."),
        )


def going_over(state: GaiaState, ask: Ask) -> Sheet:
    """It comes before the change, since a lighter way keeps no stocks."""
    stock = RESOURCES if state.setup.keeps_stocks else ()
    bowls = BOWL_FIGURES if state.setup.options.track_bowls else ()
    rows: list[tuple[Text, list[int]]] = [
        (state.rules.figures[name].name, [tracked(state, seat, name) for seat in state.seats])
        for name in ("vp", *stock, *bowls)
    ]
    note = Message("Put these on the cardboard first. The app will keep them no longer.")
    return Sheet(Message("Log less from now on"), note=note, template="going_over", data=rows, for_all=True)
