import html
import re

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.core.entry import entry
from companion.store.backup import back_up
from companion.store.errors import StoreError
from companion.store.restore import restore
from companion.store.schema import opened
from companion.web.context import tables_of
from tests.support.groups import GUEST, Group, bg_export, bg_play, long_history, winners
from tests.support.records import finished, pad, row
from tests.support.web import create, tap, text_of

ODD = ("<script>", "\u202eדן", '"Zoë" & co')


@pytest.fixture
def busy(group):
    export = bg_export(
        bg_play(0, (0, "1", 1, {"role": ODD[1]}), (1, ODD[1], 0), (GUEST, "", 0), comments=ODD[1], locationRefId=1),
        bg_play(50, (0, "", 1), (2, "", 1), game="Pandemic"),
        bg_play(60),
        names=ODD,
    )
    export["games"][0]["name"] = export["locations"][0]["name"] = " ".join(ODD)
    group.add(export)
    group.add(finished(pad(row(1, 2, 3), names=ODD, title=" ".join(ODD))))
    group.start(*ODD)
    group.post("/rename", name=" ".join(ODD))
    return group


def crawl(client, start):
    """Every page of the group that links lead to, with one period and no table."""
    pages, paths = {}, [start]
    for path in paths:
        reply = client.get(path)
        assert reply.status_code == 200, path
        pages[path] = reply.text if reply.mimetype == "text/html" else ""
        found = dict.fromkeys(map(html.unescape, re.findall(r'(?:href|src)="([^"]*)"', pages[path])))
        paths += [one for one in found if one.startswith(start) and one not in paths and "since" not in one]
    return pages


def test_every_page_opens_and_users_text_stays_text(busy):
    pages = crawl(busy.client, busy.url)
    assert len(pages) > 30
    for path, page in pages.items():
        assert "<script>" not in page, path
        shown = re.sub(r"(?s)<span class=.mark.*?</span>|<text .*?</text>|<textarea.*?</textarea>|<[^>]*>", " ", page)
        assert not re.search("[\u202e\u05d0-\u05ea]", re.sub("\u2068[^\u2069\u202e]*\u2069", "", shown)), path


def test_the_read_only_link_gives_away_no_playing_link_and_changes_nothing(app, busy):
    reader, link = app.test_client(), busy.read_only
    pages = "".join(crawl(reader, link).values()) + reader.get("/").text + reader.get(f"{link}/plays.csv").text
    tables = [play.table for play in busy.ledger.shown if play.table]
    assert all(table.watch_key in pages and table.key not in pages for table in tables)
    assert busy.key not in pages and f'method="post" action="{link}' not in pages
    ids = {"play_id": busy.ledger.shown[0].id, "person_id": busy.person(ODD[0]), "key": link[3:]}
    posts = [rule for rule in app.url_map.iter_rules() if "POST" in rule.methods and "group" in rule.endpoint]
    for rule in (rule for rule in posts if "key" in rule.arguments):
        path = re.sub(r"<(?:any\((\w+)[^:]*:)?(\w+)>", lambda part: part[1] or ids[part[2]], rule.rule)
        assert {reader.post(one).status_code for one in (path, path.replace("/g/", "/r/"))} <= {404, 405}, path
    assert len(posts) > 8 and reader.get(f"{link}/group.json").status_code == 404


def test_one_group_s_key_opens_nothing_of_another_s(app, busy):
    other, before = Group(app), busy.get("/group.json")
    play, person = busy.ledger.shown[0].id, busy.person(ODD[0])
    other.add(finished(pad(names=["Ann"])))
    own_play, own_person = other.ledger.shown[0].id, other.person("Ann")
    for path in (f"/plays/{play}", f"/plays/{play}/share", f"/people/{person}", f"/statistics?person={person}"):
        assert other.client.get(other.url + path).status_code == 404
    fields = {"name": "X", "other": person, "date": "2020-01-01", "location": "", "note": "", "person": person}
    paths = f"/plays/{play}/delete", f"/people/{person}/rename", f"/people/{own_person}/merge", f"/plays/{own_play}"
    assert [other.client.post(other.url + path, data=fields).status_code for path in paths] == [404, 404, 422, 422]
    other.post("/delete", **{"for": "everyone"})
    assert busy.get("/group.json") == before


