"""What a viewer may see, tested on the bytes: two tables that differ only in Bo's cards must send the same."""

import re
from dataclasses import replace

import pytest

from companion.core.entry import entry
from companion.games import GAMES
from companion.web.context import tables_of
from tests.support.groups import Group
from tests.support.records import truckin, truckin_cards
from tests.support.web import create, seated, sheets_in, tap, taps_in, text_of
from tests.web.test_setup_corrections import correct

ANN = {"food": 3, "ships": 3, "fuel": 3}
# Bo's hand, the card that he draws and those that he discards.
SECRETS = [({"mines": 5, "fuel": 4}, "fuel", {"mines": 5}), ({"mines": 2, "fuel": 7}, "mines", {"fuel": 4, "mines": 1})]
EVERY_SHEET = ("discard", "moves", "moves?before=discard", "discard?before=discard", "discard?edit=discard")
EVERY_SHEET += ("moves?edit=discard", "entry?id=draw", "entry?id=discard", "log", "breakdown", "adjust", "more")


def story(hand, drawn, discarded):
    return truckin_cards(hands=(ANN, hand)), [
        [entry("stage", 0, stage="demand"), entry("draw", 0, card="food"), entry("draw", 1, card=drawn, id="draw")],
        [entry("stage", 1, stage="attack")],
        [entry("discard", 1, cards=discarded, id="discard")],
        [entry("rules", cards=False)],
        [entry("take-hand", 0), entry("take-hand", 1)],
    ]


def crawl(client, page, query=""):
    """The page, its stream, the sheets that it leads to, and Bo's sheets as asked for by name."""
    sent = {"page": client.get(page + query).text}
    base = page.removesuffix("/screen")
    with client.get(f"{base}/events{query or '?'}&build=0{'&screen' * (base != page)}") as stream:
        sent["stream"] = next(stream.response).decode()
    asked = [f"{base}/sheet/{name}{'&' if '?' in name else '?'}seat=1" for name in EVERY_SHEET]
    linked = {address for address in sheets_in(sent["page"]) if "invite" not in address}
    return [*sent.values(), *(client.get(address).text for address in (*asked, *sorted(linked)))]


def all_that_is_sent(app, secret, viewer):
    tables, (record, chapters) = tables_of(app), story(*secret)
    tables.clock = lambda: 1_800_000_000
    key = create(app.test_client(), record)
    client = seated(app, key, int(viewer == "Bo")) if viewer != "stranger" else app.test_client()
    if viewer == "Ann beside Bo":
        seated(app, key, 1)
    watch, sent = tables.open(key).watch_key, []
    page = {"table screen": f"/t/{key}/screen", "watcher": f"/w/{watch}"}.get(viewer, f"/t/{key}")
    for number, chapter in enumerate(chapters):
        for index, logged in enumerate(chapter):
            assert (
                client.post(f"/api/tables/{key}/entries", json={"id": f"e{number}{index}"} | logged).status_code == 201
            )
        sent += crawl(client, page, "?as=1" if viewer == "Ann as Bo" else "")
        if page == f"/t/{key}":
            held = client.post(f"{page}/held", json={"acting": 1 if viewer == "Ann as Bo" else None}).json
            sent += [text for _, text in held["fresh"].values()]
    sent += [client.get(f"/t/{key}/{other}").text for other in ("setup", "rematch", "print", "scores.csv")]
    # Keys, the digest of a page that holds them, and the phone's tag differ between any two tables.
    return [re.sub(rf'{key}|{watch}|data-(shown|table-id)="\w+"|"phone":"\w+"', "", text) for text in sent]


@pytest.mark.parametrize(
    "viewer", ["Ann alone", "Ann beside Bo", "Ann as Bo", "table screen", "watcher", "stranger", "Bo"]
)
@pytest.mark.slow
def test_nothing_that_is_sent_depends_on_another_s_cards(app, viewer):
    one, other = (all_that_is_sent(app, secret, viewer) for secret in SECRETS)
    assert len(one) > 40
    assert (one == other) is (viewer != "Bo")


def hand_on(client, key, query=""):
    found = re.search(r'<svg id="hand"[^>]*"Your cards: (.*?)"', client.get(f"/t/{key}{query}").text)
    return found and found[1]


