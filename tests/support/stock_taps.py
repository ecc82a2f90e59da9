"""Entering a Gaia Project record with resources on phones, where one tap may log a move, its action and payment."""

from collections import Counter, defaultdict
from itertools import takewhile

from companion.core.entry import entry
from companion.games.gaia import GAIA
from companion.games.gaia.base.asking import offer
from companion.games.gaia.base.plans import plan
from companion.games.gaia.flights.offers import launch_of
from companion.games.gaia.starmap.planets import plans_on
from companion.games.gaia.stocks.state import stock_of
from tests.support.map_taps import Player, enter, takes_its_turn

_MOST_TIMES = 6
_NOBODY_S_MOVE = ("tally", "round", "finish", "charge", "receive", "income-order", "tech", "ship", "pass")


def _pays(sent):
    return sent["kind"] == "convert" or (sent["kind"] == "power" and sent["move"] in ("burn", "gaia"))


def _by_ship(sent):
    return sent["kind"] in ("fly", "deliver") or sent.get("by_ship")


def _after(state, *entries):
    return state.rules.book.after(state, *entries)


def _holdings(state, seat):
    player = state.players[seat]
    return stock_of(player), player.bowls, player.converted_gaiaformers


def _as_usual(state, move):
    """Without a word on the brainstone, where that changes nothing."""
    plain = [{name: value for name, value in sent.items() if name != "brainstone"} for sent in move]
    if plain == move:
        return move
    seat = move[-1]["seat"]
    return plain if _holdings(_after(state, *plain), seat) == _holdings(_after(state, *move), seat) else move


def _goes_along(state, use, move):
    """Whether the screens log this action in the same tap as this move."""
    if use["kind"] != "use" or move.get("seat") != use["seat"]:
        return False
    if _by_ship(move):
        usual = [sent.get("action") for sent in launch_of(state, use["seat"]).begun.entries]
        return usual == [use["action"]]
    grant = state.rules.actions[use["action"]].grant
    return bool(grant and move["kind"] in grant.kinds)


def _next_taps(state, entries):
    """The entries that are made alone, those that the next move's tap brings along, and that move with its action."""
    seat = entries[0].get("seat")
    paying = list(takewhile(lambda sent: _pays(sent) and sent["seat"] == seat, entries))
    move = entries[len(paying) : len(paying) + 2]
    if paying and (not move or move[0].get("seat") != seat or move[0]["kind"] in _NOBODY_S_MOVE):
        return paying, [], []
    if len(move) < 2 or not _goes_along(_after(state, *paying) if paying else state, *move):
        move = move[:1]
    for alone in range(len(paying)):
        then = _after(state, *paying[:alone])
        whole = plan(then, offer(then, *move))
        if whole and _holdings(_after(then, *whole.entries), seat) == _holdings(_after(state, *paying, *move), seat):
            return paying[:alone], paying[alone:], move
    return paying, [], move


def _convert(player, sent):
    """From the tray, by the figure that it raises."""
    count = "times" if sent["kind"] == "convert" else "amount"
    raises = {"token": "bowl-3", None: "bowl-3", "ore-credit": "ore"}.get(sent.get("get"), sent.get("get"))
    left = sent.get(count, 1)
    while left:
        now = min(left, _MOST_TIMES)
        wanted = sent | {count: now}
        if not player.logs(wanted):
            player.close().tap(player.page.locator(f"#foot [hx-get*='of={raises}&']"))
            if not player.logs(wanted):
                return left != sent.get(count, 1) and _convert(player, sent | {count: left})
        left -= now
    return True


def _with_its_action(player, use, move, state):
    wanted = move | {"with": use["action"]}
    on_its_card = plans_on(state, move["seat"], move["planet"]) if "planet" in move else []
    if _by_ship(move) or any(one.action == use["action"] for one in on_its_card):
        return enter(player, wanted, state)
    return player.dock("Actions").tap(player.has(f"[hx-get*='action={use['action']}']")).logs(wanted)


def _use(player, sent):
    if player.dock("Actions").logs(sent):
        return True
    picker = player.has(f"[hx-get*='action={sent['action']}']")
    return picker and player.tap(picker).logs(sent)


