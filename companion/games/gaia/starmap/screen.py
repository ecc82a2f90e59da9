"""The map as the play screen, and the charges that it offers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import cast

from companion.core.entry import entry
from companion.core.messages import Message, Text
from companion.core.refusal import Json
from companion.core.screen import Choice, Group, Link, Prompt, Region, Screen, Viewer, link
from companion.games.gaia.base.rules.power import brings_token, charge_cost
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.now import now_region
from companion.games.gaia.base.view.offers import largest_charge
from companion.games.gaia.base.view.power import charging
from companion.games.gaia.base.view.screen import ACTIONS, FEDERATE, MORE, PASS, POINTS, RESEARCH, button
from companion.games.gaia.board.galaxy import Galaxy
from companion.games.gaia.board.hexes import Hex, within
from companion.games.gaia.ruleset import Ruleset
from companion.games.gaia.starmap.drawing import centre, edges, sky
from companion.games.gaia.starmap.pieces import Target, focus, new_worlds, pieces_of, targets
from companion.games.gaia.starmap.sheets import station_is_open
from companion.games.gaia.starmap.state import NEIGHBOURHOOD, Offer, galaxy_of, hex_of, map_of, sites

_DOCK = (RESEARCH, FEDERATE, ACTIONS, PASS, MORE)
# Where those buttons of the usual dock lead that need not move under the map.
_HAVE_A_PLACE = [choice.to for choice in (*_DOCK, POINTS)]
_STATION = button(Message("Station"), "station")
_NAMES_A_ROW = 3


def in_brief(state: GaiaState, choices: Sequence[Choice]) -> Sequence[Choice]:
    """A prompt's planets by their sectors and icons, if their names would push the map out of view."""
    if len(choices) <= _NAMES_A_ROW:
        return choices
    planets = (state.rules.planets[choice.entries[0]["planet"]] for choice in choices)
    return [
        replace(one, label=at.sector, detail=state.rules.type_names[at.printed])
        for one, at in zip(choices, planets, strict=True)
    ]


def _charge_choices(state: GaiaState, seat: int, offer: Offer, token_first: bool = False) -> list[Choice]:
    def taking(power: int) -> Json:
        return entry("charge", seat, power=power, planet=offer.planet, token_first=token_first or None)

    def choice(power: int, why: Text) -> Choice:
        return replace(charging(power, charge_cost(power), taking(power), why), primary=not why)

    most = largest_charge(state, offer.power, taking)
    if state.setup.options.track_bowls:
        return (
            [choice(most, Message("token first") if token_first else "")]
            if most or brings_token(state.players[seat])
            else []
        )
    return [choice(power, "" if power == most else Message("if bowls fill")) for power in range(most, 0, -1)]


def _charge_prompts(state: GaiaState, seat: int, in_view: bool) -> Iterator[Prompt]:
    board, token = map_of(state), brings_token(state.players[seat])
    for offer in reversed(board.players[seat].offers):
        standing = state.players[offer.builder].structures.get(offer.planet)
        name, planet = state.name(offer.builder), state.rules.planets[offer.planet].name
        built = (
            Message("{name} built on {planet}", name=name, planet=planet)
            if standing in (None, "mine")
            else Message("{name} upgraded {planet}", name=name, planet=planet)
        )
        key = f"charge.{seat}.{offer.planet}.{standing}"
        if offer.power == 1 and not state.setup.options.track_bowls:
            if offer.planet == board.built_last and in_view:
                yield Prompt(
                    Message("Charge 1 and take a token, for free") if token else Message("Charge 1, for free"),
                    (),
                    seat,
                    Message("{text}.", text=built),
                    key=key,
                )
        elif choices := _charge_choices(state, seat, offer):
            first = (
                _charge_choices(state, seat, offer, token_first=True)
                if token and state.setup.options.track_bowls
                else []
            )
            yield Prompt(built, choices + first, seat, key=key)


@lru_cache(maxsize=64)
def _planet_targets(rules: Ruleset, galaxy: Galaxy, lost: tuple[Hex, str] | None) -> list[Target]:
    planets = galaxy.planet_at | dict([lost] if lost else [])
    choices = {at: Choice(rules.planets[planet].name, link("planet", planet=planet)) for at, planet in planets.items()}
    return targets(
        choices
        | {at: Choice(one.tile.name, link(one.tile.landmark, at=one.id)) for at, one in galaxy.landmarks.items()}
    )


