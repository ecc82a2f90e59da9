"""The count keeps the winner to itself, and the result says how long the game took."""

import re
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from tests.replays.games import whole_game
from tests.support.web import create, seated, text_of, totals


def record(name, until=None):
    game, start = whole_game(name), datetime(2026, 3, 1, 18, tzinfo=UTC)
    entries = [sent | {"at": (start + timedelta(minutes=n)).isoformat()} for n, sent in enumerate(game["entries"])]
    return {"format": game["format"], "game": game["game"], "setup": game["setup"], "entries": entries[:until]}


def test_no_screen_shows_a_total_before_the_result(app, client):
    key = create(client, record("map", until=-1))
    phone, final = seated(app, key, 0), set(map(str, totals(client, key)))
    for address in ("", "/screen", "/sheet/breakdown?seat=1", "/sheet/count?seat=0"):
        assert final.isdisjoint(re.findall(r"\d+", text_of(phone.get(f"/t/{key}{address}").text))), address


def test_the_result_has_the_length_and_each_player_s_time(client):
    played = record("truckin")
    hours, minutes = divmod(len(played["entries"]) - 1, 60)
    shown = text_of(client.get(f"/t/{create(client, played)}").text)
    assert f"The game took {hours} h {minutes} min." in shown
    assert len(re.findall(r"\d min", shown)) == 1 + len(played["setup"]["players"])


def test_a_player_who_took_no_time_as_a_computer_does_is_given_none(client):
    game = record("truckin")
    for before, sent in pairwise(game["entries"]):
        if sent.get("seat") == 1:
            sent["at"] = before["at"]
    shown = text_of(client.get(f"/t/{create(client, game)}").text)
    assert len(re.findall(r"\d min", shown)) == len(game["setup"]["players"])
