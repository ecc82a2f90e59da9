"""A player who was removed by mistake comes back with the hand that paid for their moves."""

from tests.support.records import random_truckin
from tests.support.web import create
from tests.web.test_undoing_corrections import save


def test_a_player_who_is_put_back_has_their_first_hand_and_all_their_moves(client):
    record = random_truckin(1, 24, cards=True, draws=4, rounds=15)
    key, last = create(client, record), record["setup"]["players"][2]
    before = client.get(f"/api/tables/{key}/record").json
    save(client, key, "players.2.")
    save(client, key, players__2__name=last["name"], players__2__home=str(last["home"]))
    after = client.get(f"/api/tables/{key}/record").json
    assert (after["setup"]["players"], after["entries"]) == (before["setup"]["players"], before["entries"])
