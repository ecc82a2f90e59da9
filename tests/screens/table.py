"""Every screen of the app. A scene is a table or a group at some moment, and its screens are the ways to look at it."""

from collections.abc import Callable
from typing import NamedTuple

from companion.core.entry import entry
from tests.support.alone import its, turn, under_way
from tests.support.fleet_moves import explore, mapped
from tests.support.gaia_moves import counted, has
from tests.support.groups import long_history
from tests.support.records import (
    finished,
    gaia,
    gaia_begun,
    on_the_map,
    pad,
    random_gaia,
    random_truckin,
    ring_galaxy,
    row,
    truckin,
    truckin_cards,
)
from tests.support.stocks import stocked
from tests.support.web import host_link

# The phone is the first player's. Two names are as long as a name can be, one of them with nowhere to break.
NAMES = ("Wolfeschlegelsteinhausenberger", "Maximiliana Featherstonehaugh.", "李", "<b>Zoë")
FOUR = {"factions": ("terrans", "geodens", "hadsch-hallas", "itars")}


class Scene(NamedTuple):
    # Takes the server, and gives the address that the screens' own are added to.
    make: Callable
    # Each is an address, and then what to tap there: "/setup", "/sheet/mine" or "/sheet/log > Undo".
    # "(back)" is the browser's Back. A screen with taps gets its scene made anew, since they may change it.
    screens: tuple[str, ...]
    # Where the screens' addresses begin, for the check that none is missing.
    pattern: str = ""
    game: str = ""
    seated: bool = False


def sheets(*names):
    return [f"/sheet/{name}" for name in names]


def _renamed(record):
    players = record["setup"]["players"]
    named = [player | {"name": name} for player, name in zip(players, NAMES, strict=False)] + players[len(NAMES) :]
    entries = [sent | {"id": str(index)} for index, sent in enumerate(record["entries"])]
    return record | {"setup": record["setup"] | {"players": named}, "entries": entries}


def table(game, record, *screens, seated=True):
    """`record` is a function, so that only the scenes that are run get made."""
    return Scene(lambda server: f"/t/{server.create(_renamed(record()))}", screens, "/t/key", game, seated)


def pages(*screens):
    return Scene(lambda server: "", screens)


def group(*screens):
    return Scene(_a_group, screens, "/g/key")


def _a_group(server):
    history, key = long_history(30), server.request("POST", "/api/groups", {"name": NAMES[0]})[1]["key"]
    for player, name in zip(history["players"], NAMES, strict=False):
        player["name"] = name
    counts = [entry("tally", seat, counts={"ore": 9 * seat, "trade-tokens": 4}) for seat in (0, 1)]
    tiles = ["trade-tokens", "culture"]
    for file in (history, gaia(*counts, entry("finish", at="2040-01-01"), names=NAMES, final_tiles=tiles)):
        assert server.request("POST", f"/api/groups/{key}/plays", file)[0] == 200
    return f"/g/{key}"


def _a_host_s_page(server):
    _a_group(server)
    return host_link(server.database)


def _late_in_gaia():
    record = random_gaia(3, 4, turns=3, track_bowls=True)
    record["entries"].append(entry("deliver", 1, planet="1-lost", rewards=["knowledge"], owner=0, building="lab"))
    return record


def _choosing():
    record = random_gaia(1, rounds=1, turns=1, with_map=True) | {"entries": []}
    del record["setup"]["players"][0]["faction"]
    return record | {"setup": record["setup"] | {"factions_open": True}}


def _fleet():
    layout = {"tokens": {"eclipse": "gold-12"}, "artifacts": ["asteroid-mine", "rescore"]}
    return mapped(explore("twilight"), ann="tinkeroids", fleet_layout=layout)


def _alone():
    """Ann has passed. The Automa has made three turns since, and waits for her answer to a charge."""
    opening = its("3-terra"), has("4-titanium", "lab"), entry("pass", 0, booster="range")
    return under_way(*opening, turn(7, 13), turn(5), turn(1), round=1, options={"track_resources": True})


def _twelve_on_the_pad(*entries):
    return pad(row(*range(-105, 1100, 101)), row("1.5"), *entries, names=list("abcdefghijkl"))


