"""Charges that cost VP, and moves in the bowls."""

from companion.core.kit import Message, Outcome, Price, Refusal, Term, Warn, costs, in_all
from companion.games.gaia.base import entries, sources
from companion.games.gaia.base.bowls import GAIA_AREA, Bowls
from companion.games.gaia.base.components.effects import NOTHING, TECH_TILE, Gain
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.phrases import in_tokens
from companion.games.gaia.base.components.tracks import PROJECT_TOKENS
from companion.games.gaia.base.counts import has_institute, highest_power, power_per_token
from companion.games.gaia.base.rules.rewards import receive_gain
from companion.games.gaia.base.rules.turns import check_institute, need_ability
from companion.games.gaia.base.state import GaiaState, Player

TOKENS_FOR_A_TILE = 4


def charge_cost(power: int) -> int:
    return max(0, power - 1)


def brings_token(player: Player) -> bool:
    """Whether a neighbour's charge also brings this player a token."""
    return player.can(Ability.BRAINSTONE) and has_institute(player)


def check_taking_charge(
    state: GaiaState, seat: int, power: int, warn: Warn, free: bool = False, new_tokens: int = 0
) -> None:
    if not state.setup.logs_moves:
        return  # the score and the bowls are on the cardboard
    if not free and charge_cost(power) > max(0, state.points[seat]):
        warn(Message("This charge takes {name} below 0 VP.", name=state.name(seat)), "too-few-points")
    if state.setup.options.track_bowls and power > (room := state.players[seat].bowls.room + 2 * new_tokens):
        why = Message("{name}'s bowls had room for {room} of this charge.", name=state.name(seat), room=room)
        warn(why, "bowls-full")


def take_charge(state: GaiaState, seat: int, power: int, out: Outcome, free: bool = False) -> None:
    out.score(seat, 0 if free else -charge_cost(power), sources.CHARGES, "")
    out.gain(seat, "charge", power, sources.CHARGES)
    if state.setup.options.track_bowls:
        state.players[seat].settle_income()
        state.players[seat].bowls.charge(power)


def check_charge(state: GaiaState, sent: entries.Charge, warn: Warn) -> None:
    if sent.power > (most := highest_power(state.rules)):
        raise Refusal(
            Message("“power” must be {most} or less, not “{power}”.", most=most, power=sent.power), code="wrong-value"
        )
    first = bool(sent.token_first) and brings_token(state.players[sent.seat])
    check_taking_charge(state, sent.seat, sent.power, warn, new_tokens=int(first))


def charge(state: GaiaState, sent: entries.Charge, out: Outcome) -> None:
    token = Gain(tokens=1) if brings_token(state.players[sent.seat]) else NOTHING
    if sent.token_first:
        receive_gain(state, sent.seat, token, out, sources.FACTION)
    take_charge(state, sent.seat, sent.power, out)
    if not sent.token_first:
        receive_gain(state, sent.seat, token, out, sources.FACTION)


def check_spending(state: GaiaState, seat: int, power: int, warn: Warn, with_stone: bool | None = None) -> None:
    player, tracked = state.players[seat], state.setup.options.track_bowls
    if power and tracked and player.bowls.power(power_per_token(player), with_stone is not False) < power:
        warn(
            Message("{name}'s bowls held less than {power} power.", name=state.name(seat), power=power),
            "too-little-power",
        )


def spend_power(state: GaiaState, seat: int, out: Outcome, with_stone: bool | None = None) -> None:
    """That of the move's price, as one sum."""
    player, stone = state.players[seat], state.players[seat].bowls.stone
    if state.setup.options.track_bowls and (power := in_all(out.paid)["power"]):
        player.settle_income()
        player.bowls.spend(power, power_per_token(player), with_stone)
        if player.bowls.stone != stone:
            out.note(Term("stone-spent", "The brainstone goes to bowl I."))


def lacks_tokens(state: GaiaState, seat: int, count: int) -> bool:
    return state.setup.options.track_bowls and state.players[seat].bowls.in_bowls < count


def warn_of_few_tokens(state: GaiaState, seat: int, warn: Warn) -> None:
    warn(Message("{name}'s bowls held too few tokens for this.", name=state.name(seat)), "too-few-tokens")


def check_tokens(state: GaiaState, seat: int, count: int, warn: Warn) -> None:
    if lacks_tokens(state, seat, count):
        warn_of_few_tokens(state, seat, warn)


def discard_tokens(state: GaiaState, seat: int, out: Outcome) -> None:
    """Those of the move's price."""
    if not (count := in_all(out.paid)["tokens"]):
        return
    if not state.setup.options.track_bowls:
        out.note(Term("discard", Message("Discard {goods}.", goods=Gain(tokens=count).words)))
        return
    state.players[seat].settle_income()
    bowls = state.players[seat].bowls
    with_stone, tokens = bowls.needs_stone(count), in_tokens(bowls.remove(count))
    if with_stone:
        bowls.stone = 0
        out.note(Term("gave-up-stone", Message("The bowls gave up {tokens} and the brainstone.", tokens=tokens)))
    else:
        out.note(Term("gave-up", Message("The bowls gave up {tokens}.", tokens=tokens)))


