"""All that a player owns, as it would lie in front of them, and what their tray shows of it."""

from typing import NamedTuple

from companion.core.kit import Message, Region, Text, capital
from companion.games.gaia.base import slots
from companion.games.gaia.base.bowls import Bowls
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.counts import figure, gaiaformers, next_income, off_the_board
from companion.games.gaia.base.reference import what_sets_apart
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.base.view.faces import Face, Glyph, face, glyphs
from companion.games.gaia.base.view.overview import Rank, races


class Income(NamedTuple):
    picture: tuple[Glyph, ...]
    words: Text


def income_to_come(state: GaiaState, seat: int) -> Income | None:
    if state.round == ROUNDS or state.is_over:
        return None
    paid = next_income(state.players[seat])
    return Income(glyphs(paid), paid.words)


class Now(NamedTuple):
    seat: int
    income: Income | None
    races: list[tuple[Text, str, Rank]]


def tray(state: GaiaState, seat: int) -> Region:
    if stock := slots.STOCK.first(state.rules, state, seat):
        return stock
    own = [(race.name, race.icon, rank) for race in races(state) for rank in race.ranks or () if rank.seat == seat]
    return Region("now", Now(seat, income_to_come(state, seat), own))


class Counter(NamedTuple):
    icon: str
    name: Text
    amount: int
    # How many there are in all, where that is worth showing.
    of: int = 0


class Owned(NamedTuple):
    face: Face
    # Whether it is covered, flipped or used, in a word.
    remark: Text = ""


class PlayerBoard(NamedTuple):
    seat: int
    structures: list[Counter]
    counters: list[Counter]
    levels: list[Counter]
    # Where the app keeps them, and no stock shows them.
    bowls: Bowls | None
    # The booster, the tech tiles and the federation tokens.
    owned: list[Owned]
    # What has no picture, by its title.
    lists: list[tuple[Text, list[Text]]]


def structures(player: Player) -> list[Counter]:
    return [
        Counter(name, capital(row.name), off_the_board(player, name), row.supply) for name, row in STRUCTURES.items()
    ]


def counters(player: Player, *names: str) -> list[Counter]:
    """These figures, and those that modules add."""
    rows = {name: player.rules.figures[name] for name in (*names, *slots.COUNTERS.gather(player.rules))}
    return [Counter(row.icon, row.name, figure(player, name)) for name, row in rows.items()]


def _owned(player: Player) -> list[Owned]:
    rules = player.rules

    def with_its_action(table: str, name: str) -> Owned:
        used = rules.rows(table)[name].action in player.used
        return Owned(face(rules, table, name), Message("used") if used else "")

    # The rules ask only how many tokens are green, so the latest are taken to be.
    greens = [index for index, name in enumerate(player.tokens) if rules.tokens[name].green]
    flipped = greens[: max(0, len(greens) - player.green_tokens)]
    tokens = [face(rules, "tokens", name) for name in player.tokens]
    return [
        *([with_its_action("boosters", player.booster)] if player.booster else []),
        *(with_its_action("tech_tiles", name) for name in player.tiles),
        *(
            Owned(face(rules, "tech_tiles", name)._replace(kind="covered"), Message("covered"))
            for name in player.covered
        ),
        *(
            Owned(token._replace(kind="token grey"), Message("flipped")) if index in flipped else Owned(token)
            for index, token in enumerate(tokens)
        ),
    ]


def player_board(state: GaiaState, seat: int) -> PlayerBoard:
    player, rules, setup = state.players[seat], state.rules, state.setup
    formers = Counter("gaiaformer", Message("Gaiaformers"), gaiaformers(player))
    used = [row.name for name, row in rules.actions.items() if name in player.used or state.taken.get(name) == seat]
    return PlayerBoard(
        seat,
        structures(player),
        [formers, *counters(player)],
        [Counter(f"track-{name}", track.name, player.research[name]) for name, track in rules.tracks.items()],
        player.shown_bowls if setup.options.track_bowls and not setup.keeps_stocks else None,
        _owned(player),
        [(Message("Actions used in this round"), used), *slots.HOLDINGS.gather(rules, state, seat)],
    )


class Holdings(NamedTuple):
    stock: Region | None
    income: Income | None
    board: PlayerBoard
    faction: Text


def holdings(state: GaiaState, seat: int) -> Region | None:
    """For whoever taps the player. A log without every move does not know their board."""
    if not state.setup.logs_everything:
        return None
    if own := slots.OWN_BOARD.first(state.rules, state, seat):
        return own
    stock = slots.STOCK.first(state.rules, state, seat)
    abilities = what_sets_apart(state.rules, state.players[seat].faction)
    return Region("holdings", Holdings(stock, income_to_come(state, seat), player_board(state, seat), abilities))
