"""Made-up games, played by tapping what the screens offer."""

from collections.abc import Callable
from random import Random
from typing import cast

from companion.core.autoplay import Autoplayer, offered
from companion.core.entry import entry
from companion.core.game import Game
from companion.core.refusal import Json
from companion.core.screen import Ask, Viewer, link
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.draw import draw_faction, draw_tiles
from companion.games.gaia.base.setup_form import GaiaSetupForm
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.actions import token_choices
from companion.games.gaia.board.dealing import deal
from companion.games.gaia.flights.rules import ships_of
from companion.games.gaia.starmap import federations
from companion.games.gaia.starmap.state import in_range

NAMES = ("Ada", "Ben", "Cleo", "Dev")
_MOVES = {"mine": 5, "upgrade": 4, "research": 2, "deliver": 4, "actions": 1}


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
    laid = (
        [{"sector": sector, "at": list(at), "turn": turn} for sector, at, turn in deal(rng, players)]
        if with_map
        else None
    )
    return setup | {"map": laid} if laid else setup


def _answer_prompts(bot: Autoplayer[GaiaState]) -> None:
    while waiting := [
        p
        for p in bot.game.screen(bot.state, Viewer(0, tuple(bot.state.seats))).prompts
        if p.choices and p.seat is not None and not p.checklist
    ]:
        if not bot.tap(waiting[0].seat or 0, waiting[0].choices):
            return


def _take_turn_on_the_map(bot: Autoplayer[GaiaState], seat: int) -> None:
    state, player, rng = bot.state, bot.state.players[seat], bot.rng
    [move] = rng.choices(list(_MOVES), list(_MOVES.values()))
    near = [planet for planet in in_range(state, seat) if "transdim" not in planet] + player.gaiaformers
    for hexes in federations.suggestions(state, seat)[:1]:
        tokens = token_choices(state, seat, hexes=[list(at) for at in hexes])
        if len(federations.new_satellites(state, seat, hexes)) < 5 and bot.tap(seat, tokens):
            return
    if move == "deliver" and "flights" in state.parts and ships_of(state, seat):
        choices = offered(bot.game.sheets["fly"](state, Ask(seat, {"ship": "1"})))
        bot.tap(seat, [choice for choice in choices if choice.icon] or [choice for choice in choices if choice.entries])
    elif move == "mine" and not near and player.research["navigation"] < 4:
        bot.log(entry("research", seat, track="navigation"))
    elif planets := {"mine": near, "upgrade": list(player.structures)}.get(move):
        bot.open(seat, link("planet", planet=rng.choice(planets)))
    else:
        bot.open(seat, link("research"))


def _take_turn(bot: Autoplayer[GaiaState], seat: int) -> None:
    state, player, rng = bot.state, bot.state.players[seat], bot.rng
    [move] = rng.choices(list(_MOVES), list(_MOVES.values()))
    if len(player.structures) >= 5 * (len(player.tokens) + 1) and bot.open(seat, link("federation")):
        return
    if move == "research" and "trade-bonus" in player.research and rng.random() < 0.6:
        track = rng.choice(("trade-bonus", "trade-volume"))
        if player.research[track] < 4:
            bot.log(entry("research", seat, track=track))
    elif (move != "deliver" or figure(player, "ships")) and bot.open(seat, link(move)) and move in ("mine", "upgrade"):
        neighbour = rng.choice(state.seats)
        if neighbour != seat and state.points[neighbour] > 2:
            bot.log(entry("charge", neighbour, power=rng.choice((1, 1, 2))))


def play(
    game: Game[GaiaState],
    setup: Json,
    rng: Random,
    rounds: int = ROUNDS,
    turns: int = 5,
    own_turn: Callable[[Autoplayer[GaiaState], int], bool] = lambda bot, seat: False,
) -> list[Json]:
    """The entries of a game up to the passing of its last round. `own_turn` may take a turn for a module."""
    bot = Autoplayer(game, setup, rng, avoid=("place", "figures", "among", "show", "unlogged"))
    _answer_prompts(bot)
    for number in range(1, rounds + 1):
        bot.log(entry("round", number=number))
        for seat in bot.state.order * turns:
            if not own_turn(bot, seat):
                (_take_turn_on_the_map if "map" in setup else _take_turn)(bot, seat)
            _answer_prompts(bot)
        if number < rounds:
            for seat in rng.sample(bot.state.order, len(bot.state.order)):
                choices = offered(game.sheets["pass"](bot.state, Ask(seat)))
                bot.tap(seat, [choice for choice in choices if choice.entries and choice.entries[0]["kind"] == "pass"])
    return bot.entries


def demo(game: Game[GaiaState], rng: Random) -> tuple[Json, list[Json]]:
    setup = random_setup(game, rng, with_map=True) | {"final_tiles": ["trade-tokens", "culture"]}
    return setup, play(game, setup, rng, rounds=4, turns=4)
