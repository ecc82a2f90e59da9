"""Entering a Gaia Project record with a map on phones, by the fewest taps that the screens allow."""

import json
from collections import Counter, defaultdict
from contextlib import contextmanager
from itertools import zip_longest

from companion.games.gaia import GAIA
from companion.games.gaia.flights.rules import ships_of
from companion.games.gaia.starmap.state import map_of, planet_at
from tests.support.figures import set_figures
from tests.support.phone import SAME_TAP_MS

# The fields that tell one button's entry from another's.
_TELLING = (
    "kind",
    "seat",
    "planet",
    "to",
    "track",
    "tile",
    "covers",
    "booster",
    "token",
    "action",
    "take",
    "power",
    "hex",
    "from",
    "by_ship",
    "number",
    "boosts",
    "order",
    "pay",
    "get",
    "times",
    "move",
    "amount",
    "wild",
    "wreck",
    "artifact",
    "brainstone",
    "token_first",
)
# Of the controls that log an entry or lead to the ways to pay for it. `with` names the action that must bring it,
# and `alone` rules out a button that converts something for it.
_INDEX = """([selector, wanted, telling]) => [...document.querySelectorAll(selector)].findIndex((control) => {
    const { tap } = control.dataset;
    const address = new URL(control.getAttribute("hx-get"), location);
    const entries = tap ? JSON.parse(tap).entries : JSON.parse(address.searchParams.get("move"));
    const sent = entries?.at(-1);
    const value = (entry, name) => JSON.stringify(name === "times" ? (entry.times ?? 1) : entry[name]);
    const same = (name) => value(sent, name) === value(wanted, name);
    const open = (name) => name === "planet" && !(name in wanted);
    const action = entries?.slice(0, -1).find(({ kind }) => kind === "use")?.action ?? null;
    return sent && telling.every((name) => same(name) || open(name))
        && !(wanted.alone && entries.slice(0, -1).some(({ kind }) => kind === "convert" || kind === "power"))
        && (!("with" in wanted) || wanted.with === action)
        && String(sent.rewards?.toSorted()) === String(wanted.rewards?.toSorted());
})"""
_FOLLOW_UPS = "() => [...document.querySelectorAll('[data-opens]')].map((prompt) => prompt.id)"
_WHERE = """(control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return {
        smaller_charge: control.matches(".answers details *"),
        folded: control.matches("details:not([open]) :not(summary)"),
        under_a_finger: control.contains(document.elementFromPoint(x + width / 2, y + height / 2)),
        on_the_map: control instanceof SVGElement,
    };
}"""


class Player:
    """One phone. It counts its taps, and those for which it had to scroll."""

    def __init__(self, phone):
        self.phone, self.page, self.scrolls, self.latest = phone, phone.page, 0, None
        # Whether it has answered with a smaller charge than was offered, which is folded away.
        self.took_less = False

    @property
    def scope(self):
        return "#sheet" if self.phone.sheet.is_visible() else "#live"

    def tap(self, target):
        control = self.phone.find(target) if isinstance(target, str) else target
        where = control.evaluate(_WHERE)
        self.took_less |= where["smaller_charge"]
        if where["folded"]:
            self.phone.unfold(control)
            where = control.evaluate(_WHERE)
        if not where["under_a_finger"] and where["on_the_map"]:
            zoom = self.page.locator(f"{self.scope} [data-zoom]:visible")
            if zoom.count():
                self.phone.tap(zoom)
                where = control.evaluate(_WHERE)
        if not where["under_a_finger"]:
            self.scrolls += 1
            control.evaluate("control => control.scrollIntoView({ block: 'center' })")
        self.phone.tap(control)
        self.page.evaluate("() => [window, document.querySelector('main')].forEach((box) => box.scrollTo(0, 0))")
        return self

    def logs(self, sent):
        """Taps the button for this entry, if there is one in sight."""
        for kind in ("[data-tap]", "[hx-get*='pay?move=']"):
            selector = f"{self.scope} {kind}"
            if (index := self.page.evaluate(_INDEX, [selector, sent, _TELLING])) >= 0:
                self.tap(self.page.locator(selector).nth(index))
                return self if kind == "[data-tap]" else self.logs(sent)
        return False

    def has(self, selector):
        return (
            self.page.locator(f"{self.scope} {selector}").first
            if self.page.locator(f"{self.scope} {selector}").count()
            else None
        )

    def close(self):
        return self.tap("Close") if self.phone.sheet.is_visible() else self

    def dock(self, name):
        return self.close().tap(self.phone.find(name, "#dock"))

    def ship(self, number):
        """One in empty space is tapped on the map."""
        if in_space := self.close().has(f"#starmap [hx-get$='ship={number}']"):
            return self.tap(in_space)
        return self.dock("Trade").tap(f"Ship {number}")

    def planet(self, planet):
        return self.close().tap(self.page.locator(f"#starmap [hx-get$='planet={planet}']"))


def _on_a_planet(player, sent, state):
    if sent["planet"].endswith("-lost") and "hex" in sent:
        return player.logs(sent) or player.close().tap("Menu").tap("Lost Planet").logs(sent)
    if player.planet(sent["planet"]).logs(sent):
        return True
    if "from" not in sent:
        return False
    number = ships_of(state, sent["seat"]).index(tuple(sent["from"])) + 1
    if tab := player.has(f"[hx-get$='ship={number}']"):
        return player.tap(tab).logs(sent)
    player.ship(number).tap("Further")
    target = player.has(f".target[hx-get*='planet={sent['planet']}&']")
    return player.tap(target).logs(sent) if target else player.logs(sent)


