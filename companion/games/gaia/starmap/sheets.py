"""Sheets on which something is picked on the map."""

from collections.abc import Callable, Iterable
from typing import cast

from companion.core.entry import entry
from companion.core.messages import Message, Text, capital
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Form, Group, Sheet, link
from companion.core.state import Outcome
from companion.games.gaia.base.components.effects import TRACK_TOKEN, Gain
from companion.games.gaia.base.components.phrases import in_satellites
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.final import is_logged
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view import actions
from companion.games.gaia.base.view.faces import Shelf, pictured
from companion.games.gaia.base.view.offers import accepted, fitting
from companion.games.gaia.board.hexes import Hex, clusters, written
from companion.games.gaia.starmap import federations
from companion.games.gaia.starmap.drawing import centre
from companion.games.gaia.starmap.pieces import Picture, focus, picker
from companion.games.gaia.starmap.planets import planet
from companion.games.gaia.starmap.state import galaxy_of, hex_of, map_of, planet_at, power_values, qic_to_reach, sites

_MOST_QIC_SHOWN = 3


def hex_name(state: GaiaState, at: Hex) -> Text:
    if found := planet_at(state, at):
        return state.rules.planets[found].name
    return Message(
        "{place}, hex {hex}", place=state.rules.sectors[galaxy_of(state).tile_at[at].sector][0].place, hex=written(at)
    )


def _in_empty_space(state: GaiaState, seat: int, title: Text, make: Callable[[Hex], Json]) -> Sheet:
    qic = {at: qic_to_reach(state, seat, at) for at in galaxy_of(state).space if not planet_at(state, at)}
    choices = {
        at: Choice(hex_name(state, at), sent, Gain(qic=cost).words)
        for at, cost in qic.items()
        if cost <= _MOST_QIC_SHOWN and (sent := accepted(state, make(at)))
    }
    rings = {at: "far" if qic[at] else "near" for at in choices}
    near = {at for at in choices if qic[at] <= 1}
    return Sheet(
        title,
        note=Message("Dotted hexes take QIC for range."),
        template="starmap/picker",
        data=picker(state, choices, rings, near),
    )


def station(state: GaiaState, ask: Ask) -> Sheet:
    return _in_empty_space(
        state, ask.seat, Message("Place a space station"), lambda at: entry("space-station", ask.seat, hex=list(at))
    )


def _choices_by_hex(state: GaiaState, chart: Sheet) -> dict[Hex, Choice]:
    discs = (disc for row in cast(Json, chart.data)["rows"].values() for disc in row if disc.choice.to)
    return {at: disc.choice for disc in discs if (at := hex_of(state, disc.planet.id))}


