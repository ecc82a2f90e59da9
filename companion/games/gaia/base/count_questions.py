"""What the final count asks for."""

from collections.abc import Iterable

from companion.games.gaia.base.components.factions import UNNAMED, Ability, Faction
from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.base.setup import GaiaSetup
from companion.games.gaia.ruleset import Ruleset


def _ability(setup: GaiaSetup, seat: int) -> object:
    return setup.rules.factions.get(setup.players[seat].faction, UNNAMED).ability


def counts_differently(rules: Ruleset, faction: Faction) -> bool:
    """Whether a final count needs to know that this faction plays."""
    own = {figure.only or figure.asked_of for figure in rules.figures.values()} - {None}
    return faction.ability in (*own, Ability.DOUBLE_POWER)


def applies(setup: GaiaSetup, seat: int, name: str) -> bool:
    figure = setup.rules.figures[name]
    return (figure.only or figure.asked_of) in (None, _ability(setup, seat))


def for_tiles(setup: GaiaSetup, seat: int, tiles: Iterable[str]) -> list[str]:
    names = dict.fromkeys(name for tile in tiles for name in setup.rules.final_tiles[tile].figures)
    if "mines" in names:
        names.pop("structures", None)  # the kinds add up to it
    return [name for name in names if applies(setup, seat, name)]


def for_leftovers(setup: GaiaSetup, seat: int) -> list[str]:
    names = [*RESOURCES, "bowl-2", "bowl-3", "brainstone"]
    if _ability(setup, seat) is Ability.DOUBLE_POWER and "institutes" not in for_tiles(setup, seat, setup.final_tiles):
        names.append("institutes")
    return [name for name in names if applies(setup, seat, name)]


def asked(setup: GaiaSetup, seat: int) -> list[str]:
    """The ids of all figures and tracks that this player's final count asks for."""
    return [*for_tiles(setup, seat, setup.final_tiles), *setup.rules.tracks, *for_leftovers(setup, seat)]
