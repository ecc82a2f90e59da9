"""Sheets on which something is picked on the map."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Form, Group, Json, Message, Offer, Outcome, Sheet, Text, capital, link
from companion.games.gaia.base.asking import to
from companion.games.gaia.base.components.effects import TRACK_TOKEN, Gain
from companion.games.gaia.base.components.phrases import in_satellites
from companion.games.gaia.base.components.prices import range_qic
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.final import is_logged
from companion.games.gaia.base.offers.actions import token_for, tokens_in_reach
from companion.games.gaia.base.plans import Plan, paying, planner
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view import actions, building, final_count
from companion.games.gaia.base.view.chart import disc_of, discs_by_sector
from companion.games.gaia.base.view.faces import Shelf, pictured
from companion.games.gaia.board.hexes import Hex, clusters, written
from companion.games.gaia.starmap import federations
from companion.games.gaia.starmap.drawing import Point, centre
from companion.games.gaia.starmap.offers import MOST_QIC, lost_planets, stations, tokens_left
from companion.games.gaia.starmap.pieces import MapPicture, as_drawn, focus, picker
from companion.games.gaia.starmap.planets import planet
from companion.games.gaia.starmap.state import (
    galaxy_of,
    hex_of,
    map_of,
    planet_at,
    power_values,
    qic_to_reach,
    sector_words,
    sites,
)

_MOST_SATELLITES = 25


def hex_name(state: GaiaState, at: Hex) -> Text:
    if found := planet_at(state, at):
        return state.rules.planets[found].name
    return Message("{place}, hex {hex}", place=sector_words(state, at), hex=written(at))


def _in_empty_space(state: GaiaState, title: Text, moves: Mapping[Hex, Offer]) -> Sheet:
    qic = {at: range_qic(move.price) for at, move in moves.items()}
    choices = {
        at: Choice(hex_name(state, at), paying(state, move), Gain(qic=qic[at]).words) for at, move in moves.items()
    }
    rings = {at: "far" if qic[at] else "near" for at in choices}
    near = {at for at in choices if qic[at] <= 1}
    return picker(state, title, choices, rings, near, Message("Dotted hexes take QIC for range."))


def station(state: GaiaState, ask: Ask) -> Sheet:
    return _in_empty_space(state, Message("Place a space station"), stations(state, ask.seat))


def pick_on_the_map(state: GaiaState, seat: int, by_planet: Mapping[str, Choice], takes_range: bool) -> Sheet | None:
    choices = {at: choice for planet, choice in by_planet.items() if (at := hex_of(state, planet))}
    grant = state.players[seat].grant("mine") or state.players[seat].grant("gaiaformer")
    qic = {at: qic_to_reach(state, seat, at, grant) for at in choices}
    if not takes_range:
        everywhere = set(galaxy_of(state).hex_of.values())
        many = len(choices) > len(everywhere) // 3
        rings = {at: "near" for at in choices if not many or (state.setup.logs_moves and not qic[at])}
        return picker(state, "", choices, rings, everywhere if many else set(), "")
    if not choices:
        return None
    rings = {at: "far" if cost else "near" for at, cost in qic.items() if cost <= MOST_QIC}
    framed = {at for at, cost in qic.items() if cost <= max(1, min(qic.values()))}
    note = Message("Dotted ones take QIC for range.") if any(qic.values()) else ""
    return picker(state, "", choices, rings, framed, note)


def mine(state: GaiaState, ask: Ask) -> Sheet:
    if ask.params.get("how") != "lost" or state.lost_planet:
        return building.mine(state, ask)
    return _in_empty_space(state, Message("The Lost Planet"), lost_planets(state, ask.seat))


class FederationEditor(NamedTuple):
    picture: MapPicture
    focus: str
    # The hexes, the satellites and the power value of each.
    suggestions: list[tuple[list[Hex], Text, int]]
    # What can be joined: where, its power value, the hexes that join with it, and its name.
    members: list[tuple[Hex, Point, int, list[Hex], Text]]
    empty: list[Hex]
    # The power value that an extended federation has already, and the one to reach.
    held: int
    needed: int
    seat: int
    tokens: Shelf
    # By number of satellites: the entries that pay for them, and those in words.
    payments: list[tuple[tuple[Json, ...], Text]]
    form: Form

    @property
    def spaces(self) -> list[tuple[Hex, Point]]:
        return [(at, centre(at)) for at in self.empty]


def _tokens(state: GaiaState, seat: int, names: Iterable[str]) -> Shelf:
    return Shelf("", [pictured(state.rules, "tokens", name, to(token_for(state, seat, name))) for name in names])


def _payments(state: GaiaState, seat: int) -> Iterator[tuple[tuple[Json, ...], Text]]:
    """From no satellite up to the first number that cannot be paid for. The token makes no difference."""
    tokens = tokens_left(state, seat) if state.setup.keeps_stocks else []
    planned: Callable[[Offer], Plan] = planner(state, seat)
    for satellites in range(_MOST_SATELLITES + 1) if tokens else ():
        if not (move := token_for(state, seat, tokens[0], {"satellites": satellites})):
            return
        if (whole := planned(move)).payment.missing:
            yield (), Message("The stock cannot pay for so many satellites.")
            return
        yield whole.payment.entries, capital(whole.payment.words)


def _verdict(state: GaiaState, seat: int, drawn: str) -> Sheet:
    """What the rules would warn of in a federation that is still being drawn."""
    by_name, doubts = {written(at): at for at in galaxy_of(state).tile_at}, Outcome()
    federations.check_shape(state, seat, tuple(by_name[name] for name in drawn.split() if name in by_name), doubts.warn)
    return Sheet(Message("Federation"), note=next(iter(doubts.warnings), ""))


def federation(state: GaiaState, ask: Ask) -> Sheet:
    seat, player, own = ask.seat, state.players[ask.seat], map_of(state).players[ask.seat]
    if TRACK_TOKEN in player.follow_ups + player.skipped and "formed" not in ask.params:
        formed = Group("", [Choice(Message("A new federation instead"), link("federation", formed=1))])
        return Sheet(
            Message("The token on Terraforming 5"),
            [formed],
            template="tiles",
            data=[_tokens(state, seat, state.rules.supply_tokens)],
        )
    if "drawn" in ask.params:
        return _verdict(state, seat, ask.params["drawn"])
    if "counted" in ask.params:
        by_count = actions.federation(state, ask)
        instead = Group("", [Choice(Message("Draw it instead"), link("federation", formed=1))])
        return replace(by_count, groups=[*by_count.groups, instead])
    found, values = federations.suggestions(state, seat), power_values(state, seat)
    loose = {at: value for at, value in values.items() if at not in own.federated}
    together = {at: sorted(cluster) for cluster in clusters(loose) for at in cluster}
    taken = {*values, *own.federated, map_of(state).lost_hex}
    data = FederationEditor(
        picture=MapPicture(state),
        focus=focus({*loose, *(at for hexes in found for at in hexes)} or set(values)),
        suggestions=[
            (
                hexes,
                in_satellites(len(federations.new_satellites(state, seat, hexes))),
                federations.power_of(state, seat, hexes),
            )
            for hexes in found
        ],
        members=[
            (at, centre(at), value, together[at], capital(_member_name(state, seat, at)))
            for at, value in sorted(loose.items())
        ],
        empty=[at for at in galaxy_of(state).space if at not in taken],
        held=federations.power_of(state, seat, ()),
        needed=federations.power_needed(state, seat),
        seat=seat,
        tokens=_tokens(state, seat, tokens_in_reach(state, seat)),
        payments=list(_payments(state, seat)),
        form=Form({"hexes": [list(at) for hexes in found[:1] for at in hexes]}, {}, []),
    )
    note = (
        ""
        if found
        else Message("The log shows no federation that could be formed. Tap its hexes to draw one all the same.")
    )
    counted = Group(
        "",
        [
            Choice(
                Message("Only count the satellites"),
                link("federation", counted=1, formed=1),
                Message("without drawing it"),
            )
        ],
    )
    return Sheet(Message("Federation"), [counted], note, template="starmap/federation", data=data)


def _member_name(state: GaiaState, seat: int, at: Hex) -> Text:
    if not (site := sites(state, seat).get(at)):
        return Message("space station in {place}", place=hex_name(state, at))
    return Message(
        "{structure} on {place}",
        structure=STRUCTURES[state.players[seat].structures[site]].name,
        place=hex_name(state, at),
    )


def count(state: GaiaState, ask: Ask) -> Sheet:
    drawn = map_of(state).players[ask.seat].all_drawn and is_logged(state, ask.seat)
    return final_count.count(state, ask, without=["federated-structures"] if drawn else [])


def planet_list(state: GaiaState, ask: Ask) -> Sheet:
    """The map in words, for a screen reader too."""
    own: list[Choice] = []
    near: list[Choice] = []
    far: list[Choice] = []
    for disc in (disc for row in discs_by_sector(state).values() for disc in row):
        at, drawn = hex_of(state, disc.planet.id), as_drawn(state, disc.planet)
        listed = (
            own if ask.seat in (disc.owner, disc.guest) else far if at and qic_to_reach(state, ask.seat, at) else near
        )
        to = link("planet", planet=disc.planet.id)
        listed.append(
            Choice(disc_of(state, drawn).choice.label, to, icon=f"planet-{drawn.printed}", tone=drawn.printed)
        )
    groups = [Group(Message("Yours"), own), Group(Message("In range"), near), Group(Message("Further away"), far)]
    return Sheet(Message("The planets"), groups)


def by_hand(state: GaiaState, seat: int) -> Iterator[Choice]:
    if state.setup.logs_moves:
        yield Choice(Message("Planets"), link("chart"), icon="mine")
        yield Choice(Message("Charge"), link("charge"), icon="charge")


SHEETS = {
    "planet": planet,
    "station": station,
    # In place of the base game's.
    "mine": mine,
    "federation": federation,
    "count": count,
    "chart": planet_list,
}
