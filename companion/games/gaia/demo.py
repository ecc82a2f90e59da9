"""Made-up games, played by picking among the offers."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from random import Random
from typing import cast

from companion.core.game import Demo
from companion.core.kit import Autoplayer, Game, Json, Offer, entry, in_all, of_kind
from companion.games.gaia.base.asking import offers, on_a_map
from companion.games.gaia.base.components.effects import LOST_PLANET, FollowUp
from companion.games.gaia.base.components.prices import range_qic
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.entries import Mine, Research, Upgrade
from companion.games.gaia.base.setup_form import GaiaSetupForm
from companion.games.gaia.base.setup_parts import draw_faction, draw_tiles
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.prompts import setup_steps
from companion.games.gaia.board.dealing import deal
from companion.games.gaia.spaceships.components import TRACKS
from companion.games.gaia.spaceships.fleet import SHIP_MOVE
from companion.games.gaia.spaceships.state import trade_of

NAMES = ("Ada", "Ben", "Cleo", "Dev")
# The kinds of move that a turn is drawn from, and how often.
_TURNS = {("mine", "gaiaformer"): 5, ("upgrade",): 4, ("research",): 2, ("deliver",): 4, ("use", "action"): 1}
_FEW_SATELLITES = 4
_DEMO_ROUND, _DEMO_TURNS, _DEMO_TILE = 4, 4, "delivery-3"
# It may take a seat's turn, and returns whether it did.
Turn = Callable[[Autoplayer[GaiaState], int], bool]


def random_setup(
    game: Game[GaiaState],
    rng: Random,
    players: int = 4,
    spaceships: bool = True,
    with_map: bool = False,
    **options: bool,
) -> Json:
    rules = cast(GaiaSetupForm, game.setup_form).rules({"spaceships": "on"} if spaceships else {})
    factions: list[str] = []
    for _ in range(players):
        factions.append(draw_faction(rng, factions, rules))
    seated = [{"name": name, "faction": faction} for name, faction in zip(NAMES, factions, strict=False)]
    setup = {"spaceships": spaceships, "players": seated, **draw_tiles(rng, players, rules), "options": options}
    if with_map:
        setup["map"] = [{"sector": sector, "at": list(at), "turn": turn} for sector, at, turn in deal(rng, players)]
    return setup


def _takes(state: GaiaState, due: FollowUp, offer: Offer) -> bool:
    """Whether this is the move that is due, and not another of its kind."""
    if isinstance(offer.move, Mine):
        return state.rules.planets[offer.move.planet].lost == (due == LOST_PLANET) and range_qic(offer.price) <= 1
    return not (isinstance(offer.move, Research | Upgrade) and offer.price)


def _waiting(state: GaiaState, seat: int) -> list[Offer]:
    """What the player's last move brought, or else what they have to answer or place."""
    for due in state.players[seat].follow_ups:
        if due == SHIP_MOVE:
            return offers(state, seat, "deliver") or offers(state, seat, "fly") or offers(state, seat, "done")
        of_its_kind = offers(state, seat, *(due.grant.kinds if due.grant else [due.kind]))
        if found := [offer for offer in of_its_kind if _takes(state, due, offer)]:
            return found
    return offers(state, seat, "charge", "receive", "ship", "power")


def _settle(bot: Autoplayer[GaiaState]) -> None:
    while any(bot.take(_waiting(bot.state, seat)) for seat in bot.state.seats):
        pass


def _federate(bot: Autoplayer[GaiaState], seat: int) -> bool:
    player = bot.state.players[seat]
    if not on_a_map(bot.state) and len(player.structures) < 5 * (len(player.tokens) + 1):
        return False
    return bot.take(
        [one for one in offers(bot.state, seat, "federation") if in_all(one.price).total() <= _FEW_SATELLITES]
    )


