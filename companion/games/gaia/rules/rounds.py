"""Boosters, passing and the start of a round."""

from companion.core.entry import BeginCount, entry
from companion.core.refusal import Refusal, fix
from companion.core.state import Outcome
from companion.core.words import plural, quoted
from companion.games.gaia import entries
from companion.games.gaia.components.effects import When
from companion.games.gaia.components.factions import Ability
from companion.games.gaia.components.tiles import BOOSTERS, ROUNDS, in_box
from companion.games.gaia.income import income, income_sources
from companion.games.gaia.rules.power import may_buy_tile
from companion.games.gaia.rules.rewards import has_ship_site, place_ships, trigger, triggered
from companion.games.gaia.rules.turns import act, need_in_box
from companion.games.gaia.state import GaiaState, Player


def _take_booster(state: GaiaState, seat: int, booster: str | None, out: Outcome) -> None:
    for other, player in enumerate(state.players):
        if booster and other != seat and player.booster == booster:
            out.warn(f"The log shows the booster {quoted(BOOSTERS[booster].name)} with {state.name(other)}.")
    state.players[seat].booster, state.players[seat].booster_paid = booster, False


def booster(state: GaiaState, sent: entries.Booster, out: Outcome) -> None:
    need_in_box(state, BOOSTERS[sent.booster])
    _take_booster(state, sent.seat, sent.booster, out)


def pass_round(state: GaiaState, sent: entries.Pass, out: Outcome) -> None:
    seat, player = sent.seat, state.players[sent.seat]
    if sent.booster:
        need_in_box(state, BOOSTERS[sent.booster])
        if sent.booster == player.booster:
            name = quoted(BOOSTERS[sent.booster].name)
            raise Refusal(
                f"{state.name(seat)} holds the booster {name}, and passing takes a different one.",
                *(
                    fix(f"It was {quoted(tile.name)}", entry("booster", seat, booster=other))
                    for other, tile in in_box(BOOSTERS, state.setup.spaceships).items()
                    if other != sent.booster and other in (state.setup.layout.boosters or BOOSTERS)
                ),
            )
    act(state, seat, out)
    trigger(state, seat, When.PASS, out)
    if sent.booster and state.round == ROUNDS:
        out.warn("No booster is taken in the last round.")
    _take_booster(state, seat, sent.booster if state.round < ROUNDS else None, out)
    if seat not in state.passed:
        state.passed.append(seat)
    if state.round == ROUNDS and len(state.passed) == len(state.players):
        state.counting = True


def _power_income(player: Player) -> None:
    sources = income_sources(player)
    outcomes = player.bowls.after_income([gain.charge for gain in sources], [gain.tokens for gain in sources])
    for bowls in outcomes:
        player.back_from_gaia = bowls.return_from_gaia_area(2 if player.can(Ability.RETURN_TO_BOWL_2) else 1)
    player.bowls, player.income_orders = outcomes[0], outcomes
    player.held_back = player.back_from_gaia if may_buy_tile(player) else 0


def not_passed(state: GaiaState) -> dict[int, int]:
    """The seats that have yet to pass, and what that would score. A table that logs only trade logs no passing."""
    if not state.round or state.setup.options.trade_only:
        return {}
    waiting = (seat for seat in state.order if seat not in state.passed)
    return {seat: sum(vp for vp, _, _ in triggered(state, seat, When.PASS)) for seat in waiting}


def _warn_of_lost_passes(state: GaiaState, out: Outcome) -> None:
    for seat, vp in not_passed(state).items():
        if vp:
            out.warn(
                f"{state.name(seat)} did not pass in round {state.round}, which would score {vp} VP. "
                "If they did, add it in the log."
            )


def begin_count(state: GaiaState, sent: BeginCount, out: Outcome) -> None:
    out.redundant = state.counting
    if not state.counting:
        _warn_of_lost_passes(state, out)
    state.counting = True


def begin_round(state: GaiaState, sent: entries.Round, out: Outcome) -> None:
    if sent.number > ROUNDS:
        count = fix("Begin the final count", entry("count"), instead=True)
        raise Refusal(f"The game has {ROUNDS} rounds.", count)
    if sent.number < state.round:
        raise Refusal(f"Round {state.round} has begun. To go back, undo its start in the log.")
    if sent.number == state.round:
        out.redundant = True
        return
    _warn_of_lost_passes(state, out)
    state.round, state.order, state.passed, state.taken = sent.number, state.next_order, [], {}
    ships = []
    for seat in state.order:
        player = state.players[seat]
        paid = income(player)
        placed = place_ships(player, paid.ships)
        player.received = tuple(paid._replace(ships=placed))
        if state.setup.options.track_bowls:
            _power_income(player)
        player.booster_paid, player.used, player.follow_ups = True, set(), []
        if placed:
            ships.append(f"{state.name(seat)} {plural(placed, 'ship')}")
        elif paid.ships and not has_ship_site(player):
            ships.append(f"{state.name(seat)} none (no mine in the log)")
    if ships:
        out.note(f"Place in turn order: {', '.join(ships)}.")
