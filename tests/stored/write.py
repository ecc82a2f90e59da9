"""Writes a folder of this directory: tables with every kind of entry and of change, and what the app then said of them.

From the root of the version that is to write them: PYTHONPATH=. python tests/stored/write.py FOLDER
"""

import json
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from companion.core.entry import entry
from companion.games import GAMES
from companion.settings import Settings
from companion.store.backup import back_up
from companion.store.schema import migrate, opened
from companion.web import create_app
from tests.support.alone import alone
from tests.support.fleet_moves import artifact, explore, fleet
from tests.support.groups import GUEST, Group, bg_export, bg_play
from tests.support.records import (
    ODD_NAMES,
    ROUND_TILES,
    finished,
    gaia,
    on_the_map,
    pad,
    random_gaia,
    random_truckin,
    replay_of,
    truckin,
)

PARTS = {"record": "/record", "summary": ""}
GAIA_MOVES = [
    entry("start", 0, planet="1-swamp"),
    entry("start", 0, planet="2-swamp"),
    entry("start", 1, planet="1-oxide"),
    entry("start", 2, planet="2-ice"),
    entry("booster", 0, booster="mines"),
    entry("round", number=1),
    entry("mine", 0, planet="3-gaia", by_ship=True),
    entry("charge", 1, power=3),
    entry("upgrade", 0, planet="1-swamp", to="trading-station"),
    entry("upgrade", 0, planet="1-swamp", to="institute"),
    entry("swap", 0, planet="2-swamp"),
    entry("place", 2, planet="4-ice", building="lab"),
    entry("place", 2, planet="2-ice") | {"building": None},
    entry("space-station", 1),
    entry("tech", 2, tile="seven-points"),
    entry("research", 2, track="science"),
    entry("federation", 0, token="8-qic", satellites=2, structures=3),
    entry("action", 0, action="rescore", token="8-qic"),
    entry("use", 1, action="power-ore"),
    entry("power", 2, move="burn", amount=1),
    entry("deliver", 1, planet="2-swamp", rewards=["knowledge"]),
    entry("receive", 0, take="charge", power=2, planet="2-swamp", sender=1),
    entry("deliver", 2, planet="9-ice", rewards=["knowledge"], owner=0, building="lab"),
    entry("receive", 0, take="token"),
    entry("pass", 0, booster="labs"),
    entry("round", number=2),
    entry("income-order", 0, order=0),
    entry("markers"),
]
TRUCKIN_MOVES = [
    entry("stage", 0, stage="control"),
    entry("control", 0, route=0),
    entry("control", 1, route=2),
    entry("stage", 1, stage="demand"),
    entry("demand", 1, planet=1, colour="red"),
    entry("stage", 1, stage="ship"),
    entry("move", 0, route=0),
    entry("sell", 0, cargo={"red": 3}),
    entry("load", 0, cargo={"blue": 1}),
    entry("done", 0),
    entry("stage", 0, stage="protect"),
    entry("protect", 0, route=0),
    entry("stage", 0, stage="attack"),
    entry("roll", 0, die=6),
    entry("attack", 0, route=2),
    entry("stage", 1, stage="control"),
    entry("stage", 1, stage="attack"),
    entry("roll", 1, die=3),
    entry("clear", 1),
    entry("adjust", 1, freighter=2, hold={"red": 2}, chips=3),
    entry("adjust", 0, route=1, owner=1, mined=True, attack_ship="there"),
]


class Player:
    """One phone, which takes a seat at every table."""

    def __init__(self, app):
        self.client, self.ids, self.keys = app.test_client(), count(), []

    def start(self, record):
        reply = self.client.post("/api/tables", json=record)
        assert reply.status_code == 201, reply.json
        self.game, self.key = GAMES[record["game"]], reply.json["key"]
        self.keys.append(self.key)
        self.client.get(f"/t/{self.key}")
        self.tap(op="sit", seat=0)

    def tap(self, *entries, **fields):
        body = {"id": f"tap{next(self.ids)}", "entries": entries, "anyway": True, **fields}
        reply = self.client.post(f"/t/{self.key}/taps", json=body)
        assert reply.status_code == 200, reply.json["error"]
        return body["id"]

    def record(self):
        return self.client.get(f"/api/tables/{self.key}/record").json

    def offers(self):
        return self.game.offers(replay_of(self.record()).state, 0)

    def correct(self, changed):
        fields = self.game.setup_form.from_setup(self.record()["setup"]) | changed | {"action": "anyway"}
        assert self.client.post(f"/t/{self.key}/setup", data=fields).status_code == 303

    def change_in_every_way(self):
        first = self.tap(entry("points", 0, vp=3, note="Zoë's <b>"), entry("points", 1, vp=-2), waited=90)
        self.tap(entry("points", 1, vp=1), before=first)
        self.tap(entry("points", 0, vp=1), entry("points", 0, vp=4), op="amend", targets=[first])
        self.tap(op="undo", targets=[first, f"{first}.1"])
        self.tap(op="redo", targets=[first])
        self.client.post(f"/api/tables/{self.key}/entries", json=entry("points", 1, vp=2, by="a program", at=1))
        self.tap(op="sit")
        self.tap(op="sit", seat=1)
        self.correct({"players.1.name": "李"})