def _fly(player, sent, state):
    number, planet = ships_of(state, sent["seat"]).index(tuple(sent["from"])) + 1, planet_at(state, tuple(sent["to"]))
    player.ship(number)
    for further in (False, True):
        if further:
            player.tap("Further")
        if player.logs(sent):
            return True
        boosted = ".target[hx-get$='to={}%2C{}']".format(*sent["to"])
        if target := player.has(f".target[hx-get*='planet={planet}&']") or player.has(boosted):
            return player.tap(target).logs(sent)
        if player.has(f""".target[data-tap*='"planet":"{planet}"']"""):
            break
    return planet and _on_a_planet(player, sent | {"planet": planet}, state)


def _tech(player, sent, state):
    if not player.has(".tile"):
        player.close().tap("Menu").tap("Tech tile")
    if "covers" not in sent:
        return player.logs(sent)
    tile = f"[hx-get*='tile={sent['tile']}']"
    return player.tap(player.has(tile) or player.tap("Other advanced").has(tile)).logs(sent)


def _federation(player, sent, state):
    if "hexes" not in sent:
        return player.logs({name: sent[name] for name in ("kind", "seat", "token")})
    wanted = {tuple(at) for at in sent["hexes"]}
    options = player.dock("Federate").page.locator("#sheet [data-hexes]").all()
    gaps = [len(wanted ^ {*map(tuple, json.loads(option.get_attribute("data-hexes")))}) for option in options]
    if gaps and gaps.index(min(gaps)):
        player.tap(options[gaps.index(min(gaps))])
    while differing := wanted ^ {*map(tuple, json.loads(player.has("form").get_attribute("data-entry"))["hexes"])}:
        player.tap(player.has("path[data-hex='{},{}']".format(*min(differing))))
    return player.tap(player.has(f"""button[value*='"token":"{sent["token"]}"']"""))


def _action(player, sent, state):
    player.dock("Actions")
    return (player.tap("Score a federation token") if "token" in sent else player).logs(sent)


def _charge(player, sent, state):
    is_free = sent["power"] <= 1 and map_of(state).players[sent["seat"]].latest_offer <= 1
    if is_free and not state.setup.options.track_bowls:
        return True  # it is free, and needs no tap
    return not sent["power"] or player.close().logs(sent) or player.close().tap("Menu").tap("Charge").logs(sent)


def _count(player, sent, state):
    player.close().tap(player.has(f"#counts [hx-get$='seat={sent['seat']}']"))
    set_figures(player.phone.sheet, sent["counts"], player.tap)
    return player.tap("Save the count")


def _from_the_dock(name):
    return lambda player, sent, state: player.logs(sent) or player.close().logs(sent) or player.dock(name).logs(sent)


_BY_KIND = {
    "booster": lambda player, sent, state: player.tap("Pick").logs(sent),
    "research": _from_the_dock("Research"),
    "pass": lambda player, sent, state: player.dock("Pass").logs(sent),
    "space-station": lambda player, sent, state: player.dock("Station").logs(sent),
    "tech": _tech,
    "federation": _federation,
    "action": _action,
    "charge": _charge,
    "explore": _from_the_dock("Actions"),
    "artifact": lambda player, sent, state: player.dock("Actions").tap("An artifact").logs(sent),
    "fly": _fly,
    "tally": _count,
    **dict.fromkeys(("mine", "upgrade", "gaiaformer", "swap", "ring"), _on_a_planet),
    "deliver": _on_a_planet,
}


def _in_sight(player, sent, state):
    return player.close().logs(sent)


def enter(player, sent, state):
    return _BY_KIND.get(sent["kind"], _in_sight)(player, sent, state)


@contextmanager
def takes_its_turn(player, sent, version):
    """Waits for this version of the table first, and afterwards for what opens by itself."""
    if sent == player.latest:
        player.phone.later(SAME_TAP_MS)  # any sooner, it is taken for a double tap
    player.latest = sent
    player.phone.until(f"document.getElementById('table').dataset.version >= {version}")
    follow_ups = set(player.page.evaluate(_FOLLOW_UPS))
    before = player.page.locator("#table").get_attribute("data-accepted")
    yield
    assert not player.page.locator("#refusals > *").count(), sent
    tapped = player.page.locator("#table").get_attribute("data-accepted") != before
    if tapped and set(player.page.evaluate(_FOLLOW_UPS)) - follow_ups:
        player.phone.until("document.querySelector('#sheet[open]:not([aria-busy=true])')")


def play(phones, record):
    """Each entry on its own player's phone. Returns the taps that each entry took, and the scrolls, by kind."""
    players, state = [Player(phone) for phone in phones], GAIA.start(GAIA.parse_setup(record["setup"]))
    taps, scrolls, last = defaultdict(list), Counter(), phones[-1]
    action = {}
    for sent, following in zip_longest(record["entries"], record["entries"][1:], fillvalue={}):
        if sent["kind"] == "use" and ("from" in following or state.rules.actions[sent["action"]].grant):
            action = {"with": sent["action"]}  # the move that it brings logs it
            GAIA.apply(state, GAIA.parse_entry(sent))
            continue
        player, version = players[sent.get("seat", 0)], last.version
        before, last = (player.phone.taps, player.scrolls), player.phone
        with takes_its_turn(player, sent, version):
            assert enter(player, sent | action, state), sent
        action = {}
        kind, player.took_less = "smaller-charge" if player.took_less else sent["kind"], False
        taps[kind].append(player.phone.taps - before[0])
        scrolls[sent["kind"]] += player.scrolls - before[1]
        GAIA.apply(state, GAIA.parse_entry(sent))
    return taps, scrolls