def on_the_map(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    """Turns a picker that lists sectors into one on the map."""
    if sheet.template != "chart":
        return
    choices = _choices_by_hex(state, sheet)
    many = len(choices) > len(galaxy_of(state).hex_of) // 3
    rings = {
        at: "near" for at in choices if not many or (state.setup.logs_moves and not qic_to_reach(state, ask.seat, at))
    }
    sheet.template, sheet.data = (
        "starmap/picker",
        picker(state, choices, rings, set(galaxy_of(state).hex_of.values()) if many else None),
    )


def within_reach(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    """The same for a picker of places that take range. It frames those that one QIC reaches."""
    if sheet.template == "chart" and (choices := _choices_by_hex(state, sheet)):
        qic = {at: qic_to_reach(state, ask.seat, at) for at in choices}
        rings = {at: "far" if cost else "near" for at, cost in qic.items() if cost <= _MOST_QIC_SHOWN}
        near = {at for at, cost in qic.items() if cost <= max(1, min(qic.values()))}
        sheet.note = sheet.note or (Message("Dotted ones take QIC for range.") if any(qic.values()) else "")
        sheet.template, sheet.data = "starmap/picker", picker(state, choices, rings, near)


def _mine(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    if ask.params.get("how") == "lost" and not state.lost_planet:
        tiles = galaxy_of(state).tile_at
        lost = _in_empty_space(
            state,
            ask.seat,
            sheet.title,
            lambda at: entry("mine", ask.seat, planet=f"{tiles[at].sector}-lost", hex=list(at)),
        )
        sheet.groups, sheet.note, sheet.template, sheet.data = (), lost.note, lost.template, lost.data
    on_the_map(state, ask, sheet)


def _tokens(state: GaiaState, seat: int, names: Iterable[str]) -> Shelf:
    sent = {name: accepted(state, entry("federation", seat, token=name)) for name in names}
    return Shelf("", [pictured(state.rules, "tokens", name, to) for name, to in sent.items()], 6)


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
        by_count.groups = [
            *by_count.groups,
            Group("", [Choice(Message("Draw it instead"), link("federation", formed=1))]),
        ]
        return by_count
    found, values = federations.suggestions(state, seat), power_values(state, seat)
    loose = {at: value for at, value in values.items() if at not in own.federated}
    together = {at: sorted(cluster) for cluster in clusters(loose) for at in cluster}
    empty = (
        at for at in galaxy_of(state).space if not planet_at(state, at) and at not in values and at not in own.federated
    )
    data = {
        "picture": Picture(state),
        "focus": focus({*loose, *(at for hexes in found for at in hexes)} or set(values)),
        "suggestions": [
            (
                hexes,
                in_satellites(len(federations.new_satellites(state, seat, hexes))),
                federations.power_of(state, seat, hexes),
            )
            for hexes in found
        ],
        "members": [
            (at, centre(at), value, together[at], capital(_member_name(state, seat, at)))
            for at, value in sorted(loose.items())
        ],
        "spaces": [(at, centre(at)) for at in empty],
        "held": federations.power_of(state, seat, ()),
        "needed": federations.power_needed(state, seat),
        "seat": seat,
        "tokens": _tokens(state, seat, actions.tokens_in_reach(state, seat)),
        "form": Form({"hexes": [list(at) for hexes in found[:1] for at in hexes]}, {}, []),
    }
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


def _actions(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    for choice in (choice for group in sheet.groups for choice in group.choices):
        if [sent["kind"] for sent in choice.entries] == ["space-station"]:
            choice.to = link("station")


def _charge(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    """A charge that is changed still answers the same building."""
    if site := ask.maybe("planet", state.rules.planets):
        for sent in (sent for group in sheet.groups for choice in group.choices for sent in choice.entries):
            sent["planet"] = site


def _count(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    if sheet.form and map_of(state).players[ask.seat].all_drawn and is_logged(state, ask.seat):
        sheet.form.sections = {
            title: [field for field in fields if field.path != "counts.federated-structures"]
            for title, fields in sheet.form.sections.items()
        }


def _chart(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    """The map in words, for a screen reader too."""
    if not state.setup.logs_moves:
        return
    discs = (disc for row in cast(Json, sheet.data)["rows"].values() for disc in row)
    groups: dict[Text, list[Choice]] = {Message("Yours"): [], Message("In range"): [], Message("Further away"): []}
    for disc in discs:
        at = hex_of(state, disc.planet.id)
        where = 0 if ask.seat in (disc.owner, disc.guest) else 2 if at and qic_to_reach(state, ask.seat, at) else 1
        choice = Choice(
            disc.choice.label,
            link("planet", planet=disc.planet.id),
            icon=f"planet-{disc.planet.printed}",
            tone=disc.planet.printed,
        )
        list(groups.values())[where].append(choice)
    sheet.title, sheet.note, sheet.template, sheet.data = Message("The planets"), "", "", None
    sheet.groups = [Group(title, choices) for title, choices in groups.items()]


def _more(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    log = sheet.groups[0]
    by_hand = [
        Choice(Message("Charge"), link("charge"), Message("that was not offered"), "charge"),
        Choice(Message("±Points"), link("points"), Message("by hand"), "star"),
    ]
    log.choices = [*log.choices, *by_hand] if state.setup.logs_moves else log.choices


def station_is_open(state: GaiaState, seat: int) -> bool:
    return federations.extends(state, seat) and bool(fitting(state, entry("space-station", seat)))


SHEETS = {"planet": planet, "station": station, "federation": federation}
AMEND_SHEETS: dict[str, Callable[[GaiaState, Ask, Sheet], None]] = {
    **dict.fromkeys(("upgrade", "swap", "place", "deliver"), on_the_map),
    "granted": within_reach,
    "mine": _mine,
    "actions": _actions,
    "charge": _charge,
    "count": _count,
    "chart": _chart,
    "more": _more,
}
