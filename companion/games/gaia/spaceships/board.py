"""The Trade board: both tracks, the player's ships, and the races for trade tokens and Culture Level."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Message, Part, Sheet, Text, entry, in_all, link
from companion.games.gaia.base.asking import is_open
from companion.games.gaia.base.components.tracks import CHARGING_LEVEL, LEVEL_CHARGE
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.final import tile_points
from companion.games.gaia.base.offers.research import step_on
from companion.games.gaia.base.plans import Plan, paying, plans
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Glyph, glyphs
from companion.games.gaia.spaceships.components import BONUS, REWARDS, SHIPS, TRACKS, TRADE_TOKENS, VOLUME, Volume
from companion.games.gaia.spaceships.counts import culture_parts
from companion.games.gaia.spaceships.fleet import can_set_out, ship_range
from companion.games.gaia.spaceships.rules import own_tokens_placed, wild_tokens_left
from companion.games.gaia.spaceships.state import volume

Picture = tuple[Glyph, ...]


class Runner(NamedTuple):
    # None for the neutral player.
    seat: int | None
    # None until it has been counted.
    reached: int | None
    parts: Sequence[Part] = ()
    # The player's own tokens that are left, and the wild ones.
    left: int = 0
    wild: int = 0
    # Where the app does not follow it: the round in which it was last counted.
    as_of: int | None = None
    # What it would score now, if its tile is in play and every count is current.
    vp: int | None = None


class Race(NamedTuple):
    runners: list[Runner]
    # Whether its final tile is in play.
    scores: bool


def _race(state: GaiaState, tile: str, runners: list[Runner], current: bool = True) -> Race:
    scores = tile in state.setup.final_tiles
    if scores and len(runners) == 2:
        runners.append(Runner(None, state.rules.final_tiles[tile].neutral))
    if scores and current:
        points = tile_points([runner.reached or 0 for runner in runners])
        runners = [runner._replace(vp=vp) for runner, vp in zip(runners, points, strict=True)]
    return Race(sorted(runners, key=lambda runner: -(runner.reached or 0)), scores)


def token_race(state: GaiaState) -> Race:
    def runner(seat: int) -> Runner:
        left, wild = TRADE_TOKENS - own_tokens_placed(state, seat), wild_tokens_left(state, seat)
        return Runner(seat, figure(state.players[seat], "trade-tokens"), left=left, wild=wild)

    return _race(state, "trade-tokens", list(map(runner, state.seats)))


def culture_race(state: GaiaState) -> Race:
    followed = state.setup.logs_moves

    def runner(seat: int) -> Runner:
        player = state.players[seat]
        if not followed and player.counted_in is None:
            return Runner(seat, None)
        parts = [part for part in culture_parts(player) if part.value]
        return Runner(seat, sum(part.value for part in parts), parts, as_of=None if followed else player.counted_in)

    return _race(state, "culture", list(map(runner, state.seats)), current=followed)


class Stop(NamedTuple):
    """A level: what it adds for good, and what it brings once."""

    lasting: Picture
    once: Picture
    says: Text


def _ships(row: Volume, below: Volume) -> Picture:
    more_ships = [Glyph("ships", str(row.ships))] * (row.ships != below.ships)
    return (*more_ships, *[Glyph("range", f"+{row.extra_range}")] * (row.extra_range != below.extra_range))


def _stops(track: str, lasting: Sequence[Picture], prizes: dict[int, Picture]) -> list[Stop]:
    once = prizes | {CHARGING_LEVEL: (Glyph("power", f"+{LEVEL_CHARGE.charge}"),)}
    return [
        Stop(
            picture, once.get(level, ()), Message("Level {level}: {gain}.", level=level, gain=TRACKS[track].text(level))
        )
        for level, picture in enumerate(lasting)
    ]


_NO_SHIPS = Volume(0, 0)
_REWARDS = tuple(glyph for reward in REWARDS.values() for glyph in glyphs(reward))
_NEW_REWARDS = [_REWARDS[below:row] for below, row in pairwise([0, *(row.choices for row in BONUS[:-1])])]
STOPS = {
    "trade-bonus": _stops(
        "trade-bonus", [*_NEW_REWARDS, (Glyph(text=Message("2 of 4")),)], dict.fromkeys((2, 4), (Glyph("tile"),))
    ),
    "trade-volume": _stops(
        "trade-volume",
        [_ships(row, below) for below, row in pairwise([_NO_SHIPS, *VOLUME])],
        {4: (Glyph("research", "+1"),), 5: (Glyph("federation"),)},
    ),
}


class Lane(NamedTuple):
    track: str
    # Each seat's level, and what the viewer has on theirs.
    levels: list[int]
    yours: Picture
    # The step to the next level, and its price where the app knows it.
    choice: Choice | None = None
    price: Mapping[str, int] | None = None

    @property
    def name(self) -> Text:
        return TRACKS[self.track].name

    @property
    def stops(self) -> list[Stop]:
        """No field, since a board's data is compared after every tap."""
        return STOPS[self.track]


