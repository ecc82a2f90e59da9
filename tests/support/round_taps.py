"""Entering a Gaia Project record that is logged once a round, on each player's own phone."""

from collections import defaultdict

from tests.support.figures import set_figures
from tests.support.map_taps import Player


def _as_on_the_board(counts):
    return counts | {
        "board-mines": counts["mines"] - counts["lost-planet"],
        "action-academies": counts["academies"] - counts["knowledge-academies"],
    }


def _check(player, read, sent):
    set_figures(player.dock("Pass").phone.sheet, _as_on_the_board(read), player.tap, "0.counts.")
    booster = player.has(f"""button[value*='"booster":"{sent.get("booster")}"']""")
    return player.tap(booster or player.has("button.primary"))


def _count(player, counts):
    player.tap(player.has("#counts .primary"))
    set_figures(player.phone.sheet, counts, player.tap)
    return player.tap("Save the count")


def play(phones, record):
    """Returns the taps of each check and each final count, and of each player's whole game."""
    players, taps, read, last = [Player(phone) for phone in phones], defaultdict(list), {}, phones[-1]
    at_first = [phone.taps for phone in phones]
    finals = {sent["seat"]: sent["counts"] for sent in record["entries"] if sent["kind"] == "tally"}
    for sent in record["entries"]:
        # Whoever made the last entry starts the next round.
        player = players[sent.get("seat", phones.index(last))]
        version = last.page.locator("#table").get_attribute("data-version")
        player.phone.until(f"document.getElementById('table').dataset.version >= {version}")
        before, last, kind = player.phone.taps, player.phone, sent["kind"]
        if kind == "tally" and "tiles" in sent["counts"]:
            # These records have it only at the end, and a player would know it in every round.
            late = {name: finals[sent["seat"]].get(name, 0) for name in ("federated-structures",)}
            read = (late if sent["counts"]["federation-tokens"] else dict.fromkeys(late, 0)) | sent["counts"]
        elif kind == "tally":
            _count(player, sent["counts"])
            taps["count"].append(last.taps - before)
        elif kind == "pass":
            _check(player, read, sent)
            taps["check"].append(last.taps - before)
        else:
            assert (player.tap("Pick a booster") if kind == "booster" else player).logs(sent), sent
        assert not player.page.locator("#refusals > *, #sheet[open]").count(), sent
    return dict(taps) | {"game": [phone.taps - first for phone, first in zip(phones, at_first, strict=True)]}
