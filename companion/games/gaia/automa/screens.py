"""What the Automa has done, why it did so, and what it owns."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Form, Message, Prompt, Region, Sheet, Text, Viewer, entry, joined, link
from companion.games.gaia.automa import deck
from companion.games.gaia.automa.components import AUTOMA, CARDS, FACTIONS, LEFT, PLAYER
from companion.games.gaia.automa.state import Deed, Report, automa_of, setup_of
from companion.games.gaia.base.components.phrases import with_full_stop
from companion.games.gaia.base.components.tracks import TRACKS
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view import figures, final_count
from companion.games.gaia.base.view.faces import Face, face
from companion.games.gaia.base.view.player_board import Counter, PlayerBoard, player_board
from companion.games.gaia.base.view.prompts import has_a_way_out
from companion.games.gaia.spaceships.fleet import SHIP_MOVE, is_under_way
from companion.games.gaia.starmap.drawing import Point, centre

_WHY = Choice(Message("Why?"), link("automa"))
_NOTHING_TO_MOVE = Deed("none", Message("Nothing to move"), ())


def _deeds(state: GaiaState) -> list[Deed]:
    return [deed for report in automa_of(state).reports for deed in report.deeds]


def _pins(state: GaiaState) -> dict[Point, int]:
    """The places on the map where it has changed something, numbered."""
    places = dict.fromkeys(centre(deed.at) for deed in _deeds(state) if deed.at)
    return {at: number for number, at in enumerate(places, 1)}


class Line(NamedTuple):
    deed: Deed
    # The number of its place on the map, where there are several.
    pin: int | None


def _lines(state: GaiaState, deeds: list[Deed]) -> list[Line]:
    # The final count has no map.
    pins = {} if state.counting else _pins(state)
    return [Line(deed, pins[centre(deed.at)] if deed.at and len(pins) > 1 else None) for deed in deeds]


class News(NamedTuple):
    lines: list[Line]
    points: int
    why: Choice


def news(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    """It stays until the player's next move, so that there is time to move the pieces."""
    own, automa = automa_of(state), state.players[AUTOMA]
    if own.reports and not state.finished:
        # Once the player has passed, a cover is in nobody's way.
        deeds = [deed for deed in _deeds(state) if not (deed.lapses and PLAYER in state.passed)] or [_NOTHING_TO_MOVE]
        points = sum(vp for report in own.reports for _, vp in report.points)
        yield Prompt(
            Message("{name} has moved", name=state.name(AUTOMA)),
            [_WHY],
            detail=joined("sentences", *(with_full_stop(deed.text) for deed in deeds)),
            key=f"automa.{state.round}.{automa.starts}.{len(own.turned)}.{automa.booster}",
            picture=Region("automa/news", News(_lines(state, deeds), points, _WHY)),
        )


def waiting(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    """Putting a prompt away tells the server nothing, so something that is due needs an entry that ends it."""
    player = state.players[PLAYER]
    held_up = state.moved_last == PLAYER and AUTOMA not in state.passed and (player.follow_ups or player.extra_turns)
    ships_are_due = SHIP_MOVE in player.follow_ups and is_under_way(state, PLAYER)
    asked_already = ships_are_due or has_a_way_out(state, PLAYER)
    if held_up and PLAYER in viewer.answers_for and not (state.counting or asked_already):
        yield Prompt(Message("The Automa waits for you"), [Choice(Message("End the turn"), entry("done", PLAYER))])


def callouts(state: GaiaState, seat: int | None) -> Iterator[tuple[str, Region]]:
    yield "callouts", Region("automa/callouts", {} if state.finished else _pins(state))


class Told(NamedTuple):
    # Each card's title, and what it says.
    cards: list[tuple[Text, Text]]
    lines: list[Line]
    points: tuple[tuple[Text, int], ...]


def _support_says(state: GaiaState, number: int) -> Text:
    card = CARDS[number]
    tile = None if card.final_tile is None else state.rules.final_tiles[state.setup.final_tiles[card.final_tile]].name
    return joined(
        "dots",
        tile,
        Message("Range {range}", range=card.range),
        Message("Forwards") if card.reading == "forwards" else Message("Backwards"),
        Message("{place} from the left", place=card.steps)
        if card.side == LEFT
        else Message("{place} from the right", place=card.steps),
    )


def _told(state: GaiaState, report: Report) -> Told:
    cards: list[tuple[Text, Text]] = []
    if report.action:
        card = CARDS[report.action]
        says = joined("dots", card.action, Message("Pass mark") if card.pass_mark else None)
        cards.append((Message("Action card {card}", card=report.action), says))
    cards.append((Message("Support card {card}", card=report.support), _support_says(state, report.support)))
    return Told(cards, _lines(state, list(report.deeds)), report.points)


def why(state: GaiaState, ask: Ask) -> Sheet:
    title, told = Message("Why it chose that"), [_told(state, report) for report in automa_of(state).reports]
    if not told:
        return Sheet(title, note=Message("The Automa has not moved since your last move."), for_all=True)
    others = {centre(at) for deed in _deeds(state) for at in deed.passed_over} - _pins(state).keys()
    spot = Region("automa/candidates", (sorted(others), list(_pins(state))))
    return Sheet(title, template="automa/why", data=told, for_all=True, shape="card", spot=spot)


class Holdings(NamedTuple):
    board: PlayerBoard
    row: list[Face]
    corrections: list[Choice]


def holdings(state: GaiaState, seat: int) -> Region | None:
    if seat != AUTOMA:
        return None
    automa, usual = state.players[AUTOMA], player_board(state, AUTOMA)
    faction, left = FACTIONS[automa.faction_id], deck.cards_left(state)
    board = usual._replace(
        counters=[Counter("satellite", Message("Satellites"), figure(automa, "satellites"))],
        levels=usual.levels[: len(TRACKS)],
        bowls=None,
        owned=usual.owned[: bool(automa.booster)],
        lists=[
            (Message("Difficulty"), [setup_of(state).difficulty.name]),
            (Message("Cards left in this round"), [str(left)] if state.round and AUTOMA not in state.passed else []),
            (Message("Faction action"), [joined("sentences", faction.action, Message("{vp} VP.", vp=faction.vp))]),
            (Message("Ability"), [faction.ability] if faction.ability else []),
            (Message("Tiles removed"), [state.rules.tech_tiles[tile].name for tile in automa.covered]),
            *usual.lists,
        ],
    )
    corrections = [
        Choice(Message("Figures"), link("figures", seat=AUTOMA), icon="edit"),
        Choice(Message("Structure"), link("place", seat=AUTOMA), icon="mine"),
        Choice(Message("Booster"), link("booster", seat=AUTOMA), icon="pass"),
    ]
    row = [face(state.rules, "boosters", name) for name in automa_of(state).row]
    return Region("automa/holdings", Holdings(board, row, corrections))


def _its_figures(state: GaiaState) -> Sheet:
    sections = {
        "": figures.figure_fields(state, AUTOMA, ["vp", "satellites"]),
        Message("Research"): figures.level_fields(state, AUTOMA)[: len(TRACKS)],
    }
    save = [Choice(Message("Save"), primary=True)]
    return Sheet(Message("Correct figures"), form=Form(entry("tally", AUTOMA, counts={}), sections, save, True))


SHEETS = {
    "automa": why,
    "figures": lambda state, ask: _its_figures(state) if ask.seat == AUTOMA else figures.figures(state, ask),
    "count": lambda state, ask: _its_figures(state) if ask.seat == AUTOMA else final_count.count(state, ask),
    "count-all": lambda state, ask: final_count.count(state, replace(ask, seat=PLAYER)),
}