def _targets(state: GaiaState, screen: Screen) -> list[Target]:
    """While starting mines are placed, a tap places one."""
    starts = {
        at: choice
        for prompt in (screen.prompts if not state.round else ())
        for choice in prompt.choices
        for sent in choice.entries
        if sent["kind"] == "start" and (at := hex_of(state, sent["planet"]))
    }
    if starts:
        return targets(starts, dict.fromkeys(starts, "near"))
    lost_hex = map_of(state).lost_hex
    return _planet_targets(
        state.rules, galaxy_of(state), (lost_hex, lost) if lost_hex and (lost := state.lost_planet) else None
    )


@lru_cache(maxsize=256)
def _reach(galaxy: Galaxy, bases: frozenset[Hex], most: int) -> Json:
    """The line round all that is in range, and what the map should frame."""
    hexes = galaxy.tile_at.keys() & set[Hex]().union(*(within(base, most) for base in bases))
    near = galaxy.planet_at.keys() & set[Hex]().union(*(within(base, NEIGHBOURHOOD) for base in bases))
    return {"line": edges(hexes), "focus": focus(near | bases)}


def _patience(prompt: Prompt, viewer: Viewer) -> int:
    """Only the first prompt has room above the map, so it is the one that the game waits for."""
    if prompt.checklist or prompt.key.startswith(("gap.", "skipped.")):
        return 2
    return int(prompt.key.startswith(("charge.", "layout")) or prompt.seat not in (None, *viewer.answers_for))


def _map_regions(state: GaiaState, playing: bool) -> dict[str, Region]:
    built, everyone = map_of(state).built_last, pieces_of(state)
    latest = hex_of(state, built) if built and not state.finished else None
    return {
        "map": Region("starmap/map", {"sky": sky(galaxy_of(state)), "seats": len(everyone), "playing": playing}),
        "worlds": Region("starmap/worlds", new_worlds(state)),
        "bonds": Region("starmap/bonds", [own.federations for own in everyone]),
        "latest-build": Region("starmap/latest", latest and centre(latest)),
        **{f"pieces-{own.seat}": Region("starmap/pieces", own.large) for own in everyone},
        "small-pieces": Region("starmap/small_pieces", [own.small for own in everyone]),
    }


def amend_screen(state: GaiaState, viewer: Viewer, screen: Screen) -> None:
    if not state.setup.logs_moves:
        return  # it would lack most of what stands on it
    board, seat, galaxy = cast(Json, screen.board), viewer.seat, galaxy_of(state)
    playing = seat is not None and not (state.counting or state.finished)
    screen.regions = {**screen.regions, **viewer.shared((_map_regions, playing), lambda: _map_regions(state, playing))}
    screen.layout = "map"
    charges = (prompt for other in viewer.answers_for for prompt in _charge_prompts(state, other, other == seat))
    if state.counting and not state.finished:
        screen.prompts = [*charges, *screen.prompts]
    if seat is None or not playing:
        return
    bases = frozenset((*sites(state, seat), *map_of(state).players[seat].stations)) if state.round else frozenset()
    own = {
        "reach": Region(
            "starmap/reach",
            _reach(galaxy, bases, state.players[seat].range) | {"tone": state.setup.tone(seat)},
        ),
        "targets": Region("starmap/targets", _targets(state, screen)),
    }
    if state.round:
        own["now"] = now_region(state, viewer, seat, board)
        cast(Json, screen.regions["player"].data)["income"] = ""  # it stands above the map
        on_the_map = [choice for choice in screen.dock if choice.to not in _HAVE_A_PLACE]
        screen.moves = [Group("", [*on_the_map, POINTS], "row")]
        screen.dock = [*_DOCK[:2], _STATION, *_DOCK[2:]] if station_is_open(state, seat) else _DOCK
    screen.regions = {**screen.regions, **own}
    for prompt in screen.prompts if not state.round else ():
        if all(choice.icon.startswith("planet-") for choice in prompt.choices):
            prompt.choices = in_brief(state, prompt.choices)
    follow_ups = [prompt for prompt in screen.prompts if prompt.key.startswith("offer.")]
    if follow_ups and isinstance(opens := follow_ups[0].choices[0].to, Link):
        follow_ups[0].opens = opens
    screen.prompts = sorted([*charges, *screen.prompts], key=lambda prompt: _patience(prompt, viewer))
