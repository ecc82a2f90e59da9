"""Whole games in every mix of modules, and what the phones are sent."""

import json
import re
from itertools import product
from random import Random

import pytest

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.screen import Link, Viewer
from companion.games.gaia import GAIA
from tests.games.test_offers import everything_offered
from tests.support.choices import offered
from tests.support.fleet_moves import explore, fleet, mapped, random_fleet, sheet
from tests.support.gaia_moves import counted, federation, has, levels
from tests.support.records import finished, on_the_map, replay_of, scored
from tests.support.web import create, seated, sheets_in, text_of

MIXES = [
    {"spaceships": ships, "options__track_bowls": bowls} | ({} if laid else {"map": ""})
    for ships, bowls, laid in product(("", "on"), ("", "on"), (False, True))
] + [{"spaceships": "on", f"options__{way}": "on", "map": ""} for way in ("trade_only", "by_round")]
NEW_FACTIONS = [("tinkeroids", "space-giants"), ("darkanians", "moweyds")]


def played(number):
    factions = (*NEW_FACTIONS[number % 2], "lantids", "gleens")[: 2 + number % 3]
    chosen = {f"players__{row}__faction": name for row, name in enumerate(factions)}
    return random_fleet(number, len(factions), **chosen, **MIXES[number])


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(MIXES)))
def test_a_random_game_replays_to_the_same_result_and_all_on_offer_is_accepted(number):
    record, rng = played(number), Random(0)
    bot = Autoplayer(GAIA, record["setup"], rng)
    for index, logged in enumerate(record["entries"]):
        for choice in everything_offered(GAIA, bot.state, rng.choice(bot.state.seats)) if index % 60 == 30 else ():
            trial = bot.state.copy()
            for sent in choice.entries:
                GAIA.apply(trial, GAIA.parse_entry(sent))
        bot.log(logged)
    assert replay_of(json.loads(json.dumps(record))).state == bot.state
    assert any(logged["kind"] == "explore" for logged in record["entries"]) and scored(finished(record))["finished"]


def within_taps(record, most):
    """The entries that so many taps from the play screen log."""
    state = replay_of(record).state
    choices, found = GAIA.screen(state, Viewer(0, (0,))).dock, []
    for left in reversed(range(most)):
        found += [sent for choice in choices for sent in choice.entries]
        links = [choice.to for choice in choices if isinstance(choice.to, Link) and left]
        opened = (
            sheet(record, to.sheet, **to.params)
            for to in links
            if to.sheet in ("actions", "artifact", "eclipse", "rescore", "granted")
        )
        choices = [choice for one in opened for choice in offered(one)]
    return found


@pytest.mark.parametrize("setup", [{}, {"spaceships": True}])
def test_exploring_every_action_and_every_artifact_are_within_three_taps(setup):
    assert len([sent for sent in within_taps(fleet(**setup), 2) if sent["kind"] == "explore"]) == 4
    actions, artifacts = set(), set()
    for wrecks in (("twilight", "eclipse"), ("rebellion", "tf-mars")):
        for sent in within_taps(fleet(*map(explore, wrecks), federation(), **setup), 3):
            actions.add("eclipse-mine" if sent.get("eclipse") else sent.get("action"))
            artifacts.add(sent.get("artifact"))
    aboard = {name for name, row in replay_of(fleet()).state.rules.actions.items() if row.lies_on}
    assert (aboard - actions, len(aboard), len(artifacts - {None})) == ({"qic-tech"}, 13, 13)


def test_pickers_offer_a_ship_s_token_and_tile_to_its_explorers_alone():
    def offers(*entries):
        record = fleet(*entries, fleet_layout={"tokens": {"eclipse": "gold-12"}, "tiles": {"eclipse": "range-1"}})
        sent = [
            choice.entries[0]
            for name in ("federation", "tech")
            for choice in offered(sheet(record, name))
            if choice.entries
        ]
        return {one.get("token") or one["tile"] for one in sent}

    assert offers(explore("eclipse")) - offers() == {"gold-12", "range-1"}


def test_a_table_without_it_is_sent_nothing_of_it(app, client):
    def pages(record):
        key = create(client, record)
        page = (phone := seated(app, key, 0)).get(f"/t/{key}").text
        return page + "".join(phone.get(address).text for address in set(sheets_in(page)) if "planet" not in address)

    its = re.compile("lost.fleet|asteroid|protoplanet|twilight|artifact|explore", re.I)
    assert not its.findall(pages(on_the_map()))
    assert "gaia-lost-fleet.css" in pages(mapped())


def test_every_sheet_and_screen_is_drawn_with_symbols_that_the_page_has(app, client):
    board = (
        has("1-terra", "institute"),
        counted(vp=40),
        levels(gaia=1),
        explore("twilight"),
        entry("ring", 0, planet="1-terra"),
    )
    key = create(client, mapped(*board, ann="moweyds", spaceships=True))
    phone = seated(app, key, 0)
    page = phone.get(f"/t/{key}").text
    names = ("actions", "artifact", "ring", "tech", "wreck", "more", "layout", "figures", "count", "pass")
    base = next(address for address in sheets_in(page) if "/menu" in address)
    replies = [phone.get(base.replace("/menu", f"/{name}")) for name in names]
    assert {reply.status_code for reply in replies} == {200}
    used = set(re.findall(r'href="#([\w-]+)"', page + "".join(reply.text for reply in replies)))
    assert used - set(re.findall(r' id="([\w-]+)"', page)) == set()


def test_it_has_its_part_of_the_rules_and_a_demo(client):
    rules = text_of(client.get("/rules/gaia").text)
    assert all(
        words in rules
        for words in ("2 QIC: 2 VP + 1 per planet type", "Token income", "Tinkeroids ✧", "Deep space 16b")
    )
    key = client.post("/demo/gaia", data={"with": "lost_fleet"}).location.rpartition("/")[2]
    record = client.get(f"/api/tables/{key}/record").json
    assert record["setup"]["lost_fleet"] and any(logged["kind"] == "explore" for logged in record["entries"])


@pytest.mark.slow
@pytest.mark.parametrize("number", [6, 7, 9])
def test_later_entries_leave_an_earlier_state_as_it_was(number):
    record = played(number)
    items = [step.item for step in replay_of(record).steps]
    replay = replay_of(record | {"entries": []})
    for start in range(0, len(items), 10):
        before, later = repr(replay.state), replay.then(items[start : start + 10])
        assert repr(replay.state) == before != repr(later.state)
        replay = later
    assert replay.state == replay_of(record).state


def test_all_that_a_drawing_refers_to_is_on_the_page(app, client):
    key = create(client, mapped())
    phone = seated(app, key, 0)
    page = phone.get(f"/t/{key}").text
    for sheet_name in ("chart", "federation", "replay"):
        html = page + phone.get(f"/t/{key}/sheet/{sheet_name}").text
        named = re.findall(r' id="([^"]+)"', html)
        assert [name for name in set(named) if named.count(name) > 1] == ["sheet-title"]  # the rest in <template>s
        assert set(re.findall(r'(?:url\(|href=")#([^")]+)', html)) - set(named) == set()
