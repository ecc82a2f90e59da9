"""The map as the play screen, and the charges that it offers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from companion.core.kit import Cause, Choice, Message, Prompt, Region, Screen, Viewer, capital, entry, link, of_kind
from companion.games.gaia.base.entries import Charge
from companion.games.gaia.base.rules.power import brings_token, charge_cost
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.overview import LaidOut
from companion.games.gaia.base.view.power import charging, pictured_answers
from companion.games.gaia.base.view.prompts import prompts
from companion.games.gaia.base.view.screen import awaited, button, compose, dock, playing_seat
from companion.games.gaia.board.galaxy import Galaxy
from companion.games.gaia.board.hexes import Hex
from companion.games.gaia.ruleset import Ruleset
from companion.games.gaia.starmap import slots as map_slots
from companion.games.gaia.starmap.drawing import Point, Sky, centre, sky
from companion.games.gaia.starmap.lights import OPEN, lights, lit_region, prompt_spot
from companion.games.gaia.starmap.offers import charges, station_is_open
from companion.games.gaia.starmap.pieces import Target, new_worlds, pieces_of, targets
from companion.games.gaia.starmap.state import OfferedCharge, galaxy_of, hex_of, map_of

_STATION = button(Message("Station"), "station")
_TOOLS = Region("starmap/tools")
_NAMES_A_ROW = 3


class MapFrame(NamedTuple):
    sky: Sky
    seats: int
    playing: bool


class AsLaid(NamedTuple):
    sky: Sky
    # Each sector with its centre, and by how many sixths it is turned.
    tiles: list[tuple[str, Point, int]]


def as_laid(state: GaiaState) -> LaidOut:
    tiles = [(one.sector, centre(one.at), one.turn) for one in galaxy_of(state).laid]
    return LaidOut(picture=Region("starmap/laid", AsLaid(sky(galaxy_of(state)), tiles)))


def in_brief(state: GaiaState, choices: Sequence[Choice]) -> Sequence[Choice]:
    """A prompt's planets by their sectors and icons, if their names would push the map out of view."""
    if len(choices) <= _NAMES_A_ROW:
        return choices
    planets = (state.rules.planets[choice.entries[0]["planet"]] for choice in choices)
    return [
        replace(one, label=capital(at.place), detail=state.rules.type_names[at.printed])
        for one, at in zip(choices, planets, strict=True)
    ]


def _charge_choices(state: GaiaState, offered: OfferedCharge, token_first: bool = False) -> list[Choice]:
    choices: list[Choice] = []
    for charge in of_kind(Charge, charges(state, offered, token_first)):
        why = Message("token first") if token_first else Message("if bowls fill") if choices else ""
        power = charge.move.power
        choices.append(replace(charging(power, charge_cost(power), charge.to, why), primary=not why))
    return choices


def free_charge(state: GaiaState, seat: int) -> Message:
    token = brings_token(state.players[seat])
    return Message("Charge 1 and take a token, for free") if token else Message("Charge 1, for free")


def _charge_prompts(state: GaiaState, seat: int, in_view: bool) -> Iterator[Prompt]:
    board, token = map_of(state), brings_token(state.players[seat])
    # The app's own player goes on after this one's pass. It lists their free charges, and waits for other answers.
    waited_for = state.setup.alone and seat in state.passed
    for offer in reversed(board.players[seat].offers):
        standing = state.players[offer.builder].structures.get(offer.planet)
        name, planet = state.name(offer.builder), state.rules.planets[offer.planet].name
        built = (
            Message("{name} built on {planet}", name=name, planet=planet)
            if standing in (None, "mine")
            else Message("{name} upgraded {planet}", name=name, planet=planet)
        )
        cause, spot = Cause(offer.builder, standing or "mine"), prompt_spot(state, offer.planet, offer.builder, False)
        key = f"charge.{seat}.{offer.planet}.{standing}"
        if offer.power == 1 and not state.setup.options.track_bowls:
            if offer.planet == board.built_last and in_view and not waited_for:
                yield Prompt(
                    free_charge(state, seat),
                    (),
                    seat,
                    Message("{text}.", text=built),
                    key=key,
                    cause=cause,
                    spot=spot,
                )
        elif choices := _charge_choices(state, offer):
            first = _charge_choices(state, offer, token_first=True) if token and state.setup.options.track_bowls else []
            choices += first
            if waited_for:  # so declining has to be an entry
                key, choices = f"{key}.awaited", [*choices, Choice(Message("Decline"), entry("decline", seat))]
            picture = pictured_answers(state, seat, choices, can_decline=not waited_for)
            yield Prompt(built, choices, seat, key=key, cause=cause, picture=picture, spot=spot)