class Berth(NamedTuple):
    """A ship on the map, and where it stands if the app knows that."""

    choice: Choice | None = None
    place: Text = ""


class Fleet(NamedTuple):
    berths: list[Berth]
    in_supply: int
    moves: list[Choice]
    # None where the app does not know the player's navigation.
    range: int | None = None
    # The ships that this round's income has just brought, where no other prompt says so.
    to_place: int = 0


class TradeBoard(NamedTuple):
    # None for an onlooker.
    seat: int | None
    lanes: list[Lane]
    fleet: Fleet | None
    tokens: Race
    culture: Race


def _yours(track: str, level: int) -> Picture:
    return _REWARDS[: BONUS[level].choices] if track == "trade-bonus" else _ships(VOLUME[level], _NO_SHIPS)


def _lane(state: GaiaState, seat: int | None, track: str, step: Plan | None) -> Lane:
    levels = [player.research[track] for player in state.players]
    lane = Lane(track, levels, () if seat is None else _yours(track, levels[seat]))
    if seat is None or not step:
        return lane
    ahead = Message("to level {level}", level=levels[seat] + 1)
    choice = Choice(lane.name, paying(state, step), ahead, primary=step.can_pay and is_open(step.warnings))
    return lane._replace(choice=choice, price=in_all(step.price) if state.setup.logs_moves else None)


def fleet_on_the_cardboard(state: GaiaState, seat: int) -> Fleet:
    player = state.players[seat]
    ships = figure(player, "ships")
    fleet = Fleet([Berth()] * ships, max(0, volume(player).fleet - ships), [])
    if state.setup.logs_moves:
        moves = [
            Choice(Message("Build by ship"), link("mine", how="ship") if ships else None),
            Choice(Message("Deliver"), link("deliver"), primary=can_set_out(state, seat)),
        ]
        return fleet._replace(moves=moves, range=ship_range(state, seat))
    moves = [
        Choice(Message("One built a mine"), entry("tally", seat, counts={"ships": ships - 1}) if ships else None),
        Choice(Message("One more"), entry("tally", seat, counts={"ships": ships + 1}) if fleet.in_supply else None),
    ]
    return fleet._replace(moves=moves, to_place=player.received.of(SHIPS))


def trade_board(state: GaiaState, seat: int | None, fleet: Fleet | None = None) -> TradeBoard:
    """A module that knows where the ships stand gives the `fleet`."""
    steps: dict[str, Plan] = {}
    if seat is not None and state.round:
        fleet = fleet or fleet_on_the_cardboard(state, seat)
        found = plans(state, (step_on(state, seat, track) for track in TRACKS))
        steps = {step.entries[-1]["track"]: step for step in found}
    lanes = [_lane(state, seat, track, steps.get(track)) for track in TRACKS]
    return TradeBoard(seat, lanes, fleet, token_race(state), culture_race(state))


def trade_sheet(state: GaiaState, ask: Ask, fleet: Fleet | None = None) -> Sheet:
    board = trade_board(state, ask.seat, fleet)
    return Sheet(Message("Trade"), template="spaceships/board", data=board, shape="board")
