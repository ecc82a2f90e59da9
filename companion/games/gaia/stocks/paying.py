"""Working out how to pay: the conversions and the burning that cover what a stock lacks."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from companion.core.kit import Json, Offer, entry
from companion.games.gaia.base.bowls import BRAINSTONE_POWER, GAIA_AREA, Bowls
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.base.counts import as_received, has_institute, power_per_token, spare_gaiaformers
from companion.games.gaia.base.entries import Gaiaformer, Power
from companion.games.gaia.base.plans import AS_IT_IS, SHORTAGES, Exchange, Payment
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.stocks.components import CONVERSIONS, Conversion
from companion.games.gaia.stocks.entries import Convert
from companion.games.gaia.stocks.state import stock_of

# What each is worth in power, by the rates at which it is bought. What is back in the next round counts for less.
_WORTH = {"credits": 1, "ore": 3, "knowledge": 4, "qic": 4, "gaiaformers": 3, "power": 1, "tokens": 3, "gaia-area": 2}
# Whatever uses up a resource stands before whatever brings it, so one pass settles all. They are made in reverse.
_IN_ORDER = [
    CONVERSIONS[pair]
    for pair in (
        ("ore", "token"),
        ("power", "ore-credit"),
        ("credits", "qic"),
        ("credits", "knowledge"),
        ("credits", "ore"),
        ("power", "credits"),
        ("knowledge", "credits"),
        ("ore", "credits"),
        ("token", "knowledge"),
        ("power", "knowledge"),
        ("qic", "ore"),
        ("power", "ore"),
        ("gaiaformer", "qic"),
        ("power", "qic"),
    )
]
_GAINS = {row: {resource.id: amount for resource, amount in row.gain.amounts()} for row in _IN_ORDER}
# The shortage that each is made for.
_COVERS = {row: "ore" if "ore" in gains else next(iter(gains)) for row, gains in _GAINS.items()}
# Conversions, each with how often it is made.
Steps = tuple[tuple[Conversion, int], ...]


def is_held(player: Player, row: Conversion) -> bool:
    """It must also bring what it says: the Gleens cannot buy QIC at first."""
    own = row.faction in ("", player.faction_id) and (not row.needs_institute or has_institute(player))
    return own and as_received(player, row.gain) == row.gain


def exchange(row: Conversion, times: int) -> Exchange:
    got = row.gain.amounts()
    return Exchange(row.resource, row.rate * times, {resource.id: amount * times for resource, amount in got})


def converting(seat: int, row: Conversion, times: int = 1) -> Json:
    return entry("convert", seat, pay=row.pay, get=row.get, times=times if times > 1 else None)


class _Bill(NamedTuple):
    goods: tuple[int, ...]
    tokens: int
    gaiaformers: int
    # Each is spent as a sum of its own.
    power: tuple[int, ...]
    with_stone: bool | None
    # A conversion is paid for by burning at most.
    may_convert: bool


def _bill(offer: Offer) -> _Bill:
    due = dict.fromkeys((*RESOURCES, "tokens", "gaiaformers"), 0)
    for cost in offer.price:
        due[cost.resource] = due.get(cost.resource, 0) + cost.amount
    return _Bill(
        goods=tuple(due[name] for name in RESOURCES),
        tokens=due["tokens"],
        gaiaformers=due["gaiaformers"] + isinstance(offer.move, Gaiaformer),
        power=tuple(cost.amount for cost in offer.price if cost.resource == "power"),
        with_stone=False if offer.entries[0].get("brainstone") is False else None,
        may_convert=not isinstance(offer.move, Convert),
    )


class Purse:
    """What one player can pay with."""

    def __init__(self, state: GaiaState, seat: int) -> None:
        self._seat, self._player = seat, state.players[seat]
        self._stock, self._per_token = stock_of(self._player), power_per_token(self._player)
        self._paid: dict[_Bill, Sequence[Payment]] = {}

    def __call__(self, offer: Offer) -> Sequence[Payment]:
        """The ways to pay, the one that gives up least first; or one that says what is missing."""
        move = offer.move
        if isinstance(move, Power):
            return AS_IT_IS
        if isinstance(move, Convert) and move.pay not in (*RESOURCES, "power"):
            lacking = offer.warnings & {*SHORTAGES, "no-gaiaformer"}
            return [Payment(missing={move.row.resource: move.row.rate})] if lacking else AS_IT_IS
        if (bill := _bill(offer)) not in self._paid:
            self._paid[bill] = self._payments(bill)
        return self._paid[bill]

    def _payments(self, bill: _Bill) -> Sequence[Payment]:
        bowls, goods = self._player.bowls, zip(self._stock.items(), bill.goods, strict=True)
        left = {name: held - due for (name, held), due in goods} | {"tokens": bowls.in_bowls - bill.tokens}
        if min(left.values()) >= 0 and self._spent(bill, (), 0):
            return AS_IT_IS
        spare = {
            "power": self._most_power - sum(bill.power),
            "gaiaformers": max(0, spare_gaiaformers(self._player) - bill.gaiaformers),
        }
        rows = self._rows if bill.may_convert else []
        covered = self._covering(left | spare, rows) if spare["power"] >= 0 else ()
        found = [way for steps, rest in covered if (way := self._with_fewest_burns(bill, steps, rest))]
        power = bowls.power(self._per_token, bill.with_stone is not False) - sum(bill.power)
        missing = {name: -amount for name, amount in (left | {"power": power}).items() if amount < 0}
        return _best_first(found) or [Payment(missing=missing or {"power": 1})]

    @cached_property
    def _rows(self) -> list[Conversion]:
        return [row for row in _IN_ORDER if is_held(self._player, row)]

    @cached_property
    def _most_power(self) -> int:
        bowls = self._player.bowls.copy()
        while bowls.can_burn:
            bowls.burn(keep_in_gaia_area=False)
        return bowls.power(self._per_token)

    def _covering(self, left: dict[str, int], rows: list[Conversion]) -> Iterator[tuple[Steps, dict[str, int]]]:
        """Each set of conversions after which nothing is short, in the order to make them, and what it leaves."""
        if min(left.values()) >= 0:
            yield (), left
            return
        for index, row in enumerate(rows):
            if (short := -left[_COVERS[row]]) <= 0:
                continue
            pay, rate = ("power", self._per_token) if row.pay == "token" else (row.resource, row.rate)
            for times in range(1, min(short, _at_hand(left, pay, row) // rate) + 1):
                after = left | {name: left[name] + amount * times for name, amount in _GAINS[row].items()}
                after[pay] -= rate * times
                for steps, rest in self._covering(after, rows[index + 1 :]):
                    yield (*steps, (row, times)), rest

    def _spent(self, bill: _Bill, steps: Steps, burns: int) -> Bowls | None:
        """The bowls after burning, converting and paying the move's power; None if they do not allow it."""
        bowls, per_token = self._player.bowls.copy(), self._per_token
        for _ in range(burns):
            if not bowls.can_burn:
                return None
            bowls.burn(self._player.can(Ability.BURN_TO_GAIA))
        for row, times in steps:
            if row.pay == "token" and bowls.move(3, GAIA_AREA, times) < times:
                return None
            if row.pay == "power" and not _spend(bowls, row.rate * times, per_token):
                return None
            bowls.tokens[1] += row.gain.tokens * times
        if not all(_spend(bowls, power, per_token, bill.with_stone) for power in bill.power):
            return None
        # Burning must not make the brainstone one of the tokens to give up.
        costs_stone = bowls.needs_stone(bill.tokens) and not self._player.bowls.needs_stone(bill.tokens)
        return bowls if bowls.in_bowls >= bill.tokens and not costs_stone else None

    def _with_fewest_burns(self, bill: _Bill, steps: Steps, rest: dict[str, int]) -> "_Candidate | None":
        was = self._player.bowls
        for burns in range((was.tokens[2] + (was.stone == 2)) // 2 + 1):
            if bowls := self._spent(bill, steps, burns):
                power, tokens = bowls.power(self._per_token), bowls.in_bowls
                kept = rest | {"power": power, "tokens": tokens, "gaia-area": bowls.tokens[GAIA_AREA]}
                return _Candidate(self._payment(steps, burns), kept)
        return None

    def _payment(self, steps: Steps, burns: int) -> Payment:
        exchanges = tuple(exchange(row, times) for row, times in steps)
        entries = tuple(converting(self._seat, row, times) for row, times in steps)
        if not burns:
            return Payment(exchanges, entries)
        burn = entry("power", self._seat, move="burn", amount=burns)
        return Payment((burning(self._player, burns), *exchanges), (burn, *entries))


class _Candidate(NamedTuple):
    payment: Payment
    # What the player has afterwards.
    kept: Mapping[str, int]


def burning(player: Player, count: int) -> Exchange:
    """The brainstone comes up first."""
    stone = player.bowls.stone == 2
    return Exchange("burn", count, {"power": (count - stone) * power_per_token(player) + BRAINSTONE_POWER * stone})


def _at_hand(left: Mapping[str, int], pay: str, row: Conversion) -> int:
    """With what can become it for less than power would cost. A token is the one thing that power cannot buy."""
    if pay == "qic":
        return left["qic"] + left["gaiaformers"]
    if pay == "ore":
        bought = left["power"] // CONVERSIONS["power", "ore"].rate if row.get == "token" else 0
        return left["ore"] + max(0, left["qic"]) + left["gaiaformers"] + bought
    return left[pay]


def _spend(bowls: Bowls, power: int, per_token: int, with_stone: bool | None = None) -> bool:
    if bowls.power(per_token, with_stone is not False) < power:
        return False
    bowls.spend(power, per_token, with_stone)
    return True


def _best_first(ways: list[_Candidate]) -> list[Payment]:
    """Without those that leave no more of anything than a better one."""

    def rank(way: _Candidate) -> tuple[int, bool, int]:
        worth = sum(_WORTH[name] * amount for name, amount in way.kept.items())
        return -worth, way.payment.burned > 0, len(way.payment.entries)

    best: list[_Candidate] = []
    for way in sorted(ways, key=rank):
        if not any(all(better.kept[name] >= amount for name, amount in way.kept.items()) for better in best):
            best.append(way)
    return [way.payment for way in best]
