import json

import pytest

from companion.store.backup import back_up
from companion.store.restore import restore
from companion.store.schema import opened
from companion.web.context import tables_of
from tests.support.groups import Group, bg_export, bg_play
from tests.support.web import text_of

NAMES = ("Ann", "Bo", "Visitor")
HISTORY = bg_export(*(bg_play(day, (0, "2", 0), (1, "1", 0), (2, "3", 1)) for day in range(3)), names=NAMES)


def faces(group):
    return {person.label for person in group.ledger.regulars()}


@pytest.fixture
def visitor(group):
    group.add(HISTORY)
    group.post(f"/people/{group.person('Visitor')}/hide")
    return group.person("Visitor")


def test_a_hidden_person_leaves_the_faces_and_lists_and_keeps_their_plays(group, visitor):
    for path in ("", "/start?title=Azul", "/statistics", "/statistics?game=azul"):
        page = group.get(path)
        assert f'value="{visitor}"' not in page and 'data-face="Visitor' not in page and f"={visitor}" not in page, path
    assert "Visitor" not in text_of(group.get(f"/statistics?person={group.person('Ann')}"))
    assert "Visitor" not in text_of(group.get("/people")).partition("Hidden")[0]
    assert group.players == [("Ann", 3, 0), ("Bo", 3, 0), ("Visitor", 3, 3)]
    assert "Visitor" in group.get() and "Visitor" in group.get("/plays.csv")
    assert "3 of 3" in text_of(group.get(f"/statistics?person={visitor}"))
    group.post(f"/people/{visitor}/show")
    assert faces(group) == set(NAMES)


def test_a_hidden_person_who_sits_down_again_is_the_same_person_and_is_shown(group, visitor):
    group.start("Ann", "visitor")
    assert faces(group) == set(NAMES) and group.ledger.shown[-1].seat_of(visitor)


@pytest.mark.parametrize(("merged", "kept"), [("Visitor", "Bo"), ("Bo", "Visitor")])
def test_a_merge_hides_nobody_who_was_shown(group, visitor, merged, kept):
    group.post(f"/people/{group.person(merged)}/merge", other=group.person(kept))
    assert faces(group) == {"Ann", kept}


def test_no_import_changes_who_is_hidden_here(app, group, visitor):
    other = Group(app)
    other.post("/people", name="Visitor")
    other.post("/people", name="Ann")
    other.post(f"/people/{other.person('Ann')}/hide")
    for file in (HISTORY, json.loads(other.get("/group.json"))):
        group.add(file)
        assert faces(group) == {"Ann", "Bo"}


def test_an_export_and_a_backup_keep_who_is_hidden(make_app, app, group, visitor, tmp_path):
    twin, file = Group(app), group.get("/group.json")
    twin.add(json.loads(file))
    assert faces(twin) == {"Ann", "Bo"}
    back_up(tables_of(app).store.engine, tmp_path / "backup")
    with opened(restored := f"sqlite:///{tmp_path}/restored.db") as engine:
        restore(tmp_path / "backup", engine)
    assert make_app(restored).test_client().get(f"{group.url}/group.json").text == file
