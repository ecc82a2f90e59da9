"""The Automa behind the server."""

from companion.core.entry import entry
from tests.support.alone import ANN, AUTOMA, under_way
from tests.support.web import create, seated, tap


def test_undo_takes_back_its_turns_and_it_draws_the_same_cards_again(make_app):
    app = make_app(computer_pause=0)
    key = create(app.test_client(), under_way(entry("place", AUTOMA, planet="4-swamp", building="mine"), round=1))
    phone = seated(app, key, ANN)

    def turns():
        entries = phone.get(f"/api/tables/{key}/record").json["entries"]
        return [sent["cards"] for sent in entries if sent["kind"] == "automa"]

    assert turns() == []
    tap(phone, key, entry("pass", ANN, booster="range"), id="mine")
    first = turns()
    assert len(first) > 1
    assert tap(phone, key, op="undo", targets=["mine"]).status_code == 200
    assert turns() == []
    tap(phone, key, entry("pass", ANN, booster="terraform"))
    assert turns() == first
