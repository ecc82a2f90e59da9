"""The star chart: a row per sector, a disc per planet."""

from collections.abc import Callable
from dataclasses import dataclass, field

from companion.core.messages import Message, Text, capital, joined
from companion.core.refusal import Json
from companion.core.screen import Choice, Group, Link, Sheet
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.state import GaiaState

Offer = Callable[[Planet], Json | list[Json] | Link | None]


@dataclass(slots=True)
class Disc:
    planet: Planet
    type_name: Text
    owner: int | None
    building: str
    guest: int | None
    # What modules add: a seat for each marker at its corner, and that in words.
    markers: list[int] = field(default_factory=list)
    facts: list[Text] = field(default_factory=list)
    choice: Choice = field(default_factory=lambda: Choice(""))


def disc_of(state: GaiaState, planet: Planet) -> Disc:
    owner = state.owner(planet.id)
    guest = next((seat for seat, player in enumerate(state.players) if planet.id in player.shared), None)
    building = "" if owner is None else state.players[owner].structures[planet.id]
    disc = Disc(planet, state.rules.type_names[planet.printed], owner, building, guest)
    for module in state.rules.modules:
        module.amend_disc(state, disc)
    facts: list[Text] = [planet.name]
    if disc.owner is not None:
        facts.append(
            Message("{structure} of {name}", structure=STRUCTURES[disc.building].name, name=state.name(disc.owner))
        )
    if guest is not None:
        facts.append(Message("shared by {name}", name=state.name(guest)))
    disc.choice.label = joined("commas", *facts, *disc.facts)
    return disc


def chart(state: GaiaState, title: Text, offer: Offer | None, note: Text = "", if_none: Text = "") -> Sheet:
    """A picker keeps every planet in its place, but drops the sectors that have nothing to pick."""
    rows: dict[str, list[Disc]] = {}
    for disc in (disc_of(state, planet) for planet in state.setup.planets.values()):
        if not disc.planet.lost or (disc.owner, disc.guest) != (None, None):
            disc.choice.to = offer(disc.planet) if offer else None
            rows.setdefault(disc.planet.sector, []).append(disc)
    if offer:
        rows = {sector: discs for sector, discs in rows.items() if any(disc.choice.to for disc in discs)}
    return Sheet(title, note=note if rows else if_none, template="chart", data={"rows": rows, "picking": bool(offer)})


def lost_planet_choices(state: GaiaState, offer: Offer) -> Group:
    places = (planet for planet in state.setup.planets.values() if planet.lost)
    choices = [Choice(capital(lost.place), offer(lost), icon="planet-lost", tone="lost") for lost in places]
    return Group(Message("Where is the Lost Planet?"), choices, "grid")
