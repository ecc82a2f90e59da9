"""Groups through Flask's test client, and histories in the format of BG Stats."""

import re
from datetime import datetime, timedelta
from random import Random

from companion.web.context import groups_of
from tests.support.records import NAMES

GUEST = 99
GAME_IDS = {"Azul": 1, "Golf": 2, "Pandemic": 3, "Azul: Crystal Mosaic": 4}


def bg_play(number, *scores, game="Azul", **fields):
    """Each score is a player's id, what was typed, whether they won, and perhaps more fields."""
    players = [
        {"playerRefId": player, "score": typed, "winner": bool(won), **dict(*more)}
        for player, typed, won, *more in scores
    ]
    played = f"{datetime(2020, 1, 1, 20) + timedelta(days=number)}"
    return {"uuid": f"P-{number}", "playDate": played, "gameRefId": GAME_IDS[game], "playerScores": players} | fields


def bg_export(*plays, names=NAMES[:4], origin="U"):
    players = [{"uuid": f"{origin}-{n}", "id": n, "name": name, "isAnonymous": False} for n, name in enumerate(names)]
    games = [
        {"uuid": f"G-{n}", "id": n, "name": name, "highestWins": name != "Golf", "cooperative": name == "Pandemic"}
        for name, n in GAME_IDS.items()
    ]
    return {
        "players": [*players, {"uuid": "ANON", "id": GUEST, "name": "Anonymous player", "isAnonymous": True}],
        "games": games,
        "locations": [{"uuid": "L-1", "id": 1, "name": "Zoë's kitchen"}],
        "plays": list(plays),
        "userInfo": {"meRefId": 0},
    }


def long_history(count, seed=0):
    """Forty people, of whom eight play most, at 150 games over twelve years; with the fields that a real export has."""
    rng = Random(seed)
    export = bg_export(names=[f"Player {n}" for n in range(40)])
    export["games"] += [{"uuid": f"G-{n}", "id": n, "name": f"Game {n}", "highestWins": True} for n in range(5, 155)]
    unused = dict.fromkeys(("modificationDate", "entryDate"), "2020-01-01 20:00:00")
    unused |= dict.fromkeys(("rounds", "bggId", "importPlayId", "rating", "nemestatsId", "scoringSetting"), 0)
    more = dict.fromkeys(("role", "anonymousName", "teamRole", "startPosition", "metaData"), "")
    more |= {"newPlayer": False, "startPlayer": False, "rank": 0, "seatOrder": 0}
    for number in range(count):
        seated = rng.sample(range(8 if rng.random() < 0.8 else 40), rng.randint(2, 5))
        parts = [(rng.randrange(60), rng.randrange(60)) for _ in seated]
        scores = [(p, f"{a}+{b}", a + b == max(map(sum, parts)), more) for p, (a, b) in zip(seated, parts, strict=True)]
        fields = {"uuid": f"P-{number}", "gameRefId": 5 + int(150 * rng.random() ** 3), "locationRefId": 1}
        export["plays"].append(bg_play(number * 4400 // count, *scores) | unused | fields | {"durationMin": 45})
    return export


def winners(play):
    """The names in its verdict."""
    return list(play.verdict.params.get("names", ()))


class Group:
    def __init__(self, app, name="Thursdays"):
        self.app, self.client = app, app.test_client()
        reply = self.client.post("/api/groups", json={"name": name})
        assert reply.status_code == 201, reply.json
        self.key, self.url = reply.json["key"], f"/g/{reply.json['key']}"

    def send(self, document):
        body = {"data" if isinstance(document, bytes) else "json": document}
        return self.client.post(f"/api/groups/{self.key}/plays", **body)

    def add(self, document):
        reply = self.send(document)
        assert reply.status_code == 200, reply.json
        return reply.json["added"], reply.json["known"]

    @property
    def summary(self):
        return self.client.get(f"/api/groups/{self.key}").json

    @property
    def players(self):
        return [(one["name"], one["plays"], one["wins"]) for one in self.summary["players"]]

    @property
    def ledger(self):
        return groups_of(self.app).ledger(groups_of(self.app).open(self.key))

    @property
    def read_only(self):
        return re.search(r"/r/\w+", self.get("/invite?read"))[0]

    def person(self, label):
        return next(person.id for person in self.ledger.people.listed.values() if person.label == label)

    def get(self, path=""):
        reply = self.client.get(self.url + path)
        assert reply.status_code == 200, path
        return reply.text

    def post(self, path, **fields):
        reply = self.client.post(self.url + path, data=fields)
        assert reply.status_code == 303, reply.text
        return reply

    def phone_of(self, label):
        phone = self.app.test_client()
        assert phone.post(f"{self.url}/me", data={"person": self.person(label)}).status_code == 303
        return phone

    def start(self, *names, phone=None, **fields):
        return start_pad(phone or self.client, *names, group=self.key, **fields)


def start_pad(phone, *names, **fields):
    players = {f"players.{row}.name": name for row, name in enumerate(names)}
    reply = phone.post("/new/pad", data={"title": "Hearts", **players, **fields}, follow_redirects=True)
    assert reply.history, reply.text
    return reply.request.path.removeprefix("/t/")
