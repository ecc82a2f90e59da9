"""Properties of both games, over seeded random play."""

from random import Random

import pytest

from companion.core.autoplay import Autoplayer
from companion.core.refusal import Refusal
from companion.core.screen import Ask, Choice, Link, Viewer
from companion.games import GAMES
from tests.support.choices import offered
from tests.support.fleet_moves import random_fleet
from tests.support.records import NAMES, SHIPPED, random_gaia, random_truckin

GAMES_PLAYED = {
    "gaia": lambda: random_gaia(1, turns=9, wild_tokens=True),
    "gaia-base": lambda: random_gaia(2, players=2, spaceships=False, turns=9),
    "gaia-bowls": lambda: random_gaia(3, track_bowls=True, passing_order=True),
    "gaia-bowls-again": lambda: random_gaia(14, players=3, track_bowls=True, free_delivery_charge=True, turns=9),
    "gaia-map": lambda: random_gaia(5, rounds=4, with_map=True),
    "gaia-fleet": lambda: random_fleet(6, rounds=4, options__track_bowls="on"),
    "gaia-trade": lambda: random_gaia(4, players=3, trade_only=True),
    "truckin": lambda: random_truckin(1, 60),
    "truckin-five": lambda: random_truckin(2, 40, NAMES, ("red", "blue", "yellow", "green", "purple")),
    "truckin-cards": lambda: random_truckin(4, 40, cards=True, draws=3),
    "truckin-two": lambda: random_truckin(3, 40, NAMES[:2], ("red",)),
}


def everything_offered(game, state, seat, with_menu=True):
    """Every choice that logs something, on the play screen and on each sheet that it leads to. Each comes once."""
    screen = game.screen(state, Viewer(seat, (seat,)))
    menu = [Choice("", Link("more"))] if with_menu else []
    choices = [*menu, *screen.dock, *(choice for part in (*screen.prompts, *screen.moves) for choice in part.choices)]
    opened = set()
    for choice in choices:
        if isinstance(choice.to, Link) and choice.to.sheet in game.sheets and repr(choice.to) not in opened:
            opened.add(repr(choice.to))
            params = {name: str(value) for name, value in choice.to.params.items()}
            choices += offered(game.sheets[choice.to.sheet](state, Ask(int(params.get("seat", seat)), params)))
    return list({repr((choice.entries, choice.roll)): choice for choice in choices if choice.entries}.values())


@pytest.mark.slow
@pytest.mark.parametrize("played", GAMES_PLAYED)
def test_every_move_on_offer_is_accepted(played):
    record = GAMES_PLAYED[played]()
    game, rng, tried = GAMES[record["game"]], Random(0), 0
    bot = Autoplayer(game, record["setup"], rng)
    for index, logged in enumerate(record["entries"]):
        # A trucker's moves differ at every step. The menu's hundreds of corrections hardly do.
        if (with_menu := index % 25 == 0) or record["game"] == "truckin":
            for choice in everything_offered(game, bot.state, rng.choice(bot.state.seats), with_menu):
                trial, tried = bot.state.copy(), tried + 1
                for sent in choice.entries:
                    game.apply(trial, game.parse_entry(sent | dict(choice.roll or {})))
        bot.log(logged)
    assert tried > 200


@pytest.mark.slow
@pytest.mark.parametrize("played", GAMES_PLAYED)
def test_a_refusal_changes_nothing_and_its_fixes_are_entries(played):
    record = GAMES_PLAYED[played]()
    game, rng, refusals = GAMES[record["game"]], Random(0), 0
    bot = Autoplayer(game, record["setup"], rng)
    for logged in record["entries"]:
        for stray in rng.sample(record["entries"], 4):
            trial = bot.state.copy()
            try:
                game.apply(
                    trial, game.parse_entry(stray | ({"seat": rng.choice(trial.seats)} if "seat" in stray else {}))
                )
            except Refusal as refusal:
                refusals += 1
                assert trial == bot.state, refusal.message
                assert str(refusal.message).endswith(".")
                assert all(game.parse_entry(sent) for fix in refusal.fixes for sent in fix.entries)
        bot.log(logged)
    assert refusals > 50


@pytest.mark.slow
@pytest.mark.parametrize("game", [GAMES[name] for name in SHIPPED], ids=SHIPPED)
def test_demos_are_in_mid_game(game):
    for seed in range(15):
        setup, entries = game.demo(game, Random(seed))
        bot = Autoplayer(game, setup, Random(0))
        bot.log(*entries)
        assert bot.state.round >= 3
        assert not bot.state.finished
