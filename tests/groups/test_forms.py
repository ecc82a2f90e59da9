"""A form saves what its user changed, and nothing else."""

import pytest

from tests.support.forms import forms_in
from tests.support.groups import bg_export, bg_play
from tests.support.web import text_of


@pytest.fixture
def path(group):
    group.add(bg_export(bg_play(0, (0, "1", 1), (1, "0", 0), comments="First\n<second>")))
    return f"/plays/{group.ledger.shown[0].id}"


def form_on(group, page, action=None):
    return forms_in(group.get(page))[group.url + (action or page)]


def details(group):
    [play] = group.ledger.shown
    return play.date, play.location, play.note, play.ignored, [seat.name for seat in play.seats]


def test_phones_that_each_change_another_field_of_a_play_keep_all_changes(group, path):
    opened = form_on(group, path)
    ann, bo, cy, di = map(group.person, ("Ann", "Bo", "Cy", "Di"))
    changes = {"note": "Close"}, {"ignored": "on"}, {"person": [cy, bo]}, {"person": [ann, di]}, {"date": "2024-01-01"}
    for change in (*changes, {"location": "Pub"}, {}):
        group.post(path, **opened | change)
    assert details(group) == ("2024-01-01", "Pub", "Close", True, ["Cy", "Di"])


def test_a_field_can_be_emptied(group, path):
    group.post(path, **form_on(group, path) | {"ignored": "on"})
    opened = form_on(group, path)
    del opened["ignored"]
    group.post(path, **opened | {"note": ""})
    assert details(group)[2:4] == ("", False)


def test_the_second_of_two_notes_is_shown_the_first_before_it_replaces_it(group, path):
    opened = form_on(group, path)
    for _ in range(2):  # the same again is no clash
        group.post(path, **opened | {"note": "Ann's", "date": "2024-01-01"})
    asked = group.client.post(group.url + path, data=opened | {"note": "Bo's", "location": "Pub"})
    assert asked.status_code == 409 and "Ann's" in text_of(asked.text) and details(group)[1:3] == ("", "Ann's")
    group.post(path, **forms_in(asked.text)[group.url + path])
    assert details(group)[:3] == ("2024-01-01", "Pub", "Bo's")


def test_who_is_who_is_not_saved_onto_seats_that_have_moved(group):
    key, [play] = group.start("Ann", "Bo"), group.ledger.shown
    opened = form_on(group, path := f"/plays/{play.id}")
    group.client.post(f"/t/{key}/setup", data={"title": "Hearts", "players.0.name": "Bo", "players.1.name": "Ann"})
    assert group.client.post(group.url + path, data=opened | {"person": ["", group.person("Bo")]}).status_code == 422
    group.post(path, **opened | {"location": "Pub"})
    assert [seat.person for seat in group.ledger.shown[0].seats] == [group.person("Bo"), group.person("Ann")]


def test_a_name_that_was_left_as_it_was_undoes_no_renaming(group, path):
    person = f"/people/{group.person('Ann')}"
    for page, action in (("/more", "/rename"), (person, f"{person}/rename")):
        opened = form_on(group, page, action)
        group.post(action, **opened | {"name": "New"})
        group.post(action, **opened)
    assert (group.summary["name"], group.players[0][0]) == ("New", "New")


@pytest.mark.parametrize("encoding", ["application/x-www-form-urlencoded", "multipart/form-data"])
@pytest.mark.parametrize("character", ["李", "𠮷"])
def test_a_note_s_limit_is_in_characters(group, path, encoding, character):
    def save(length):
        fields = form_on(group, path) | {"note": character * length}
        return group.client.post(group.url + path, data=fields, content_type=encoding)

    assert save(10_000).status_code == 303 and details(group)[2] == character * 10_000
    assert "10,000 characters long at most" in save(64_000).text
    assert save(400_000).status_code == 413


def test_a_setup_s_limit_is_in_characters_too(client):
    fields = {"title": "𠮷" * 200, "players.0.name": "Ann", "scoring": "categories", "categories": "𠮷" * 60_000}
    refused = client.post("/new/pad", data=fields)
    assert refused.status_code == 422 and fields["categories"] in refused.text


def test_a_setup_outlives_its_group_s_link(group):
    typed = {"title": "Hearts", "players.0.name": "Ann", "players.1.name": "Bo"}
    group.post("/links")
    reply = group.client.post("/new/pad", data=typed | {"group": group.key})
    assert reply.status_code == 422 and "link no longer works" in reply.text
    assert all(f'value="{text}"' in reply.text for text in typed.values()) and group.key not in reply.text
    assert group.client.post("/new/pad", data=typed).status_code == 303