def play(phone):
    phone.start(gaia())
    phone.tap(entry("start", 0, planet="1-terra"))
    mine = phone.tap(entry("mine", 0, planet="4-swamp"))
    phone.tap(entry("upgrade", 0, planet="4-swamp", to="trading-station"))
    phone.tap(op="undo", targets=[mine])  # which leaves the upgrade in the log, not counting

    phone.start(gaia(factions=("ambas", "ivits", "nevlas"), round_tiles=ROUND_TILES, options={"track_bowls": True}))
    for move in GAIA_MOVES:
        phone.tap(move)
    phone.change_in_every_way()
    phone.tap(entry("count"))
    phone.tap(entry("tally", 0, counts={"vp": 80, "research": {"gaia": 4}, "ore": 7, "bowl-3": 2}, final=True))
    phone.tap(entry("tally", 2, counts={"sectors": 3}, final=True, asked=["sectors", "vp"]))
    phone.correct(row("players.0", name="Cy", faction="nevlas") | row("players.2", name="Ann", faction="ambas"))
    phone.correct({"final_tiles.0": "satellites"})
    phone.tap(entry("finish"))

    phone.start(truckin())
    for move in TRUCKIN_MOVES:
        phone.tap(move)
    phone.change_in_every_way()
    phone.correct(row("routes.0", a=2, b=3, length=5) | row("routes.2", a=0, b=1, length=3))
    phone.tap(entry("tally", 0, counts={"routes": [3, 6]}, was={"routes": [3]}))
    phone.tap(entry("count"))
    phone.tap(entry("tally", 1, counts={"routes": [5, 2], "sales": [[2, 3]]}, final=True))
    phone.tap(entry("finish"))

    phone.start(finished(random_gaia(5, names=ODD_NAMES, passing_order=True, wild_tokens=True)))
    phone.start(random_truckin(5))

    phone.start(random_truckin(5, cards=True, draws=3))
    phone.tap(op="pass", seat=1)
    phone.tap(entry("rules", rounds=20, draws=2, cheap_fuel=True), entry("rules", route=0, length=0))
    phone.tap(entry("rules", route=100, length=4), entry("adjust", 0, route=100, owner=0))
    phone.correct({"routes.1.b": "4"})  # which stores the map
    drawn = phone.tap(entry("stage", 1, stage="ship"))
    for stage in ("demand", "control", "demand"):
        phone.tap(entry("stage", 1, stage=stage), op="amend", targets=[drawn])
    phone.client.get(f"/t/{phone.key}/record.json")
    phone.tap(entry("rules", cards=False), entry("take-hand", 1))

    phone.start(fleet(ann="xenos", others=("moweyds", "geodens")))
    phone.tap(explore("twilight"), artifact("deep-space"), entry("ore-for-token", 0))
    phone.tap(
        entry("place", 1, planet="11-protoplanet", building="institute"), entry("ring", 1, planet="11-protoplanet")
    )

    phone.start(on_the_map(entry("ship", 0, planet="2-ice")))
    phone.tap(entry("fly", 0, to=[0, 0]) | {"from": [1, -1]})
    phone.tap(entry("gaiaformer", 0, planet="2-transdim"))

    phone.start(on_the_map(entry("ship", 0, planet="2-ice"), options={"track_resources": True}))
    phone.tap(entry("convert", 0, pay="ore", get="credits", times=2), entry("convert", 0, pay="power", get="credits"))
    phone.tap(entry("use", 0, action="move-ships"), entry("fly", 0, to=[0, 2], boosts=["qic"]) | {"from": [1, -1]})
    phone.tap(entry("tech", 0, tile="ore-qic"), entry("research", 0, track="gaia", bought=True))
    phone.tap(entry("use", 0, action="power-two-steps"), entry("mine", 0, planet="2-titanium"))
    phone.tap(entry("tech", 1, tile="ore-qic"), entry("done", 1))

    phone.start(pad(scoring="places", expansions=["Spot Hearts"]))
    phone.tap(entry("first", player=2), entry("start-clock"))
    phone.tap(entry("pause"))
    phone.tap(entry("place", 2), entry("place", 0, tied=True))

    phone.start(pad(*(entry("scores", scores={"0": score}) for score in (1, 2, 3))))  # whose entries name no round
    first, _, third = (sent["id"] for sent in phone.record()["entries"])
    phone.tap(op="undo", targets=[first])
    inserted = phone.tap(entry("scores", scores={"0": 7}), before=third)
    phone.tap(op="undo", targets=[inserted])

    phone.start(on_the_map(entry("place", 1, planet="2-volcanic", building="lab"), spaceships=False))
    upgrade = phone.tap(entry("upgrade", 0, planet="2-ice", to="trading-station"))
    phone.tap(entry("charge", 1, power=2))
    phone.tap(op="undo", targets=[upgrade])  # and the charge goes with it
    phone.tap(op="redo", targets=[upgrade])
    phone.tap(entry("decline", 1))

    unchosen = gaia(factions_open=True)
    del unchosen["setup"]["players"][0]["faction"]
    phone.start(unchosen)
    phone.tap(op="choose", seat=0, role="xenos")


