"""Made-up games with the expansion, played by tapping what the screens offer."""

from random import Random

from companion.core.autoplay import Autoplayer, offered
from companion.core.game import Game
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, link
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.demo import NAMES, play
from companion.games.gaia.lost_fleet.rules.wrecks import qic_to_explore
from companion.games.gaia.lost_fleet.state import ID, explored, explorers

_FAR = 2
_VP_TO_SPARE = 7


def random_setup(game: Game[GaiaState], rng: Random, players: int, fields: dict[str, str]) -> Json:
    """As the setup page draws it. `fields` are filled in beforehand, and factions that they lack are drawn."""
    form, values = game.setup_form, {ID: "on"} | {f"players.{row}.name": NAMES[row] for row in range(players)} | fields
    values = form.act(form.act(values, "draw-factions", rng) | fields, "draw", rng)
    return form.to_setup(values | fields, rng)


def _costs_power(state: GaiaState, choice: Choice) -> bool:
    return any(state.rules.actions[sent["action"]].power for sent in choice.entries if "action" in sent)


def visit_the_fleet(bot: Autoplayer[GaiaState], seat: int) -> bool:
    """Now and then a player explores, or takes an action. Returns whether that was their turn."""
    state, luck = bot.state, bot.rng.random()
    near = [wreck for wreck in explorers(state) if qic_to_explore(state, seat, wreck) <= _FAR]
    if luck < 0.3 and near and state.points[seat] >= _VP_TO_SPARE:
        return bot.open(seat, link("wreck", at=bot.rng.choice(near)))
    if luck < 0.4 and explored(state, seat):
        choices = offered(bot.game.sheets["actions"](state, Ask(seat)))
        return bot.tap(seat, [choice for choice in choices if not choice.icon and not _costs_power(state, choice)])
    return False


def demo(game: Game[GaiaState], rng: Random) -> tuple[Json, list[Json]]:
    factions = ("moweyds", "tinkeroids", "terrans", "hadsch-hallas")
    fields = {f"players.{row}.faction": faction for row, faction in enumerate(factions)}
    setup = random_setup(
        game, rng, len(factions), fields | {"final_tiles.0": "asteroids", "final_tiles.1": "deep-space"}
    )
    return setup, play(game, setup, rng, rounds=4, turns=4, own_turn=visit_the_fleet)
