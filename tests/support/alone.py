"""Games against the Automa, in few words."""

from random import Random

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.screen import Viewer
from companion.games import GAMES
from companion.games.gaia.board.dealing import first_game
from tests.support.choices import choices_in
from tests.support.gaia_moves import has
from tests.support.records import gaia, replay_of, scored

ANN, AUTOMA = 0, 1
GAIA = GAMES["gaia"]
BOOSTERS = ["mines", "labs", "range", "terraform", "qic-credits"]
ADVANCED = {
    "terraforming": "now-mines",
    "navigation": "now-sectors",
    "intelligence": "pass-labs",
    "gaia": "mine-3",
    "economy": "action-ore",
    "science": "research-2",
}
TILES = ["mine-2", "research-2", "federation-5", "trading-station-3", "gaia-mine-3", "terraform-2"]
FIRST_MAP = [{"sector": sector, "at": list(at), "turn": turn} for sector, at, turn in first_game(2)]
# All on the rim: the lone asteroid is 2 from 6b desert, the protoplanet 1, and deep space 11b's asteroid 3.
SMALL = [
    {"sector": "x-asteroid", "at": [14, -5]},
    {"sector": "x-protoplanet", "at": [13, -4]},
    {"sector": "11b", "at": [15, -4], "also": [[15, -3], [16, -4]]},
    {"sector": "rebellion", "at": [-3, 0]},
    {"sector": "eclipse", "at": [-3, 1]},
    {"sector": "tf-mars", "at": [-3, 2]},
]
FLEET = {"lost_fleet": True, "economy": "charge", "map": FIRST_MAP + SMALL, "wreck": "eclipse"}


def alone(*entries, automa="taklons", level="automa", ann=None, wreck=None, **setup):
    """On the first game's map, with final tiles that prefer no planet."""
    usual = {
        "spaceships": False,
        "map": FIRST_MAP,
        "round_tiles": TILES,
        "final_tiles": ["structures", "satellites"],
        "layout": {"boosters": BOOSTERS, "advanced": ADVANCED},
    }
    factions = (ann or ("terrans" if automa == "hadsch-hallas" else "hadsch-hallas"), automa)
    record = gaia(*entries, factions=factions, names=("Ann", "Automa"), **usual | setup)
    record["setup"]["players"][AUTOMA] |= {"automa": level} | ({"wreck": wreck} if wreck else {})
    return record


def start(card=1):
    return entry("automa-start", AUTOMA, card=card)


def first_booster(card=1):
    return entry("automa-booster", AUTOMA, card=card)


def turn(*cards):
    return entry("automa", AUTOMA, cards=list(cards))


def its(planet, building="mine"):
    return has(planet, building, AUTOMA)


def automa_in(record):
    return scored(record)["players"][AUTOMA]


def under_way(*entries, round=6, **setup):
    """The map is empty again, the Automa holds “mines” and Ann “labs”. In round 6 any card can be turned up."""
    opening = [start()] * (3 if setup.get("automa") == "xenos" else 2)
    cleared = [its(planet, None) for planet in automa_in(alone(*opening, **setup))["planets"]]
    boosters = first_booster(), entry("booster", ANN, booster="labs")
    return alone(*opening, *cleared, *boosters, entry("round", number=round), *entries, **setup)


def before(record):
    return record | {"entries": record["entries"][:-1]}


def built(record):
    """What its last entry changes on the map."""
    was, now = automa_in(before(record))["planets"], automa_in(record)["planets"]
    return dict(now.items() - was.items())


def scores(record):
    return automa_in(record)["vp"] - automa_in(before(record))["vp"]


def screen_of(record):
    return GAIA.screen(replay_of(record).state, Viewer(ANN, (ANN,)))


def drawn_setup(seed, **fields):
    """As Play alone draws it."""
    form, rng = GAIA.setup_form, Random(seed)
    values = form.opened(form.for_one() | fields, rng)
    return form.to_setup(values if "players.0.faction" in fields else form.act(values, "deal", rng), rng)


def _tapped(bot):
    """The entries of each button among the prompts."""
    prompts = GAIA.screen(bot.state, Viewer(ANN, (ANN,), sees_board=False)).prompts
    return [choice.entries for prompt in prompts for choice in choices_in(list(prompt.choices)) if choice.entries]


def random_game(setup, seed, until=lambda state: state.counting):
    """Ann moves only when the game awaits her, and ends a turn only by a button that her screen has."""
    bot = Autoplayer(GAIA, setup, rng := Random(seed))
    while not until(bot.state):
        if due := GAIA.next_computer_move(bot.state, bot.luck):
            bot.make(due)
            continue
        assert len(bot.entries) < 1000
        to_move = not bot.state.round or GAIA.awaited(bot.state) == [ANN]
        moves = [move for move in GAIA.usual_offers(bot.state, ANN) if move.move.kind != "done"] if to_move else []
        moves = [move for move in moves if bot.state.round or move.move.kind == "booster"]
        buttons, follows = _tapped(bot), bot.state.players[ANN].follow_ups
        if buttons and (not moves or not bot.state.round or rng.random() < (0.5 if follows else 0.2)):
            bot.log(*rng.choice(buttons))
        else:
            assert moves, "the game has stalled"
            kind = rng.choice(sorted({move.move.kind for move in moves}))
            bot.take([move for move in moves if move.move.kind == kind])
    return {"format": 1, "game": "gaia", "setup": setup, "entries": bot.entries}
