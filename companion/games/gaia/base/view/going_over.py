"""Going over to a lighter way in mid-game: what the players must put on the cardboard."""

from collections.abc import Iterator

from companion.core.kit import Choice, Message, Prompt, Text, Viewer, entry
from companion.games.gaia.base.bowls import GAIA_AREA
from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.state import GaiaState


def marker_prompts(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    if state.markers_to_place and not (state.counted or state.finished):
        seats = sorted(state.markers_to_place)
        places = [Message("{name} on {vp}", name=state.name(seat), vp=state.points[seat]) for seat in seats]
        yield Prompt(
            Message("Put the score markers: {places:commas}", places=places),
            [Choice(Message("They are in place"), entry("markers"), primary=True)],
            detail=Message("From now on they are the score."),
        )


def _figure(state: GaiaState, name: str, value: int) -> Message:
    return Message("{figure} {value}", figure=state.rules.figures[name].name, value=value)


def given_up(before: GaiaState, after: GaiaState) -> list[Text]:
    """Each player's stock and bowls, as far as the app keeps them no longer."""
    stock = RESOURCES if before.setup.keeps_stocks and not after.setup.keeps_stocks else ()
    lines: list[Text] = []
    for seat, player in enumerate(before.players if before.round and not before.finished else ()):
        figures = [_figure(before, name, figure(player, name)) for name in stock]
        if before.setup.keeps_bowls and not after.setup.keeps_bowls:
            bowls = player.shown_bowls
            figures += [
                Message("Bowls {what}", what=bowls.words),
                _figure(before, "gaia-area", bowls.tokens[GAIA_AREA]),
            ]
        if figures and player.has_economy:
            lines.append(Message("{what}: {figures:semicolons}", what=before.name(seat), figures=figures))
    return lines
