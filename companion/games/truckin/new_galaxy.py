"""Dealing the author's galaxy."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from companion.core.refusal import Json
from companion.games.truckin.cards import deck_without
from companion.games.truckin.components import DEALT_CARDS, DEMAND_CHIPS

PLANET_NAMES = ("Altair", "Bellara", "Cygnus", "Draco", "Electra", "Fornax", "Gemma", "Hydra", "Izar")
AUTHORS_ROUTES = tuple((a, (a + step) % len(PLANET_NAMES)) for a in range(len(PLANET_NAMES)) for step in (2, 5))
SHORTEST, LONGEST = 2, 5
CARGO_A_PLANET = 6
USUAL_COLOURS = 3
# By the number of players, the options for about 50 minutes. `python -m bench.short_game` measures them.
SHORT_GAMES = {players: {"draws": 4, "rounds": rounds} for players, rounds in ((2, 24), (3, 15), (4, 12), (5, 10))}


def deal(rng: Random, names: Sequence[str], colours: Sequence[str]) -> Json:
    """A setup with the players in the order given."""
    cargo = [rng.choices(colours, k=CARGO_A_PLANET) for _ in PLANET_NAMES]
    homes = rng.sample(range(len(PLANET_NAMES)), len(names))
    return {
        "players": [{"name": name, "home": home} for name, home in zip(names, homes, strict=True)],
        "colours": list(colours),
        "planets": [
            {"name": name, "cargo": {colour: drawn.count(colour) for colour in colours}}
            for name, drawn in zip(PLANET_NAMES, cargo, strict=True)
        ],
        "routes": [{"a": a, "b": b, "length": rng.randint(SHORTEST, LONGEST)} for a, b in AUTHORS_ROUTES],
        "demand_chips": DEMAND_CHIPS,
    }


def could_be_dealt(board: Json) -> bool:
    """The oldest stored tables do not say whether their galaxy is their own."""
    planets, routes = board["planets"], board["routes"]
    return (
        tuple(planet["name"] for planet in planets) == PLANET_NAMES
        and tuple((route["a"], route["b"]) for route in routes) == AUTHORS_ROUTES
        and all(sum(planet["cargo"].values()) == CARGO_A_PLANET for planet in planets)
        and all(SHORTEST <= route["length"] <= LONGEST for route in routes)
    )


def with_hands(rng: Random, players: Sequence[Json]) -> list[Json]:
    """Deals to those who have no hand yet."""
    deck = sorted(deck_without(player.get("hand", {}) for player in players).elements())
    rng.shuffle(deck)
    hands = (dict(Counter(deck[start : start + DEALT_CARDS])) for start in range(0, len(deck), DEALT_CARDS))
    return [player if "hand" in player else player | {"hand": next(hands, {})} for player in players]


def from_first_player(rng: Random, names: Sequence[str]) -> list[str]:
    """The same seating, from a random first player: seat 0 holds the First Fleet marker."""
    first = rng.randrange(len(names))
    return [*names[first:], *names[:first]]
