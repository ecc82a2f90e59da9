"""What is stored, and what statistics add up, does not depend on words."""

import json
from dataclasses import replace

from companion.core.contest import Contest
from companion.core.entry import entry
from companion.core.history import History
from companion.core.language import speaking
from companion.core.messages import Message, Term, id_of
from companion.core.setup import Player, Setup
from companion.games import GAMES
from companion.groups import statistics
from companion.groups.people import People
from companion.groups.plays import play_of
from companion.store.groups import StoredPlay
from companion.tables.digests import digest
from companion.tables.service import drafted
from companion.tables.table import new_table
from tests.support.languages import SHOUTED
from tests.support.records import pad, row


def play(**player):
    result = {"title": "Wingspan", "players": [{"name": "Ann", "place": 1, **player}]}
    return play_of(StoredPlay("id", "2025-03-14T19:30:00", "[]", result=json.dumps(result)), People(()))


def test_a_digest_is_the_same_in_every_language():
    record = pad(row(1, 2), entry("points", 0, vp=1), entry("finish"))
    table = drafted(GAMES["pad"], record["setup"], record["entries"], 0, demo=False)[0]
    with speaking(SHOUTED):
        shouted = digest(table)
    assert shouted == digest(table)
    assert [source[0] for source in json.loads(shouted)["players"][0]["by_source"]] == ["rounds", "by-hand"]


def test_a_role_is_stored_with_its_id():
    class Owl(Player):
        @property
        def role(self):
            return Term("owl", "Owl")

    class Owls(Setup):
        players: tuple[Owl, ...]

    game = replace(GAMES["pad"], title=Message("Owls"), setup_model=Owls, contest=lambda state: Contest())
    with speaking(SHOUTED):
        stored = json.loads(digest(new_table("", "", "", 0, History(game, {"players": [{"name": "Ann"}]}))))
    assert (stored["title"], play(**stored["players"][0]).seats[0].role) == ("Owls", Term("owl", "Owl"))


def test_roles_go_by_id_and_imported_ones_join_them_by_name():
    plays = [play(role="Owl", role_id="owl"), play(role="Barn owl", role_id="owl"), play(role="OWL")]
    plays += [play(role="Wren"), play(role="wren"), play()]
    assert [(id_of(role), one.plays) for role, one in statistics.by_role(plays).items()] == [("owl", 3), ("", 2)]


def test_sources_go_by_id_and_never_join_a_user_s_category():
    plays = [
        play(by_source=[["by-hand", "By hand", 4], [None, "By hand", 2]]),
        play(by_source=[["by-hand", "Extra", 6]]),
    ]
    averages = statistics.sources(plays, lambda seat: True)
    assert [(id_of(source), points) for source, points in averages.items()] == [("by-hand", 5), ("", 1)]
