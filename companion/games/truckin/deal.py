"""Dealing the author's galaxy."""

from collections.abc import Sequence
from random import Random

from companion.core.refusal import Json

PLANET_NAMES = ("Altair", "Bellara", "Cygnus", "Draco", "Electra", "Fornax", "Gemma", "Hydra", "Izar")
AUTHORS_ROUTES = tuple((a, (a + step) % len(PLANET_NAMES)) for a in range(len(PLANET_NAMES)) for step in (2, 5))
SHORTEST, LONGEST = 2, 5
CARGO_A_PLANET = 6
DEMAND_CHIPS = 40
USUAL_COLOURS = 3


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


def from_first_player(rng: Random, names: Sequence[str]) -> list[str]:
    """The same seating, from a random first player: seat 0 holds the First Fleet marker."""
    first = rng.randrange(len(names))
    return [*names[first:], *names[:first]]