@lru_cache(maxsize=64)
def _planet_targets(rules: Ruleset, galaxy: Galaxy, lost: tuple[Hex, str] | None) -> list[Target]:
    planets = galaxy.planet_at | dict([lost] if lost else [])
    choices = {at: Choice(rules.planets[planet].name, link("planet", planet=planet)) for at, planet in planets.items()}
    return targets(
        choices
        | {at: Choice(one.tile.name, link(one.tile.landmark, at=one.id)) for at, one in galaxy.landmarks.items()}
    )


def _starts(state: GaiaState, waiting: list[Prompt]) -> dict[str, Choice]:
    choices = (choice for prompt in (waiting if not state.round else ()) for choice in prompt.choices)
    return {sent["planet"]: choice for choice in choices for sent in choice.entries if sent["kind"] == "start"}


def _targets(state: GaiaState, starts: dict[str, Choice]) -> list[Target]:
    """While starting mines are placed, a tap places one."""
    if starts:
        return targets({at: choice for planet, choice in starts.items() if (at := hex_of(state, planet))})
    lost_hex = map_of(state).lost_hex
    return _planet_targets(
        state.rules, galaxy_of(state), (lost_hex, lost) if lost_hex and (lost := state.lost_planet) else None
    )


def _patience(state: GaiaState, prompt: Prompt, viewer: Viewer) -> int:
    """Only the first prompt is sure of room under the map, so it is the one that the game waits for."""
    # Buying a tile settles the order of the income, so it stays behind that.
    if prompt.key.startswith(("income.", "buy.", "gap.", "skipped.")):
        return 2
    if prompt.key.startswith("charge.") and len(state.passed) == len(state.players):
        return 0  # starting the next round would end it
    # In play, a player's own charge is not to hide behind what they could log for someone else.
    pressing = (viewer.seat,) if state.round else viewer.answers_for
    return int(prompt.key.startswith(("charge.", "layout")) or prompt.seat not in (None, *pressing))


def _map_regions(state: GaiaState, seat: int | None, starts: dict[str, Choice]) -> dict[str, Region]:
    built, everyone = map_of(state).built_last, pieces_of(state)
    latest = hex_of(state, built) if built and not state.finished else None
    regions = {
        "map": Region("starmap/map", MapFrame(sky(galaxy_of(state)), len(everyone), seat is not None)),
        "worlds": Region("starmap/worlds", new_worlds(state)),
        "bonds": Region("starmap/bonds", [own.federations for own in everyone]),
        "latest-build": Region("starmap/latest", latest and centre(latest)),
        **{f"pieces-{own.seat}": Region("starmap/pieces", own.large) for own in everyone},
        "small-pieces": Region("starmap/small_pieces", [own.small for own in everyone]),
    }
    if seat is not None:
        lit = dict.fromkeys(starts, OPEN) or lights(state, seat, to_move=seat in awaited(state))
        regions |= {"lit": lit_region(state, lit), "targets": Region("starmap/targets", _targets(state, starts))}
    return regions


def _in_order(state: GaiaState, viewer: Viewer, waiting: list[Prompt]) -> list[Prompt]:
    waiting = sorted(waiting, key=lambda prompt: _patience(state, prompt, viewer))
    place = next(
        (n for n, prompt in enumerate(waiting) if prompt.key.startswith(("income.", "buy.")) or not state.round),
        len(waiting),
    )
    return [*waiting[:place], *map_slots.PLACINGS.gather(state.rules, state, viewer), *waiting[place:]]


def _for_the_map(state: GaiaState, prompt: Prompt) -> Prompt:
    """An answer to a move points at its planet, and planets to pick from are named in brief."""
    if prompt.cause and (planet := prompt.choices[0].entries[-1].get("planet")):
        return replace(prompt, spot=prompt_spot(state, planet, prompt.cause.seat, close=True))
    picks_a_planet = not state.round and all(choice.icon.startswith("planet-") for choice in prompt.choices)
    return replace(prompt, choices=in_brief(state, prompt.choices)) if picks_a_planet else prompt


def screen(state: GaiaState, viewer: Viewer) -> Screen | None:
    if not state.setup.logs_everything:
        return None  # the map would lack most of what stands on it
    seat = playing_seat(state, viewer)
    waiting = prompts(state, viewer, open_follow_ups=seat is not None)
    regions = _map_regions(state, seat, _starts(state, waiting)) if viewer.sees_board else {}
    to_charge = (prompt for one in viewer.answers_for for prompt in _charge_prompts(state, one, one == viewer.seat))
    if seat is not None:
        waiting = _in_order(state, viewer, [*to_charge, *(_for_the_map(state, prompt) for prompt in waiting)])
    elif state.counting and not state.finished:
        waiting = [*to_charge, *waiting]
    station = [_STATION] if seat is not None and state.round and station_is_open(state, seat) else []
    return compose(
        state, viewer, prompts=waiting, dock=dock(state, *station), regions=regions, fills=True, tools=_TOOLS
    )
