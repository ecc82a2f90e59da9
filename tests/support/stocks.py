"""A table with resources in the app, and what its last entry does to Ann's stock."""

from companion.core.entry import entry
from tests.support.gaia_moves import counted
from tests.support.outcomes import player
from tests.support.records import on_the_map, replay_of


def stocked(*entries, ann="terrans", lost_fleet=False, **options):
    """On the first map in round 1. Ann has 20 credits, 10 ore, 10 knowledge, 5 QIC, and 4, 4 and 8 tokens."""
    plenty = counted(credits=20, ore=10, knowledge=10, qic=5, bowl_1=4, bowl_2=4, bowl_3=8)
    factions = ann, "xenos" if ann in ("geodens", "baltaks") else "geodens"
    more = {"lost_fleet": True, "economy": "charge"} if lost_fleet else {}
    return on_the_map(plenty, *entries, factions=factions, options={"track_resources": True, **options}, **more)


def convert(pay, get, times=None):
    return entry("convert", 0, pay=pay, get=get, times=times)


def stock(record):
    """Credits, ore, knowledge and QIC."""
    return tuple(player(record)["resources"].values())


def change(record):
    before = stock(record | {"entries": record["entries"][:-1]})
    return tuple(now - was for now, was in zip(stock(record), before, strict=True))


def bowls(record):
    return player(record)["bowls"]["tokens"]


def codes(record):
    return [warning.id for warning in replay_of(record).steps[-1].outcome.warnings]
