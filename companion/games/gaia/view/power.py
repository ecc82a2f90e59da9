"""Sheets for charges and the power bowls."""

from companion.core.entry import entry
from companion.core.screen import Ask, Choice, Group, Sheet, link
from companion.core.words import signed
from companion.games.gaia.components.factions import Ability
from companion.games.gaia.components.structures import HIGHEST_POWER_VALUE
from companion.games.gaia.counts import power_per_token
from companion.games.gaia.rules.power import TOKENS_FOR_A_TILE, brings_token, charge_cost, may_buy_tile, possible_charge
from companion.games.gaia.state import GaiaState

_SPENDING = {1: "a credit", 3: "an ore", 4: "QIC or knowledge"}


def _charges(state: GaiaState, seat: int, token_first: bool) -> list[Choice]:
    choices = []
    for offered in range(1, HIGHEST_POWER_VALUE + 1):
        taken = possible_charge(state, seat, offered, new_tokens=token_first)
        cost = f"{signed(-charge_cost(taken))} VP" if taken > 1 else "free"
        detail = cost if taken == offered else f"takes {taken}, {cost}" if taken else "no room"
        charge = entry("charge", seat, power=taken, token_first=token_first or None)
        choices.append(Choice(str(offered), charge if taken or brings_token(state.players[seat]) else None, detail))
    return choices


def charge(state: GaiaState, ask: Ask) -> Sheet:
    player, tracked = state.players[ask.seat], state.setup.options.track_bowls
    groups = [Group("", _charges(state, ask.seat, False), "row")]
    if tracked and brings_token(player):
        groups = [
            Group("Charge, then the token", groups[0].choices, "row"),
            Group("The token, then charge", _charges(state, ask.seat, True), "row"),
        ]
    note = f"Tap the power value on offer. The bowls hold {player.bowls}." if tracked else "Tap what is really charged."
    return Sheet("Charge from a neighbour", groups, note)


def tile_purchases(state: GaiaState, seat: int) -> list[Choice]:
    buy = entry("power", seat, move="tech", amount=TOKENS_FOR_A_TILE)
    return [Choice("Buy a tile", buy, "4 tokens from the Gaia area")] if may_buy_tile(state.players[seat]) else []


def power(state: GaiaState, ask: Ask) -> Sheet:
    if not state.setup.options.track_bowls:
        return Sheet("Power", note="This table keeps its bowls on the faction boards.")
    player = state.players[ask.seat]
    bowls, per_token = player.bowls, power_per_token(player)

    def move(label: str, how: str, amount: int, detail: str = "", **more: object) -> Choice:
        return Choice(label, entry("power", ask.seat, move=how, amount=amount, **more), detail)

    def amounts(how: str, most: int, **more: object) -> list[Choice]:
        details = _SPENDING if how == "spend" else {}
        return [move(str(n), how, n, details.get(n, ""), **more) for n in range(1, min(most, 7) + 1)]

    groups = [
        Group("", tile_purchases(state, ask.seat)),
        Group("Spend", amounts("spend", bowls.power(per_token)), "row"),
    ]
    if bowls.stone == 3:
        keeping = amounts("spend", bowls.tokens[3] * per_token, brainstone=False)[2:]
        groups.append(Group("Spend, but keep the brainstone", keeping, "row"))
    burnable = (bowls.tokens[2] + (bowls.stone == 2)) // 2
    discards = [move(f"From {'I' * b}", "discard", 1, bowl=b) for b in (1, 2, 3) if bowls.tokens[b]]
    project = [move(str(n), "gaia", n) for n in (3, 4, 6) if n <= bowls.in_bowls]
    if bowls.stone in (1, 2, 3):
        project += [
            move(str(n), "gaia", n, "with stone", brainstone=True) for n in (3, 4, 6) if n <= bowls.in_bowls + 1
        ]
        discards.append(move("Brainstone", "discard", 1, brainstone=True))
    groups += [
        Group("Burn", amounts("burn", burnable), "row"),
        Group("Charge for free", amounts("charge", min(bowls.room, 5)), "row"),
        Group("Gain tokens", amounts("gain", 3), "row"),
        Group("Discard a token", discards, "row"),
        Group("Tokens to the Gaia area", project, "row"),
    ]
    if player.can(Ability.DOUBLE_POWER):
        groups.append(Group("Bowl III to the Gaia area, for knowledge", amounts("knowledge", bowls.tokens[3]), "row"))
    others = [Choice("Power actions", link("actions"), icon="star"), Choice("Correct", link("figures"), icon="edit")]
    return Sheet("Power", [*groups, Group("", others, "grid")], template="bowls", data=player.shown_bowls)