def test_a_shared_phone_follows_the_turn_under_a_cover_and_the_log_says_so(app, client):
    key = create(client, truckin_cards(hands=(ANN, {"food": 2, "ships": 2})))
    phone = seated(app, key, 0)
    tap(phone, key, entry("stage", 0, stage="control"))
    assert hand_on(phone, key) == "3 food, 3 ships and 3 fuel"
    tap(phone, key, entry("control", 0, route=0))
    assert hand_on(phone, key) is None
    assert "Pass it to Bo" in phone.get(f"/t/{key}").text
    tap(phone, key, op="pass", seat=1)
    assert (hand_on(phone, key), hand_on(phone, key, "?as=0")) == ("2 food and 2 ships", None)
    tap(phone, key, entry("control", 1, route=2))
    log = text_of(phone.get(f"/t/{key}/sheet/log").text)
    assert re.search(r"Bo took control .* entered by Ann .* Ann's phone was passed to Bo .* Ann took control", log)
    tap(phone, key, op="pass", seat=0)
    assert "Ann's phone was passed to Ann" in text_of(phone.get(f"/t/{key}/sheet/log").text)


def log_of(client, key):
    return text_of(client.get(f"/t/{key}/sheet/log").text)


@pytest.mark.parametrize(("holder", "name"), [(0, "Ann"), (1, "Bo")])
def test_once_the_cover_is_up_the_last_hand_shows_again_only_with_a_line_in_the_log(app, client, holder, name):
    key = create(client, truckin_cards(entry("stage", 0, stage="control"), hands=(ANN, ANN)))
    phone = seated(app, key, 0)
    tap(phone, key, entry("control", 0, route=0))
    if holder:
        tap(phone, key, op="pass", seat=1)
        tap(phone, key, entry("stage", 1, stage="ship"))
    cover, lines = phone.get(f"/t/{key}").text, log_of(phone, key).count(f"passed to {name}")
    assert f"Back to {name}" in cover and hand_on(phone, key, f"?as={holder}") is None
    assert 'id=\\"hand\\"' not in phone.post(f"/t/{key}/held", json={"acting": holder}).text
    tap(phone, key, **taps_in(cover.partition('id="cover"')[2])[0])
    assert hand_on(phone, key, f"?as={holder}") and log_of(phone, key).count(f"passed to {name}") == lines + 1
    assert 'id=\\"hand\\"' in phone.post(f"/t/{key}/held", json={"acting": holder}).text


def test_a_player_who_takes_their_own_phone_leaves_no_hand_on_the_borrowed_one(app, client):
    key = create(client, truckin_cards(entry("stage", 0, stage="control"), entry("done", 0)))
    ann = seated(app, key, 0)
    tap(ann, key, op="pass", seat=1)
    assert hand_on(ann, key)
    seated(app, key, 1)
    cover = ann.get(f"/t/{key}").text
    assert "Pass it to Ann" in cover and "Back to Bo" not in cover
    assert hand_on(ann, key, "?as=1") is None


def test_the_hands_of_before_the_paper_cards_show_only_after_a_pass(app, client):
    key = create(client, truckin_cards(entry("stage", 0, stage="control"), hands=(ANN, ANN)))
    phone = seated(app, key, 0)
    tap(phone, key, op="pass", seat=1)
    tap(phone, key, entry("rules", cards=False), entry("take-hand", 0), entry("take-hand", 1), id="paper")
    earlier = f"/t/{key}/sheet/moves?before=paper&seat=1"
    assert "I am Bo" in phone.get(earlier).text and "Cedar–Dun" not in phone.get(earlier).text
    tap(phone, key, op="pass", seat=1)
    assert "Cedar–Dun" in phone.get(earlier).text


def test_exporting_a_running_game_s_hands_shows_in_the_log_and_the_api_writes_nothing(app, client):
    key = create(client, truckin_cards())
    ann, exported = seated(app, key, 0), "exported the record"
    version = tables_of(app).open(key).version
    for path in ("", "/record"):
        ann.get(f"/api/tables/{key}{path}")
    assert tables_of(app).open(key).version == version
    ann.get(f"/t/{key}/record.json")
    assert f"Ann's phone {exported}" in log_of(ann, key)
    # The setup keeps its hands while a correction has the cards on paper.
    assert correct(ann, key, "options.cards").status_code == 303
    client.get(f"/t/{key}/record.json")
    assert f"A phone without a seat {exported}" in log_of(ann, key)
    tap(ann, key, entry("finish"))
    ann.get(f"/t/{key}/record.json")
    assert log_of(ann, key).count(exported) == 2
    without_hands = create(client, truckin())
    ann.get(f"/t/{without_hands}/record.json")
    assert tables_of(app).open(without_hands).version == 0