def _take_turn(bot: Autoplayer[GaiaState], seat: int) -> None:
    state, rng = bot.state, bot.rng
    [kinds] = rng.choices(list(_TURNS), list(_TURNS.values()))
    found = offers(state, seat, *kinds)
    if "mine" in kinds:
        found = [offer for offer in found if not range_qic(offer.price) and not in_all(offer.price)["ships"]]
    if bot.take(found) and not on_a_map(state) and kinds[0] in ("mine", "upgrade"):
        neighbour = rng.choice(state.seats)
        if neighbour != seat and state.points[neighbour] > 2:
            bot.log(entry("charge", neighbour, power=rng.choice((1, 1, 2))))
    if not found and not ("deliver" in kinds and bot.take(offers(state, seat, "fly"))):
        steps = of_kind(Research, offers(state, seat, "research"))
        bot.take([step for step in steps if "mine" in kinds and step.move.track == "navigation"] or steps)


def _begin_round(bot: Autoplayer[GaiaState], number: int, first: int | None = None) -> None:
    """Everyone passes in the round before: the seat `first` ahead of the others, so that it begins."""
    order = bot.state.order if number > 1 else []
    for seat in sorted(bot.rng.sample(order, len(order)), key=lambda seat: seat != first):
        bot.take(offers(bot.state, seat, "pass"))
    bot.log(entry("round", number=number))
    _settle(bot)


def play(
    game: Game[GaiaState], setup: Json, rng: Random, rounds: int, turns: int, own_turn: Turn = lambda bot, seat: False
) -> Autoplayer[GaiaState]:
    """Up to the passing of the last of these rounds. `own_turn` may take a turn for a module."""
    bot = Autoplayer(game, setup, rng)
    for step in setup_steps(bot.state) if bot.state.setup.logs_moves else ():
        bot.take(offers(bot.state, step.seat, step.piece.id if step.piece.id not in STRUCTURES else "start"))
    for number in range(1, rounds + 1):
        _begin_round(bot, number)
        for seat in bot.state.order * turns:
            if not (own_turn(bot, seat) or _federate(bot, seat)):
                _take_turn(bot, seat)
            _settle(bot)
    return bot


def up_to_the_visitor(game: Game[GaiaState], setup: Json, rng: Random, own_turn: Turn) -> Autoplayer[GaiaState]:
    """For a demo, whose visitor takes the first seat: three rounds, and the start of a fourth that it begins."""
    bot = play(game, setup, rng, _DEMO_ROUND - 1, _DEMO_TURNS, own_turn)
    _begin_round(bot, _DEMO_ROUND, first=0)
    return bot


def _saves_the_first_delivery(bot: Autoplayer[GaiaState], seat: int) -> bool:
    """The visitor's seat leaves its ships where they are, and first climbs for range and a choice of rewards."""
    if seat:
        return False
    research = bot.state.players[seat].research
    steps = of_kind(Research, offers(bot.state, seat, "research"))
    wanted = [step for step in steps if step.move.track in TRACKS and not research[step.move.track]]
    building = [move for move in offers(bot.state, seat, "mine", "upgrade") if not in_all(move.price)["ships"]]
    if not (bot.take(wanted) or _federate(bot, seat) or bot.take(building)):
        bot.take(steps)
    return True


def played_once(demo: Demo) -> Demo:
    """Playing three rounds takes a third of a second, so every visitor gets a copy of the same game."""
    played = cache(lambda game: demo(game, Random(0)))
    return lambda game, rng: deepcopy(played(game))


@played_once
def demo(game: Game[GaiaState], rng: Random) -> tuple[Json, list[Json]]:
    """Most galaxies have a rival's planet in reach of one of the visitor's ships. Any other is dealt again."""
    while True:
        setup = random_setup(game, rng, with_map=True, track_resources=True, guided=True)
        rounds = [tile for tile in setup["round_tiles"] if tile != _DEMO_TILE][: ROUNDS - 1]
        rounds.insert(_DEMO_ROUND - 1, _DEMO_TILE)
        setup |= {"round_tiles": rounds, "final_tiles": ["trade-tokens", "culture"]}
        bot = up_to_the_visitor(game, setup, rng, _saves_the_first_delivery)
        in_reach = any("boosts" not in move.entries[-1] for move in offers(bot.state, 0, "deliver"))
        if in_reach and not trade_of(bot.state).visited[0]:
            return setup, bot.entries