def play_with_computers(phone):
    """Reading the record lets them move. Each table is left waiting for its person."""
    phone.start(alone())
    for kind in ("start", "start", "booster"):
        phone.tap(*next(offer for offer in phone.offers() if offer.move.kind == kind).entries)
    phone.tap(entry("round", number=1))
    phone.tap(entry("research", 0, track="economy"))
    phone.record()

    phone.start(random_truckin(5, 0, cards=True))
    phone.tap(entry("bot", 1, bot="hard"), entry("bot", 2, bot="easy"))
    for _ in range(6):
        phone.tap(*phone.offers()[0].entries)
    phone.record()


def keep_a_group(phone):
    """With every kind of play and of person. Its tables are the last that the phone opens."""
    group = Group(phone.client.application)
    group.client = phone.client
    scores = (0, "3+4.5", 1, {"role": "Red", "team": "0"}), (1, "8+", 0, {"team": "1"}), (GUEST, None, 0, {"team": "1"})
    fields = {"usesTeams": True, "locationRefId": 1, "comments": "李", "expansionPlays": [{"gameRefId": 4}]}
    group.add(bg_export(bg_play(0, *scores, **fields), bg_play(1, ignored=True), bg_play(2), bg_play(3, (3, "", 1))))
    group.post(f"/plays/{group.ledger.shown[2].id}/delete")
    group.post(f"/people/{group.person('Di')}/merge", other=group.person("Cy"))
    group.post(f"/people/{group.person('Cy')}/hide")
    group.post("/me", person=group.person("Ann"))
    for sheet, where in (({}, {"round": 2}), ({"scoring": "categories", "categories": "Birds, Eggs"}, {"category": 1})):
        phone.key = group.start("Ann", "Bo", wins="lowest", **sheet)
        phone.keys.append(phone.key)
        phone.tap(entry("scores", scores={"0": "3+6-2", "1": 0.5}, **where), entry("points", 0, vp=1))
        phone.tap(entry("count"), entry("finish"), entry("winner", 0))
    return {
        "key": group.key,
        "read": group.read_only,
        "summary": group.summary,
        "file": json.loads(group.get("/group.json")),
    }


def put_out_of_reach(phone):
    """A deleted table, a deleted group with a table that went with it, and links that have been replaced."""
    client, group = phone.client, Group(phone.client.application, "Fridays")
    group.client = client
    group.add(finished(random_truckin(6)))
    phone.key = group.start("Ann", "Bo")
    phone.tap(entry("scores", scores={"0": 1, "1": 2}, round=1), entry("finish"))
    replaced = [f"/t/{phone.key}", group.url, group.read_only]
    table = client.post(f"/t/{phone.key}/links").location
    group.url = group.post("/links").location.removesuffix("/invite")
    file = json.loads(group.get("/group.json"))
    for link in (table, group.url):
        assert client.post(f"{link}/delete", data={"for": "everyone"}).status_code == 303
    return {"at": time.time(), "replaced": replaced, "table": table, "group": group.url, "file": file}


def row(path, **fields):
    return {f"{path}.{name}": str(value) for name, value in fields.items()}


def write(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, opened(url := f"sqlite:///{scratch}/tables.db") as engine:
        migrate(engine)
        phone = Player(app := create_app(Settings(database=url, computer_pause=0)))
        play(phone)
        play_with_computers(phone)
        group = keep_a_group(phone)
        gone = put_out_of_reach(phone)
        back_up(engine, folder / "tables.db")
        cookie = phone.client.get_cookie(app.config["SESSION_COOKIE_NAME"])
        tables = {
            key: {part: phone.client.get(f"/api/tables/{key}{path}").json for part, path in PARTS.items()}
            for key in phone.keys
        }
    for game in GAMES.values():
        records = [table["record"] for table in tables.values() if table["record"]["game"] == game.id]
        missing = set(game.kinds) - {sent["kind"] for record in records for sent in record["entries"]}
        assert not missing, missing
    said = {"cookie": [cookie.key, cookie.value], "tables": tables, "group": group, "gone": gone}
    (folder / "said.json").write_text(json.dumps(said, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
