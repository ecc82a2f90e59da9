"""The star chart: a row per sector, a disc per planet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.core.kit import Choice, Group, Message, Sheet, Text, capital, joined
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.plans import Destination
from companion.games.gaia.base.state import GaiaState


class Mark(NamedTuple):
    """What a module shows on a planet."""

    words: Text = ""
    # A seat for each marker at its corner.
    seats: Sequence[int] = ()
    # The owner and building to show, if the log has none.
    presumed: tuple[int, str] | None = None


@dataclass(slots=True)
class Disc:
    planet: Planet
    type_name: Text
    owner: int | None
    building: str
    guest: int | None
    markers: list[int]
    choice: Choice


def disc_of(state: GaiaState, planet: Planet) -> Disc:
    marks, owner = slots.PLANET_MARKS.gather(state.rules, state, planet.id), state.owner(planet.id)
    guest = next((seat for seat, player in enumerate(state.players) if planet.id in player.shared), None)
    if owner is None:
        owner, building = next((mark.presumed for mark in marks if mark.presumed), (None, ""))
    else:
        building = state.players[owner].structures[planet.id]
    facts: list[Text] = [planet.name]
    if owner is not None:
        facts.append(Message("{structure} of {name}", structure=STRUCTURES[building].name, name=state.name(owner)))
    if guest is not None:
        facts.append(Message("shared by {name}", name=state.name(guest)))
    label = joined("commas", *facts, *(mark.words for mark in marks))
    markers = [seat for mark in marks for seat in mark.seats]
    return Disc(planet, state.rules.type_names[planet.printed], owner, building, guest, markers, Choice(label))


def discs_by_sector(state: GaiaState) -> dict[str, list[Disc]]:
    rows: dict[str, list[Disc]] = {}
    for disc in (disc_of(state, planet) for planet in state.setup.planets.values()):
        if not disc.planet.lost or (disc.owner, disc.guest) != (None, None):
            rows.setdefault(disc.planet.sector, []).append(disc)
    return rows


def pick_planet(
    state: GaiaState,
    seat: int,
    title: Text,
    tap_on: Callable[[Planet], Destination],
    *,
    note: Text = "",
    if_none: Text = "",
    groups: Sequence[Group] = (),
    tabs: Sequence[Choice] = (),
    takes_range: bool = False,
) -> Sheet:
    """On the star chart, a picker keeps every planet in its place, but drops the sectors that have nothing to pick."""
    rows, choices = discs_by_sector(state), {}
    for disc in (disc for discs in rows.values() for disc in discs):
        disc.choice.to = tap_on(disc.planet)
        if disc.choice.to:
            choices[disc.planet.id] = disc.choice
    rows = {sector: discs for sector, discs in rows.items() if any(disc.choice.to for disc in discs)}
    drawn = slots.PLANET_PICKER.first(state.rules, state, seat, choices, takes_range)
    drawn = drawn or Sheet("", template="chart", data=rows)
    return replace(drawn, title=title, groups=groups, note=(note if choices else if_none) or drawn.note, tabs=tabs)


def lost_planet_choices(state: GaiaState, tap_on: Callable[[Planet], Destination]) -> Group:
    places = (planet for planet in state.setup.planets.values() if planet.lost)
    choices = [Choice(capital(lost.place), tap_on(lost), icon="planet-lost", tone="lost") for lost in places]
    return Group(Message("Where is the Lost Planet?"), choices, "grid")
