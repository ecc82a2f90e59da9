"""Made-up games with the expansion, played by picking among the offers."""

from random import Random

from companion.core.kit import Autoplayer, Game, Json, in_all
from companion.games.gaia.base.asking import offers
from companion.games.gaia.base.components.prices import range_qic
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.demo import NAMES, played_once, up_to_the_visitor
from companion.games.gaia.lost_fleet.state import ID, explored

_FAR = 2
_VP_TO_SPARE = 7


def random_setup(game: Game[GaiaState], rng: Random, players: int, fields: dict[str, str]) -> Json:
    """As the setup page draws it. `fields` are filled in beforehand, and factions that they lack are drawn."""
    form, values = game.setup_form, {ID: "on"} | {f"players.{row}.name": NAMES[row] for row in range(players)} | fields
    values = form.act(form.act(values, "deal", rng) | fields, "draw-all", rng)
    return form.to_setup(values | fields | {"seed": ""}, rng)


def visit_the_fleet(bot: Autoplayer[GaiaState], seat: int) -> bool:
    """Now and then a player explores, or takes an action. Returns whether that was their turn."""
    state, luck = bot.state, bot.rng.random()
    spare = luck < 0.3 and state.points[seat] >= _VP_TO_SPARE
    if spare and bot.take([wreck for wreck in offers(state, seat, "explore") if range_qic(wreck.price) <= _FAR]):
        return True
    actions = offers(state, seat, "use", "action", "artifact", "ring") if luck < 0.4 and explored(state, seat) else []
    return bot.take([action for action in actions if not in_all(action.price)["power"]])


@played_once
def demo(game: Game[GaiaState], rng: Random) -> tuple[Json, list[Json]]:
    factions = ("moweyds", "tinkeroids", "terrans", "hadsch-hallas")
    fields = {f"players.{row}.faction": faction for row, faction in enumerate(factions)}
    setup = random_setup(
        game, rng, len(factions), fields | {"final_tiles.0": "asteroids", "final_tiles.1": "deep-space"}
    )
    return setup, up_to_the_visitor(game, setup, rng, visit_the_fleet).entries