def test_a_play_is_edited_deleted_and_brought_back(group):
    group.add(bg_export(bg_play(0, (0, "", 1), (GUEST, "", 0))))
    path, fields = f"/plays/{group.ledger.shown[0].id}", {"date": "2024-02-29", "location": " Pub ", "note": "A\r\nB"}
    group.post(path, **fields, person=[group.person("Bo"), group.person("Cy")])
    play = group.ledger.shown[0]
    assert (play.played, play.location, play.note, winners(play)) == ("2024-02-29T20:00:00", "Pub", "A\nB", ["Bo"])
    for wrong in ({"date": "2023-02-29"}, {"note": "x" * 10_001}, {"person": [group.person("Bo")] * 2}):
        assert group.client.post(group.url + path, data=fields | wrong).status_code == 422
    assert "Deleted: Azul Undo" in text_of(group.client.get(group.post(f"{path}/delete").location).text)
    assert group.summary["plays"] == 0 and path in group.get("/more")
    assert group.client.get(group.read_only + path).status_code == 404
    group.post(f"{path}/restore")
    assert group.ledger.shown == [play]


def test_people_are_merged_separated_and_removed(group):
    group.add(bg_export(bg_play(0, (0, "", 0), (1, "", 1)), bg_play(1, (1, "", 1)), names=["Ann", "Annie", "Cy"]))
    ann, annie, before = group.person("Ann"), group.person("Annie"), group.players
    assert group.get(f"/people/{annie}").count("in a play with them") == 1
    group.post(f"/people/{annie}/merge", other=ann)
    assert group.players == [("Ann", 2, 2), ("Cy", 0, 0)]
    assert group.client.post(f"{group.url}/people/{ann}/merge", data={"other": annie}).status_code == 422
    assert group.client.post(f"{group.url}/people/{ann}/remove").status_code == 422
    group.post(f"/people/{ann}/split", other=annie)
    assert group.players == before
    group.post(f"/people/{group.person('Cy')}/remove")
    group.post("/people", name="Ann")
    assert group.players == [*before[:2], ("Ann", 0, 0)]


def test_deleting_a_group_is_confirmed_and_leaves_tables_that_phones_have(group):
    group.add(finished(pad()))
    imported, played = group.ledger.shown[0].table.key, group.start("Ann")
    assert "bring it back for 30 days" in group.get("/delete") and "Thursdays" in group.client.get("/").text
    group.post("/delete", **{"for": "me"})
    assert "Thursdays" not in group.client.get("/").text and group.summary["plays"] == 1
    group.post("/delete", **{"for": "everyone"})
    assert group.summary["code"] == "no-such-group"
    assert [group.client.get(f"/t/{key}").status_code for key in (imported, played)] == [404, 200]


def test_lists_are_paged(group):
    group.add(long_history(60))
    listed = [re.findall(r'/plays/(\w+)"', group.get(f"?plays={page}")) for page in (1, 2, 3)]
    assert list(map(len, listed)) == [25, 25, 10]
    assert [play for page in listed for play in page] == [play.id for play in reversed(group.ledger.shown)]
    for _ in range(12):
        group.client.get(f"/t/{create(group.client, pad())}")
    assert [group.client.get(f"/?running={n}").text.count('class="open"') for n in (1, 2, 99, "x")] == [10, 2, 2, 10]


def test_a_result_is_shared_as_text(client):
    key = create(client, pad(row(2.5, -1, 7), entry("finish", at="2024-03-01T20:00:00")))
    assert "Hearts\n1 Mar 2024\nCy wins\n1st Cy: 7\n2nd Ann: 2.5\n3rd Bo: −1<" in client.get(f"/t/{key}/share").text
    tap(client, key, op="undo", targets=[tables_of(client.application).open(key).replay.phase])
    assert client.get(f"/t/{key}/share").status_code == 302


@pytest.mark.parametrize("body", [{}, {"name": " "}, {"name": 1}, {"name": "x" * 201}, []])
def test_a_group_needs_a_name(client, body):
    assert client.post("/api/groups", json=body).status_code == 422


def test_the_command_lists_groups(group, sqlite_url):
    listed = CliRunner().invoke(main, ["tables", "--database", sqlite_url, "--public-url", "https://x.test"]).stdout
    assert f"Group: Thursdays\n  play   https://x.test{group.url}\n  read   https://x.test{group.read_only}\n" in listed


def test_a_backup_holds_groups_and_overwrites_none(make_app, database, tmp_path):
    group = Group(make_app(database))
    group.add(long_history(5))
    back_up(tables_of(group.app).store.engine, tmp_path / "backup")
    with opened(restored := f"sqlite:///{tmp_path}/restored.db") as engine:
        restore(tmp_path / "backup", engine)
        with pytest.raises(StoreError, match="has groups already"):
            restore(tmp_path / "backup", engine)
    assert make_app(restored).test_client().get(f"{group.url}/group.json").text == group.get("/group.json")
