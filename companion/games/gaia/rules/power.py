"""Charges that cost VP, and moves in the bowls."""

from companion.core.refusal import Refusal
from companion.core.state import Outcome
from companion.games.gaia import entries
from companion.games.gaia.bowls import GAIA_AREA, Bowls
from companion.games.gaia.components.effects import TECH_TILE, Gain
from companion.games.gaia.components.factions import Ability
from companion.games.gaia.counts import has_institute, power_per_token
from companion.games.gaia.rules.rewards import pay
from companion.games.gaia.rules.turns import need_ability
from companion.games.gaia.state import GaiaState, Player

TOKENS_FOR_A_TILE = 4


def charge_cost(power: int) -> int:
    return max(0, power - 1)


def brings_token(player: Player) -> bool:
    """Whether a neighbour's charge also brings this player a token."""
    return player.can(Ability.BRAINSTONE) and has_institute(player)


def possible_charge(state: GaiaState, seat: int, offered: int, free: bool = False, new_tokens: int = 0) -> int:
    """An offered charge, shrunk to what the bowls can take and the player can pay for."""
    if state.setup.options.track_bowls:
        offered = min(offered, state.players[seat].bowls.room + 2 * new_tokens)
    # A table that logs only trade may keep its points on the board.
    return offered if free or state.setup.options.trade_only else min(offered, max(0, state.points[seat]) + 1)


def take_charge(state: GaiaState, seat: int, power: int, out: Outcome, free: bool = False) -> None:
    cost = 0 if free else charge_cost(power)
    if cost and cost > state.points[seat]:
        out.warn(f"This charge takes {state.name(seat)} below 0 VP.")
    out.score(seat, -cost, "Power charges", "")
    if state.setup.options.track_bowls:
        bowls = state.players[seat].bowls
        if power > bowls.room:
            room = f"room for only {bowls.room}" if bowls.room else "no room for any"
            out.warn(f"{state.name(seat)}'s bowls had {room} of this charge.")
        state.players[seat].settle_income()
        bowls.charge(power)


def charge(state: GaiaState, sent: entries.Charge, out: Outcome) -> None:
    token = Gain(tokens=int(brings_token(state.players[sent.seat])))
    if sent.token_first:
        pay(state, sent.seat, token, out)
    take_charge(state, sent.seat, sent.power, out)
    if not sent.token_first:
        pay(state, sent.seat, token, out)


def _moved(player: Player, sent: entries.Power) -> Bowls | None:
    """The bowls after a move, or None if they do not allow it."""
    bowls, amount = player.bowls.copy(), sent.amount
    match sent.move:
        case "charge":
            bowls.charge(amount)
        case "gain":
            bowls.tokens[1] += amount
        case "spend":
            per_token = power_per_token(player)
            available = bowls.tokens[3] * per_token if sent.brainstone is False else bowls.power(per_token)
            if available < amount or (sent.brainstone and bowls.stone != 3):
                return None
            bowls.spend(amount, per_token, sent.brainstone)
        case "burn":
            for _ in range(amount):
                if not bowls.can_burn:
                    return None
                bowls.burn(player.can(Ability.BURN_TO_GAIA))
        case "knowledge":
            return bowls if bowls.move(3, GAIA_AREA, amount) == amount else None
        case "tech":
            # They count for bowl I already.
            affordable = amount == TOKENS_FOR_A_TILE <= player.back_from_gaia
            return bowls if affordable and bowls.remove(amount) == amount else None
        case _:
            if sent.brainstone:
                if bowls.stone not in (1, 2, 3):
                    return None
                bowls.stone, amount = GAIA_AREA if sent.move == "gaia" else 0, amount - 1
            if bowls.remove(amount, sent.bowl) < amount:
                return None
            bowls.tokens[GAIA_AREA] += amount if sent.move == "gaia" else 0
    return bowls


def may_buy_tile(player: Player) -> bool:
    able = player.can(Ability.BURN_TO_GAIA) and has_institute(player)
    return able and min(player.back_from_gaia, player.bowls.in_bowls) >= TOKENS_FOR_A_TILE


def end_purchases(player: Player) -> None:
    """The Itars' other tokens return once no tile can be bought and all that the last one brought is taken."""
    if not player.follow_ups and player.held_back < TOKENS_FOR_A_TILE:
        player.held_back = 0


def income_order(state: GaiaState, sent: entries.IncomeOrder, out: Outcome) -> None:
    player = state.players[sent.seat]
    if sent.order >= len(player.income_orders):
        raise Refusal(
            f"{state.name(sent.seat)}'s bowls have been used since the income. Correct the figures under More."
        )
    player.bowls = player.income_orders[sent.order]
    out.note(f"The bowls hold {player.shown_bowls}.")


def power(state: GaiaState, sent: entries.Power, out: Outcome) -> None:
    seat, player = sent.seat, state.players[sent.seat]
    if not state.setup.options.track_bowls:
        raise Refusal("This table keeps its power bowls on the faction boards. That can be changed in the setup.")
    if sent.move == "knowledge":
        need_ability(state, seat, Ability.DOUBLE_POWER, "turn a token into knowledge")
    if sent.move == "tech":
        need_ability(state, seat, Ability.BURN_TO_GAIA, "buy a tile with tokens")
    if (bowls := _moved(player, sent)) is None:
        raise Refusal(
            f"{state.name(seat)}'s bowls hold {player.bowls}, which does not allow that. "
            "If the faction board shows otherwise, correct the figures under More."
        )
    held_back = player.held_back
    player.bowls = bowls
    player.settle_income()
    if sent.move == "knowledge":
        pay(state, seat, Gain(knowledge=sent.amount), out)
    if sent.move == "tech":
        if not has_institute(player):
            out.warn(f"The log does not show the institute of {state.name(seat)}.")
        player.back_from_gaia -= sent.amount
        player.held_back = max(0, held_back - sent.amount)
        player.follow_ups.append(TECH_TILE)
