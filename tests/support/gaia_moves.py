"""Gaia Project in few words. Ann, in seat 0, makes every move unless another seat is given."""

from companion.core.entry import entry
from companion.core.screen import Viewer
from tests.support.outcomes import player
from tests.support.records import ROUND_TILES, gaia, replay_of

ANN, BO, CY = range(3)
ROUND_1 = entry("round", number=1)


def table(*entries, ann="firaks", others=None, tile=None, **setup):
    """On the full map. The Firaks start on no track. With a `tile`, round 1 has begun and has that round tile."""
    if tile:
        setup["round_tiles"] = [tile, *[other for other in ROUND_TILES if other != tile][:5]]
    others = others or ["xenos" if ann in ("geodens", "baltaks") else "geodens"]
    setup = {"factions": (ann, *others), "sectors": [str(sector) for sector in range(1, 11)], **setup}
    return gaia(*[ROUND_1] * bool(tile), *entries, **setup)


def has(planet, building="mine", seat=ANN):
    return entry("place", seat, planet=planet) | {"building": building}


def mine(planet, seat=ANN, **more):
    return entry("mine", seat, planet=planet, **more)


def upgrade(planet, to):
    return entry("upgrade", ANN, planet=planet, to=to)


def step(track, seat=ANN):
    return entry("research", seat, track=track)


def tech(tile, covers=None, seat=ANN):
    return entry("tech", seat, tile=tile, covers=covers)


def federation(token="12", seat=ANN, **more):
    return entry("federation", seat, token=token, **more)


def booster(name, seat=ANN):
    return entry("booster", seat, booster=name)


def use(action, seat=ANN, **more):
    return entry("use", seat, action=action, **more)


def deliver(planet, *rewards, seat=ANN, **more):
    return entry("deliver", seat, planet=planet, rewards=list(rewards or ["knowledge"]), **more)


def _hyphened(names):
    return {name.replace("_", "-"): value for name, value in names.items()}


def counted(seat=ANN, **counts):
    return entry("tally", seat, counts=_hyphened(counts))


def levels(seat=ANN, **tracks):
    return counted(seat, research=_hyphened(tracks))


def gained(record, seat=ANN):
    """The points of its last entry."""
    return player(record, seat)["vp"] - player(record | {"entries": record["entries"][:-1]}, seat)["vp"]


def income(record):
    return {name: amount for name, amount in player(record)["income"].items() if amount and name != "ships"}


def more_income(record):
    """What its last entry adds to the income."""
    before, after = (player(record | {"entries": record["entries"][:end]})["income"] for end in (-1, None))
    return {name: after[name] - before[name] for name in after if after[name] != before[name]}


def prompts(record, seat=ANN):
    replay = replay_of(record)
    return replay.game.screen(replay.state, Viewer(seat, (seat,))).prompts


def brought(record):
    """What Ann may now take: each sheet that a prompt opens for it, and each track that one offers a step on."""
    offers = (choice for prompt in prompts(record) if prompt.key.startswith("offer.") for choice in prompt.choices)
    return [choice.entries[0].get("track", "token") if choice.entries else choice.to.sheet for choice in offers]
