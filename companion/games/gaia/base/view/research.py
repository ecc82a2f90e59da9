"""Sheets for tech tiles, and the step that one brings."""

from collections.abc import Mapping

from companion.core.kit import Ask, Choice, Group, Json, Link, Message, Sheet, Text, entry, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.asking import to
from companion.games.gaia.base.draw import dealt_standard_tiles
from companion.games.gaia.base.offers.research import step_on, tile
from companion.games.gaia.base.plans import paying
from companion.games.gaia.base.rules.research import track_of
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Shelf, pictured
from companion.games.gaia.base.view.laid_out import columns


def step_choice(state: GaiaState, seat: int, track: str) -> Choice:
    step, level = paying(state, step_on(state, seat, track)), state.players[seat].research[track] + 1
    return Choice(state.rules.tracks[track].name, step, Message("to level {level}", level=level), primary=True)


def _covering(state: GaiaState, seat: int, advanced: str) -> Sheet:
    covers = [
        pictured(state.rules, "tech_tiles", name, move.to)
        for name in state.rules.standard_tiles
        if (move := tile(state, seat, advanced, name)) and "cover-not-held" not in move.warnings
    ]
    unlogged = Choice(Message("A tile that is not in the log"), entry("tech", seat, tile=advanced))
    return Sheet(
        Message("Which tile does it cover?"), [Group("", [unlogged])], template="tiles", data=[Shelf("", covers)]
    )


def _shelf(state: GaiaState, title: Text, targets: Mapping[str, Json | list[Json] | Link | None]) -> Shelf:
    """In the order of the tracks that they lie at, and the others last."""
    rules, places = state.rules, {name: track_of(state, name) for name in targets}
    order = [*rules.tracks, None]
    tiles = [
        pictured(rules, "tech_tiles", name, targets[name], rules.tracks[track].name if (track := places[name]) else "")
        for name in sorted(targets, key=lambda name: order.index(places[name]))
    ]
    return Shelf(title, tiles, columns(rules))


def tech(state: GaiaState, ask: Ask) -> Sheet:
    seat, rules = ask.seat, state.rules
    advanced = {
        name: move.warnings
        for name in rules.advanced_tiles
        if (move := tile(state, seat, name)) and "not-in-play" not in move.warnings
    }
    if picked := ask.maybe("tile", advanced):
        return _covering(state, seat, picked)
    in_reach, others = (
        {name: link("tech", tile=name) for name, found in advanced.items() if ("level-missing" in found) == low}
        for low in (False, True)
    )
    if ask.maybe("show", ("rest",)):
        note = Message("The log does not show level 4 for these.")
        return Sheet(Message("Advanced tiles"), note=note, template="tiles", data=[_shelf(state, "", others)])
    standard = {name: to(tile(state, seat, name)) for name in dealt_standard_tiles(rules)}
    rest = [Choice(Message("Other advanced tiles"), link("tech", show="rest"))] if others else []
    shelves = [
        _shelf(state, "", standard),
        *slots.TECH_SHELVES.gather(rules, state, seat),
        _shelf(state, Message("Advanced"), in_reach),
    ]
    return Sheet(Message("Tech tile"), [Group("", rest)], template="tiles", data=shelves)
