"""What the result says about figures that cannot all be right."""

from companion.core.kit import Choice, Message, Prompt, link
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.state import GaiaState

# The codes of the warnings that say the same. They stay with their entry when a later count has put things right.
RESTATED = ("top-taken", "tile-taken")


def doubts(state: GaiaState) -> list[Prompt]:
    found = []
    for name, track in state.rules.tracks.items():
        on_top = [seat for seat in state.seats if state.players[seat].research[name] == TOP_LEVEL]
        if len(on_top) > 1:
            text = Message("{names} are on level 5 of {track}", names=map(state.name, on_top), track=track.name)
            counts = [
                Choice(Message("Correct {name}", name=state.name(seat)), link("count", seat=seat)) for seat in on_top
            ]
            found.append(Prompt(text, counts, detail=Message("It holds one player.")))
    for name, tile in state.rules.advanced_tiles.items():
        holders = [state.name(seat) for seat in state.seats if name in state.players[seat].tiles]
        if len(holders) > 1:
            text = Message("{names} have the tile “{tile}”", names=holders, tile=tile.name)
            found.append(
                Prompt(text, [Choice(Message("Correct an entry"), link("log"))], detail=Message("It exists once."))
            )
    return found
