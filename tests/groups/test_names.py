import pytest

from companion.core.names import name_key
from companion.groups.overview import by_name
from companion.web.context import tables_of
from tests.support.groups import bg_export, bg_play
from tests.support.records import finished, pad, row
from tests.support.web import create, text_of

ALIKE = [
    ("Zoë", "Zoe\u0308"),
    ("Zoë", "Zoe\u200d\u0308"),
    ("O'Neil", "O\u2019Neil"),
    ("Ann", "\u200eAn\u00adn\u200b"),
    ("Ann Lee", "ANN\u00a0 LEE"),
    ("Bo ❤", "Bo ❤\ufe0f"),
]
ENGLAND, WALES = ("🏴" + "".join(chr(0xE0000 + ord(one)) for one in f"gb{land}\x7f") for land in ("eng", "wls"))


@pytest.mark.parametrize(("one", "other"), [("Zoë", "Zoe"), ("Ann", "An n"), ("O'Neil", "ONeil"), (ENGLAND, WALES)])
def test_names_that_look_different_are(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_a_group_has_one_person_and_one_game_for_what_looks_the_same(group, one, other):
    for name in (one, other):
        group.add(finished(pad(row(2, 1), names=[name, "Cy"], title=name)))
    export = bg_export(bg_play(0, (0, "5", 1)), names=[other])
    export["games"][0]["name"] = other
    group.add(export)
    assert (group.players, len(group.ledger.games)) == ([(one, 3, 3), ("Cy", 2, 0)], 1)


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_outside_a_group_too(app, client, one, other):
    reply = client.post("/new/pad", data={"title": "Hearts", "players.0.name": one, "players.1.name": other})
    assert "Two players are called" in text_of(reply.text)
    keys = [create(client, finished(pad(row(2), names=[name], title=name))) for name in (one, other)]
    found = by_name(tables_of(app).listed(tables_of(app).open(key)) for key in keys)
    assert (list(found), list(found[one]), found[one][one][""].plays) == ([one], [one], 2)