def project_tokens(player: Player, takes_grants: bool = True) -> int:
    """The tokens that a Gaia project would still take now."""
    if takes_grants and (grant := player.grant("gaiaformer")) and grant.free:
        return 0
    return max(0, PROJECT_TOKENS[player.research["gaia"]] - player.paid_to_gaia)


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
            if bowls.power(per_token, sent.brainstone is not False) < amount or (sent.brainstone and bowls.stone != 3):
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
            # The Gaia phase has already put these tokens into bowl I.
            return bowls if bowls.remove(amount) == amount == TOKENS_FOR_A_TILE else None
        case _:
            if sent.brainstone:
                if bowls.stone not in (1, 2, 3):
                    return None
                bowls.stone, amount = GAIA_AREA if sent.move == "gaia" else 0, amount - 1
            if bowls.remove(amount, sent.bowl) < amount:
                return None
            bowls.tokens[GAIA_AREA] += amount if sent.move == "gaia" else 0
    return bowls


def hold_back_for_tiles(player: Player) -> None:
    able = player.can(Ability.BURN_TO_GAIA) and has_institute(player)
    player.held_back = player.back_from_gaia if able and player.back_from_gaia >= TOKENS_FOR_A_TILE else 0


def end_purchases(player: Player) -> None:
    """The Itars' other tokens return once no tile can be bought and all that the last one brought is taken."""
    if not player.follow_ups and player.held_back < TOKENS_FOR_A_TILE:
        player.held_back = 0


def _bowls_given_up(state: GaiaState) -> bool:
    """Their entries stay valid, and move no token."""
    return state.setup.options.track_resources and not state.setup.options.track_bowls


def check_income_order(state: GaiaState, sent: entries.IncomeOrder, warn: Warn) -> None:
    if not _bowls_given_up(state) and sent.order >= len(state.players[sent.seat].income_orders):
        raise Refusal(
            Message(
                "{name}'s bowls have been used since the income. Correct the figures in the menu.",
                name=state.name(sent.seat),
            ),
            code="income-settled",
        )


def income_order(state: GaiaState, sent: entries.IncomeOrder, out: Outcome) -> None:
    if _bowls_given_up(state):
        return
    player = state.players[sent.seat]
    player.bowls = player.income_orders[sent.order]
    out.note(Term("bowls-hold", Message("The bowls hold {bowls}.", bowls=player.shown_bowls.words)))


def check_power(state: GaiaState, sent: entries.Power, warn: Warn) -> None:
    seat, player = sent.seat, state.players[sent.seat]
    if _bowls_given_up(state):
        return
    if not state.setup.options.track_bowls:
        raise Refusal(
            Message("This table keeps its power bowls on the faction boards. That can be changed in the setup."),
            code="option-off",
        )
    if sent.move in ("knowledge", "tech"):
        need_ability(state, seat, Ability.BURN_TO_GAIA if sent.move == "tech" else Ability.DOUBLE_POWER)
    if sent.move == "tech" and player.back_from_gaia < TOKENS_FOR_A_TILE:
        raise Refusal(
            Message(
                "A tile takes {count} tokens from the Gaia area before {name} uses the bowls or moves. If "
                "it was bought then, add it there in the log.",
                count=TOKENS_FOR_A_TILE,
                name=state.name(seat),
            ),
            code="too-few-tokens",
        )
    if _moved(player, sent) is None:
        raise Refusal(
            Message(
                "{name}'s bowls hold {bowls}, which does not allow that. If the faction board shows otherwise, "
                "correct the figures in the menu.",
                name=state.name(seat),
                bowls=player.bowls.words,
            ),
            code="too-few-tokens",
        )
    if sent.move == "tech":
        check_institute(state, seat, warn)


def price_of_power(state: GaiaState, sent: entries.Power) -> Price:
    if sent.move in ("charge", "gain"):
        return ()
    source = sources.PROJECTS if sent.move == "gaia" else sources.BOWLS
    return costs(source, power=sent.amount) if sent.move == "spend" else costs(source, tokens=sent.amount)


def power(state: GaiaState, sent: entries.Power, out: Outcome) -> None:
    player = state.players[sent.seat]
    held_back, returned = player.held_back, player.back_from_gaia
    if not _bowls_given_up(state):
        player.bowls = _moved(player, sent) or player.bowls
    player.settle_income()
    if sent.move in ("charge", "gain"):
        out.gain(sent.seat, "charge" if sent.move == "charge" else "tokens", sent.amount, sources.BOWLS)
    if sent.move == "gaia":
        player.paid_to_gaia += sent.amount
    if sent.move == "knowledge":
        receive_gain(state, sent.seat, Gain(knowledge=sent.amount), out, sources.FACTION)
    if sent.move == "tech":
        player.back_from_gaia = max(0, returned - sent.amount)
        player.held_back = max(0, held_back - sent.amount)
        player.follow_ups.append(TECH_TILE)