def test_exporting_a_group_shows_in_the_log_of_its_running_table(app):
    group = Group(app)
    fields = {"group": group.key, "players.0.name": "Ann", "players.1.name": "Bo", "options.cards": "on"}
    key = group.client.post("/new/truckin", data=fields).location.rpartition("/")[2]
    assert '"hand"' in group.get("/group.json") and "exported the record" in log_of(group.client, key)


def test_going_over_to_paper_shows_each_hand_under_the_cover_and_then_ends_it(app, client):
    key = create(client, truckin_cards(entry("stage", 0, stage="control"), hands=(ANN, {"food": 2, "ships": 2})))
    phone = seated(app, key, 0)
    tap(phone, key, entry("rules", cards=False))
    assert (hand_on(phone, key), hand_on(phone, key, "?as=1")) == ("3 food, 3 ships and 3 fuel", None)
    tap(phone, key, entry("take-hand", 0))
    assert hand_on(phone, key) is None and "Pass it to Bo" in phone.get(f"/t/{key}").text
    tap(phone, key, op="pass", seat=1)
    assert hand_on(phone, key) == "2 food and 2 ships"
    tap(phone, key, entry("take-hand", 1))
    assert hand_on(phone, key) is None and "Pass it to" not in phone.get(f"/t/{key}").text
    assert "Ann's phone was passed to Bo" in text_of(phone.get(f"/t/{key}/sheet/log").text)


def test_a_player_who_shares_one_phone_is_not_asked_for_on_the_others(app, client):
    record = truckin_cards(hands=(ANN, ANN))
    record["setup"]["players"].append({"name": "Cy", "home": 1, "hand": ANN})
    key = create(client, record)
    ann, cy = seated(app, key, 0), seated(app, key, 2)
    tap(ann, key, entry("stage", 0, stage="control"), entry("control", 0, route=0))
    assert "Pass it to Bo" in cy.get(f"/t/{key}").text
    tap(ann, key, op="pass", seat=1)
    assert "Pass it to" not in cy.get(f"/t/{key}").text
    assert hand_on(cy, key) == "3 food, 3 ships and 3 fuel"


def test_changing_another_s_move_offers_to_pass_the_phone(app, client):
    key = create(client, truckin_cards(hands=(ANN, ANN)))
    ann, bo = seated(app, key, 0), seated(app, key, 1)
    tap(bo, key, entry("stage", 0, stage="control"), entry("control", 0, route=0))
    tap(bo, key, entry("control", 1, route=2), id="route")
    address = f"/t/{key}/sheet/moves?edit=route&seat=1"
    [passing] = [offered for offered in taps_in(ann.get(address).text) if offered.get("op") == "pass"]
    tap(ann, key, **passing)
    assert "control" in {sent["kind"] for one in taps_in(ann.get(address).text) for sent in one.get("entries", ())}


def test_taking_another_s_seat_shows_in_the_log_and_a_first_seat_does_not(app, client):
    key = create(client, truckin_cards())
    ann, _ = seated(app, key, 0), seated(app, key, 1)
    assert "seat" not in text_of(client.get(f"/t/{key}/sheet/log").text)
    tap(ann, key, op="sit", seat=1)
    seated(app, key, 1)
    log = text_of(client.get(f"/t/{key}/sheet/log").text)
    assert re.search("Another phone took the seat of Bo .* Ann's phone took the seat of Bo", log)


def test_the_record_and_the_summary_hold_every_hand(client):
    key = create(client, truckin_cards(hands=(ANN, {"mines": 1})))
    assert client.get(f"/t/{key}/record.json").json["setup"]["players"][1]["hand"] == {"mines": 1}
    assert client.get(f"/api/tables/{key}").json["players"][1]["hand"] == {"food": 0, "ships": 0, "mines": 1, "fuel": 0}


def test_a_game_s_own_code_is_given_no_other_hand(app, client):
    truckin, given = GAMES["truckin"], []

    def screen(state, viewer):
        given.append(list(map(state.cards.shows, state.seats)))
        return truckin.screen(state, viewer)

    tables_of(app).games = {"truckin": replace(truckin, screen=screen)}
    key = create(client, truckin_cards())
    phones = seated(app, key, 0), seated(app, key, 1)
    given.clear()
    for phone in phones:
        phone.get(f"/t/{key}")
    client.get(f"/w/{tables_of(app).open(key).watch_key}/sheet/replay")
    assert given[:2] == [[True, False], [False, True]] and not any(map(any, given[2:])) and given[2:]
