"""What the expansion adds to the base game's screens and sheets."""

from collections.abc import Callable
from typing import cast

from companion.core.entry import entry
from companion.core.messages import Message
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Region, Screen, Sheet, Viewer, link
from companion.games.gaia.base.counts import figure, tile_count
from companion.games.gaia.base.final import with_neutral
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.building import mine_chart
from companion.games.gaia.base.view.chart import Disc
from companion.games.gaia.base.view.figures import figure_fields
from companion.games.gaia.base.view.offers import fitting
from companion.games.gaia.base.view.overview import knows_counts
from companion.games.gaia.base.view.screen import FEDERATE, button
from companion.games.gaia.spaceships.assumptions import booster_prompt, show_assumptions
from companion.games.gaia.spaceships.components import QIC_RANGE_BOOST, STARTING_TILE, TRADE_TOKENS
from companion.games.gaia.spaceships.counts import culture, culture_parts
from companion.games.gaia.spaceships.deliveries import delivery_prompt
from companion.games.gaia.spaceships.rules import most_tokens, own_tokens_placed, wild_tokens_left
from companion.games.gaia.spaceships.state import trade_of, volume

DELIVER = button(Message("Deliver"), "deliver", "ships")


def _knows_culture(state: GaiaState) -> bool:
    """Without a log of every move, its figures are asked for only if its tile is in play."""
    setup = state.setup
    return (setup.logs_moves and not setup.options.score_sheet) or (
        "culture" in setup.final_tiles and knows_counts(state)
    )


def _culture_levels(state: GaiaState, viewer: Viewer) -> list[int]:
    own = [viewer.reused(seat, tile_count, player, "culture") for seat, player in enumerate(state.players)]
    return with_neutral(state, "culture", own)


def _fleet(state: GaiaState, seat: int, viewer: Viewer) -> Json:
    player = state.players[seat]
    move, ships = fitting(state, entry("use", seat, action=STARTING_TILE)), figure(player, "ships")
    levels = viewer.shared(_culture_levels, lambda: _culture_levels(state, viewer))
    build = Choice(Message("Build by ship"), link("mine", how="ship"))
    if not state.setup.logs_moves:
        build = Choice(Message("A ship built a mine"), entry("tally", seat, counts={"ships": ships - 1}))
    return {
        "ships": ships,
        "fleet": volume(player).fleet,
        "supply": max(0, volume(player).fleet - ships),
        "moved": volume(player).ships,
        "range": player.range + volume(player).extra_range,
        "boost": QIC_RANGE_BOOST,
        "move": Choice(
            Message("Mark used") if move else Message("Used") if STARTING_TILE in player.tiles else Message("Covered"),
            move,
        ),
        "build": build if ships else None,
        "tokens": own_tokens_placed(state, seat),
        "of_tokens": TRADE_TOKENS,
        "wild": wild_tokens_left(state, seat),
        "culture": (levels[seat], 1 + sum(level > levels[seat] for level in levels)) if _knows_culture(state) else None,
        "only_trade": not state.setup.logs_passing,
    }


def _add_culture(state: GaiaState, standing: Json) -> None:
    if _knows_culture(state):
        columns = [[*culture_parts(player), (Message("Culture Level"), culture(player))] for player in state.players]
        rows = [(cells[0][0], [value for _, value in cells]) for cells in zip(*columns, strict=True)]
        title = (
            Message("What makes up Culture Level")
            if "culture" in state.setup.final_tiles
            else Message("What makes up Culture Level (no points in this game)")
        )
        standing["sums"].append((title, rows))


def amend_screen(state: GaiaState, viewer: Viewer, screen: Screen) -> None:
    board, waiting = cast(Json, screen.board), trade_of(state).deliveries
    mine = [one for one in waiting if state.counting or one.owner in viewer.answers_for]
    screen.prompts = [*(delivery_prompt(state, delivery) for delivery in mine), *screen.prompts]
    screen.unsettled = {*screen.unsettled, *(delivery.owner for delivery in waiting)}
    if state.setup.logs_moves:
        screen.dock = [DELIVER if choice is FEDERATE else choice for choice in screen.dock]
    elif state.round or not state.setup.logs_passing:
        screen.dock = [DELIVER, *screen.dock]
    screen.prompts = [
        *screen.prompts,
        *(prompt for seat in viewer.answers_for for prompt in booster_prompt(state, seat)),
    ]
    if "player" in screen.regions and viewer.seat is not None:
        screen.regions = {**screen.regions, "panel": Region("spaceships/fleet", _fleet(state, viewer.seat, viewer))}
    if "final" in board:
        _add_culture(state, board["final"])


def amend_disc(state: GaiaState, disc: Disc) -> None:
    trade, planet = trade_of(state), disc.planet.id
    if disc.owner is None and planet in trade.named:
        disc.owner, disc.building = trade.named[planet]
    if tokens := [
        seat for seat in state.seats for placed in trade.visited[seat] + trade.wild[seat] if placed == planet
    ]:
        disc.markers += tokens
        disc.facts.append(Message("trade tokens of {names}", names=map(state.name, tokens)))


def _mine(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    if not sheet.template:
        return
    by_ship = ask.params.get("how") == "ship"
    if by_ship:
        sheet.data = mine_chart(state, ask.seat, lost=False, by_ship=True).data
    sheet.tabs = [
        Choice(Message("In range"), link("mine"), primary=not by_ship),
        Choice(Message("By ship"), link("mine", how="ship"), icon="ships", primary=by_ship),
        *sheet.tabs[1:],
    ]


def _figures(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    if not sheet.form:
        return
    sections = dict(sheet.form.sections)
    if not (sheet.form.entry.get("final") or sheet.form.layout):
        sections[""] = [*sections[""], *figure_fields(state, ask.seat, ["ships", "trade-tokens"])]
    for field in (field for fields in sections.values() for field in fields if field.keys[-1] == "trade-tokens"):
        field.high = most_tokens(state)
    sheet.form.sections = sections


def _more(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    log = sheet.groups[0]
    if any(delivery.owner == ask.seat for delivery in trade_of(state).deliveries):
        log.choices = [*log.choices, Choice(Message("Answer a delivery"), link("receive"), icon="trade")]


def _chart(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    sheet.note = Message("A square at a planet's corner is a trade token.")


AMEND_SHEETS: dict[str, Callable[[GaiaState, Ask, Sheet], None]] = {
    "mine": _mine,
    "figures": _figures,
    **dict.fromkeys(("count", "count-all", "pass"), _figures),
    "deliver": show_assumptions,
    "more": _more,
    "chart": _chart,
    "final-tiles": lambda state, ask, sheet: _add_culture(state, cast(Json, sheet.data)),
}