def _tap_in(player, move, state, alone):
    sent = move[-1] | {"alone": alone}
    if len(move) > 1:
        return _with_its_action(player, move[0], sent, state)
    if sent["kind"] == "power" and sent["move"] == "gaia":
        return player.close().tap("Menu").tap("Power").logs(sent)
    if _pays(sent):
        return _convert(player, sent)
    if sent["kind"] == "use":
        return _use(player, sent)
    due = state.players[sent.get("seat", 0)].follow_ups
    if sent.get("bought") and any(one.kind == "research" for one in due):
        player.close().logs({"kind": "done", "seat": sent["seat"]})
    return enter(player, sent | {"with": None} if sent["kind"] in ("mine", "gaiaformer") else sent, state)


class Table:
    def __init__(self, phones, record, server, logged):
        self.players, self.server, self.key = [Player(phone) for phone in phones], server, phones[0].key
        self.state = GAIA.start(GAIA.parse_setup(record["setup"]))
        for sent in record["entries"][:logged]:
            GAIA.apply(self.state, GAIA.parse_entry(sent))
        self.taps, self.scrolls, self.without_a_button = defaultdict(list), Counter(), []
        # By seat, the charges that the server has logged by itself and that the record has yet to come to.
        self.charged = Counter()
        self.left, self.put_back = record["entries"][logged:], 0
        self.version = phones[-1].version

    def _needs_no_tap(self, sent):
        if sent["kind"] == "charge" and self.charged[sent["seat"]]:
            self.charged[sent["seat"]] -= 1
            return True
        if sent["kind"] == "income-order":
            return _holdings(_after(self.state, sent), sent["seat"]) == _holdings(self.state, sent["seat"])
        return False

    def _send(self, *entries):
        for sent in entries:
            self.server.add(self.key, sent)
            self.version += 1

    def _tap(self, move, brought):
        move, alone = _as_usual(_after(self.state, *brought) if brought else self.state, move), not brought
        sent, player = move[-1], self.players[move[-1].get("seat", 0)]
        before = player.phone.taps, player.scrolls
        with takes_its_turn(player, sent, self.version):
            if not _tap_in(player, move, self.state, alone):
                self.without_a_button.append(sent)
                player.close()
                self._send(*move)
        self.version = max(self.version, player.phone.version)
        self.scrolls[sent["kind"]] += player.scrolls - before[1]
        return player.phone.taps - before[0]

    def _note_free_charges(self, since):
        """The server takes a free charge that can only help. If the record does not, the bowls are put back."""
        answers = list(takewhile(lambda sent: sent["kind"] not in ("mine", "upgrade", "round"), self.left))
        for sent in self.server.entries(self.key)[since:]:
            if sent["kind"] != "charge":
                continue
            if any(one["kind"] == "charge" and one["seat"] == sent["seat"] for one in answers):
                self.charged[sent["seat"]] += 1
            else:
                bowls = self.state.players[sent["seat"]].bowls
                counts = {f"bowl-{n}": bowls.tokens[n] for n in (1, 2, 3)}
                counts |= {"brainstone": bowls.stone} if bowls.stone in (1, 2, 3) else {}
                self._send(entry("tally", sent["seat"], counts=counts))
                self.put_back += 1

    def make(self, move, brought=()):
        sent, self.left = move[-1], self.left[len(move) + len(brought) :]
        logged = len(self.server.entries(self.key)) if sent["kind"] in ("mine", "upgrade") else None
        if sent["kind"] == "tally":
            self._send(sent)
        else:
            self.taps[sent["kind"]].append(0 if self._needs_no_tap(sent) else self._tap(move, brought))
        for one in (*brought, *move[:-1]):
            self.taps[one["kind"]].append(0)
        for one in (*brought, *move):
            GAIA.apply(self.state, GAIA.parse_entry(one))
        if logged is not None:
            self._note_free_charges(logged)


def play(phones, record, server, logged=0):
    """As `map_taps.play`, but that tallies go in through the API, uncounted. So does an entry that has no button.

    The table has `logged` so many of the entries already.
    """
    table = Table(phones, record, server, logged)
    while table.left:
        alone, brought, move = _next_taps(table.state, table.left)
        for sent in alone:
            table.make([sent])
        if move:
            table.make(move, brought)
    return table
