"""The star chart: a row per sector, a disc per planet."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.core.refusal import Json
from companion.core.screen import Choice, Link, Sheet
from companion.core.words import listing
from companion.games.gaia.components.planets import PLANETS_IN, Planet
from companion.games.gaia.components.structures import STRUCTURES
from companion.games.gaia.state import GaiaState

Offer = Callable[[Planet], Json | list[Json] | Link | None]


@dataclass(slots=True)
class Disc:
    planet: Planet
    choice: Choice
    owner: int | None
    building: str
    guest: int | None
    # A seat for each trade token there.
    tokens: list[int]


def planets_on_map(state: GaiaState, sector: str) -> list[Planet]:
    *printed, lost = PLANETS_IN[sector]
    return [*printed, lost] if lost.id == state.lost_planet or lost.id in state.named else printed


def _disc(state: GaiaState, planet: Planet, offer: Offer) -> Disc:
    owner = state.owner(planet.id)
    building = "" if owner is None else state.players[owner].structures[planet.id]
    if owner is None and planet.id in state.named:
        owner, building = state.named[planet.id]
    players = list(enumerate(state.players))
    guest = next((seat for seat, player in players if planet.id in player.shared), None)
    tokens = [seat for seat, player in players for placed in player.visited + player.wild if placed == planet.id]
    facts = [planet.name]
    if owner is not None:
        facts.append(f"{STRUCTURES[building].name} of {state.name(owner)}")
    if guest is not None:
        facts.append(f"shared by {state.name(guest)}")
    if tokens:
        facts.append(f"trade tokens of {listing(map(state.name, tokens))}")
    return Disc(planet, Choice(", ".join(facts), offer(planet)), owner, building, guest, tokens)


def chart(state: GaiaState, title: str, offer: Offer | None, note: str = "", if_none: str = "") -> Sheet:
    """A picker keeps every planet in its place, but drops the sectors that have nothing to pick."""
    rows = {
        sector: [_disc(state, planet, offer or (lambda _: None)) for planet in planets_on_map(state, sector)]
        for sector in state.setup.map
    }
    if offer:
        rows = {sector: discs for sector, discs in rows.items() if any(disc.choice.to for disc in discs)}
    return Sheet(title, note=note if rows else if_none, template="chart", data={"rows": rows, "picking": bool(offer)})
