"""How the Automa chooses: among planets by tie-breakers, and along a row by counting. Each choice gives its reasons."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from companion.core.kit import Message, Text
from companion.games.gaia.automa.components import AUTOMA, LEFT, PLAYER, STEPS, Card
from companion.games.gaia.automa.state import Deed, Reason
from companion.games.gaia.base.components.planets import terraforming_steps
from companion.games.gaia.base.counts import planet_types
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.galaxy import PRINTED
from companion.games.gaia.board.hexes import Hex, distance
from companion.games.gaia.lost_fleet.components.space import DEEP_SPACE
from companion.games.gaia.starmap.state import galaxy_of, sites

T = TypeVar("T")


class TieBreaker(NamedTuple):
    words: Text
    # The planets with the lowest rank stay in. So one that no planet meets changes nothing.
    rank: Callable[[str], int | tuple[int, int]]


class Chosen(NamedTuple):
    planet: str
    at: Hex
    reasons: tuple[Reason, ...]
    passed_over: tuple[Hex, ...]

    def deed(self, icon: str, text: Text, remark: Text = "") -> Deed:
        return Deed(icon, text, self.reasons, remark, self.at, self.passed_over)


def choose(state: GaiaState, valid: Collection[str], why: Text, card: Card, *tie_breakers: TieBreaker) -> Chosen:
    """Each tie-breaker applies to what the one before has left, and the card's reading comes last."""
    left, reasons, hex_of = sorted(valid), [Reason(why, len(valid))], galaxy_of(state).hex_of
    for words, rank in (*tie_breakers, _reading(state, card)):
        best = min(map(rank, left))
        if len(still_in := [planet for planet in left if rank(planet) == best]) < len(left):
            reasons.append(Reason(words, len(still_in)))
        left = still_in
    [planet] = left
    return Chosen(planet, hex_of[planet], tuple(reasons), tuple(hex_of[one] for one in sorted(valid) if one != planet))


def count_along(valid: Sequence[T], card: Card) -> tuple[T, Reason]:
    """Past the last, the count begins again at the same end."""
    index, given = (card.steps - 1) % len(valid), {"place": card.steps, "count": len(valid)}
    if card.side == LEFT:
        return valid[index], Reason(Message("The card counts {place} from the left, among {count}", **given))
    return valid[-1 - index], Reason(Message("The card counts {place} from the right, among {count}", **given))


def empty_planets(state: GaiaState) -> set[str]:
    return galaxy_of(state).hex_of.keys() - state.occupied


def _reading(state: GaiaState, card: Card) -> TieBreaker:
    """The hexes lie in level rows, each with one q + r, and are read like lines of text."""
    sign = 1 if card.reading == "forwards" else -1

    def place(planet: str) -> tuple[int, int]:
        q, r = galaxy_of(state).hex_of[planet]
        return sign * (q + r), sign * q

    words = Message("First, reading the map forwards") if sign > 0 else Message("First, reading the map backwards")
    return TieBreaker(words, place)


def _near(state: GaiaState, words: Text, places: Iterable[Hex]) -> TieBreaker:
    hex_of, wanted = galaxy_of(state).hex_of, list(places)
    return TieBreaker(words, lambda planet: min((distance(hex_of[planet], at) for at in wanted), default=0))


def near_the_middle(state: GaiaState) -> TieBreaker:
    centres = [tile.at for tile in galaxy_of(state).laid]
    spread = {at: sum(distance(at, other) for other in centres) for at in centres}
    middles = [at for at in centres if spread[at] == min(spread.values())]
    return _near(state, Message("Nearest to the middle of the map"), middles)


def near_the_player(state: GaiaState) -> TieBreaker:
    owned = (at for at, planet in sites(state, PLAYER).items() if planet not in state.players[PLAYER].shared)
    return _near(state, Message("Nearest to one of your planets"), owned)


def transdim(state: GaiaState) -> TieBreaker:
    return TieBreaker(Message("Transdim"), lambda planet: state.rules.planets[planet].printed != "transdim")


def fewest_steps(state: GaiaState) -> TieBreaker:
    def steps(name: str) -> int:
        planet = state.rules.planets[name]
        return STEPS.get(planet.printed) or terraforming_steps(state.players[AUTOMA].faction.home, planet)

    return TieBreaker(Message("The fewest terraforming steps"), steps)


def for_the_final_tile(state: GaiaState, card: Card) -> Iterator[TieBreaker]:
    """What the tile that the support card shows prefers for a mine. Most prefer nothing."""
    automa, planets, hex_of = state.players[AUTOMA], state.rules.planets, galaxy_of(state).hex_of
    sectors, types = {planets[name].sector for name in automa.structures}, planet_types(automa)
    match None if card.final_tile is None else state.setup.final_tiles[card.final_tile]:
        case "sectors":
            new = PRINTED.keys() - sectors
            yield TieBreaker(Message("For the final tile: a new sector"), lambda name: planets[name].sector not in new)
        case "planet-types":
            yield TieBreaker(Message("For the final tile: a new type"), lambda name: planets[name].type in types)
        case "gaia-planets":
            yield TieBreaker(Message("For the final tile: Gaia or transdim"), lambda name: planets[name].type != "gaia")
        case "asteroids":
            asteroids = (hex_of[name] for name in empty_planets(state) if planets[name].type == "asteroid")
            yield _near(state, Message("For the final tile: nearest to an empty asteroid"), asteroids)
        case "deep-space":
            new = DEEP_SPACE.keys() - sectors
            deep = (hex_of[name] for name in empty_planets(state) if planets[name].sector in new)
            yield _near(state, Message("For the final tile: nearest to new deep space"), deep)


def for_the_distance(state: GaiaState, to: str, old: str) -> Iterator[TieBreaker]:
    """With that final tile, what may later become an academy is built far from the institute."""
    built = {state.players[AUTOMA].structures[planet]: at for at, planet in sites(state, AUTOMA).items()}
    leads_to_an_academy = to == "lab" or (old == "mine" and "knowledge-academy" not in built)
    if "distance" in state.setup.final_tiles and "institute" in built and leads_to_an_academy:
        yield TieBreaker(
            Message("For the final tile: farthest from its institute"),
            lambda planet: -distance(galaxy_of(state).hex_of[planet], built["institute"]),
        )
