"""Going over to a lighter way in mid-game: what the app has kept goes onto the cardboard."""

from collections.abc import Iterator

from companion.core.kit import Ask, Choice, Message, Prompt, Sheet, Text, Viewer, entry
from companion.games.gaia.base.components.figures import BOWL_FIGURES, RESOURCES
from companion.games.gaia.base.rules.tallies import tracked
from companion.games.gaia.base.state import GaiaState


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