def _five_truckers():
    return random_truckin(2, 25, ("A", "B", "C", "D", "Eve"), cards=True, draws=4, rounds=10)


def _a_trip():
    board = entry("adjust", 0, route=0, owner=0, planet=1, demand={"red": 1, "blue": 3})
    return truckin_cards(board, entry("stage", 0, stage="ship"), hands=({"fuel": 4, "food": 3}, {}))


def _a_large_hand():
    return truckin_cards(entry("stage", 0, stage="attack"), hands=({"food": 5, "ships": 5, "mines": 3, "fuel": 5}, {}))


def _at_the_target():
    record = pad(row(26, 40, 0, -5), row(26, 70), names=NAMES, title=NAMES[0], target=100, expansions=NAMES[:2])
    for player, role in zip(record["setup"]["players"], reversed(NAMES), strict=True):
        player["plays_as"] = role
    return record


def _by_categories():
    return pad(row(31, 40, 28, 9, 100, category=0), names="abcde", scoring="categories", categories=NAMES)


def _by_places():
    return pad(entry("place", 1), entry("place", 5), names="abcdefghijkl", scoring="places")


SCENES = {
    "app": pages(
        "/",
        "/nowhere",
        "/invite",
        "/calculate/gaia/culture",
        "/rules/gaia",
        "/rules/truckin",
        "/rules/pad",
        "/rules/gaia/print",
    ),
    "new": pages(
        "/new/gaia",
        "/new/gaia > Start the table",
        # Opening the same address again would bring back the view that was open.
        "/new/gaia?1 > Options",
        "/new/gaia?2 > Change the map > Copy ours",
        "/new/gaia?3 > Tech tiles > Navigation",
        "/new/gaia?sheet",
        "/new/gaia?alone",
        "/new/gaia?alone&1 > Options",
        "/new/truckin?sheet",
        "/new/truckin > Start the table",
        "/new/truckin > More > Enter ours > Drop this board",
        "/new/pad > Start the table",
    ),
    "host": Scene(_a_host_s_page, ("", f" > {NAMES[0]} > The link to this page"), "/host/key"),
    "joining": table("gaia", lambda: gaia_begun(**FOUR), "", seated=False),
    "gaia": table(
        "gaia",
        _late_in_gaia,
        "",
        *sheets("log", "entry?id=0", "forgotten", "moves?into=", "acting", "breakdown", "invite", "seats", "menu"),
        *sheets("trade"),
        *sheets("points", "start", "mine", "gaiaformer", "upgrade", "granted", "swap", "place", "research", "tech"),
        *sheets("booster", "pass", "round", "federation", "actions", "rescore", "charge", "power", "figures"),
        *sheets("count", "count-all", "final-tiles", "layout", "more", "deliver", "receive"),
        "/screen",
        "/setup",
        "/delete",
        "/links",
        "/group",
    ),
    "gaia-choosing": table("gaia", _choosing, "", "/screen"),
    "gaia-opening": table("gaia", lambda: gaia(**FOUR), ""),
    "gaia-base": table("gaia", lambda: gaia_begun(spaceships=False, round_tiles=None, **FOUR), " > ±Points > +1"),
    "gaia-refusal": table(
        "gaia",
        lambda: gaia_begun(entry("upgrade", 0, planet="1-terra", to="trading-station"), **FOUR),
        "/sheet/entry?id=0 > Undo",
    ),
    "gaia-trade": table(
        "gaia",
        lambda: gaia(entry("round", number=1), options={"trade_only": True}, **FOUR),
        "",
        *sheets("deliver?planet=1-terra", "count?tile=culture", "count", "introduction"),
        "/sheet/deliver?planet=1-terra > Lab",
        "/screen",
        "/screen",
    ),
    "gaia-map": table(
        "gaia",
        lambda: random_gaia(5, rounds=2, turns=3, with_map=True),
        "",
        *sheets("trade"),
        *sheets("chart", "planet", "fly?ship=1", "federation", "pass", "place"),
        "/screen",
    ),
    "gaia-ivits": table("gaia", lambda: on_the_map(factions=("ivits", "geodens")), "", *sheets("station")),
    "gaia-stocks": table(
        "gaia",
        lambda: stocked(counted(credits=1, ore=1, knowledge=3, bowl_2=4, bowl_3=4)),
        "",
        *sheets("planet?planet=2-oxide", "actions", "research", "stock", "breakdown"),
        "/screen",
        *sheets('pay?move=[{"kind":"mine","seat":0,"planet":"2-oxide"}]'),
    ),
    "gaia-fleet": table(
        "gaia",
        _fleet,
        *sheets(
            "wreck?at=twilight", "actions", "artifact", "eclipse", "ring", "distance", "breakdown", "layout", "research"
        ),
        "/screen",
        "/setup",
    ),
    "gaia-alone": table(
        "gaia", _alone, "", *sheets("automa", "breakdown?seat=1", "figures?seat=1"), "/screen", "/setup"
    ),
    "gaia-count": table("gaia", lambda: gaia_begun(entry("count"), **FOUR), ""),
    "gaia-result": table(
        "gaia",
        lambda: finished(random_gaia(1, turns=2, with_map=True)),
        "",
        *sheets("replay?step=40"),
        "/screen",
        seated=False,
    ),
    "truckin": table(
        "truckin",
        lambda: random_truckin(1, 21, NAMES),
        "",
        *sheets("stage", "demand", "load", "sell", "roll", "discard", "count", "figures", "adjust", "adjust?route=0"),
        *sheets("rules", "facts", "more", "menu", "breakdown"),
        "/screen",
        "/print",
    ),
    "truckin-opening": table("truckin", truckin, ""),
    "truckin-routes": table("truckin", lambda: truckin(entry("stage", 0, stage="control")), ""),
    "truckin-hand": table(
        "truckin", lambda: random_truckin(1, 9, cards=True, draws=4), "", *sheets("rules?computers=1")
    ),
    "truckin-five": table("truckin", _five_truckers, "", "/screen"),
    "truckin-trip": table("truckin", _a_trip, "", " > Fly to Birch for", "/sheet/moves"),
    "truckin-discard": table("truckin", _a_large_hand, "", *sheets("discard")),
    "truckin-cover": table("truckin", lambda: random_truckin(1, 8, cards=True, draws=4), ""),
    "truckin-large": table("truckin", lambda: ring_galaxy(24), ""),
    "truckin-result": table("truckin", lambda: finished(random_truckin(1)), "", seated=False),
    "pad": table("pad", _twelve_on_the_pad, "", *sheets("scores", "unscored"), "/screen"),
    "pad-teams": table("pad", lambda: pad(scoring="winner", names=NAMES, teams="ABAB"), "", *sheets("winner")),
    "pad-goal": table("pad", _at_the_target, "", "/setup", "/screen", " > Pause", *sheets("menu", "more")),
    "pad-categories": table("pad", _by_categories, "", "/screen", *sheets("scores?category=1")),
    "pad-places": table("pad", _by_places, "", "/screen", " > End the game"),
    "pad-together": table("pad", lambda: pad(scoring="winner", together=True), "", "/screen"),
    "pad-result": table("pad", lambda: _twelve_on_the_pad(entry("finish")), "", "/share", "/rematch", seated=False),
    "home": table("pad", lambda: pad(row(1, 2, 3)), "/delete > Keep it"),
    "careers": table("pad", lambda: finished(pad(row(1, 2, 3))), "/delete > Keep it", seated=False),
    "pad-sequel": table(
        "pad", lambda: pad(row(1, 2, 3)), " > End the game > Rematch > Start the table > (back) > (back)"
    ),
    "group": group(
        "",
        "/people",
        "/statistics",
        "/statistics?until=2019-01-01",
        "/start",
        "/start?title=Azul",
        "/invite",
        "/more",
        "/links",
        "/delete",
        " > Gaia Project",
        " > Gaia Project > This game's statistics",
        f"/statistics?game=gaia+project > {NAMES[0]}",
        " > Gaia Project > Share",
        "/people > Edit",
        "/people > Hide",
    ),
}
