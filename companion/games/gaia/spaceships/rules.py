"""Rules for deliveries, their answers and the trade tokens."""

from companion.core.kit import Fix, Message, Outcome, Price, Refusal, Term, Warn, entry, fix
from companion.games.gaia.base import entries
from companion.games.gaia.base.components.effects import NOTHING, Gain, total
from companion.games.gaia.base.components.phrases import NO_THING, all_of
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.counts import figure, highest_power, power_value
from companion.games.gaia.base.rules.power import check_taking_charge, take_charge
from companion.games.gaia.base.rules.research import at_level
from companion.games.gaia.base.rules.rewards import receive_gain, trigger
from companion.games.gaia.base.rules.structures import what_stands
from companion.games.gaia.base.rules.turns import check_turn, none_left, placing, planet_on_map
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.tally import Tally
from companion.games.gaia.spaceships.components import BONUS, REWARDS, TRADE_TOKENS, WILD_TOKENS, Trade
from companion.games.gaia.spaceships.entries import Deliver, Receive
from companion.games.gaia.spaceships.fleet import check_ship, ship_price, use_ship
from companion.games.gaia.spaceships.state import Delivery, options_of, trade_of

DELIVERIES = Term("deliveries", "Deliveries")


def own_tokens_placed(state: GaiaState, seat: int) -> int:
    return figure(state.players[seat], "trade-tokens") - len(trade_of(state).wild[seat])


def wild_tokens_left(state: GaiaState, seat: int) -> int:
    has_them = options_of(state).wild_tokens and state.players[seat].research["trade-volume"] == TOP_LEVEL
    return WILD_TOKENS - len(trade_of(state).wild[seat]) if has_them else 0


def _other_owners(state: GaiaState, sent: Deliver) -> list[Fix]:
    not_mine = [placing(sent.seat, sent.planet, None)] if state.owner(sent.planet) == sent.seat else []
    return [
        fix(Message("{name} has a mine there", name=state.name(seat)), *not_mine, placing(seat, sent.planet, "mine"))
        for seat in state.seats
        if seat != sent.seat and sent.owner != sent.seat
    ]


def _check_recipient(state: GaiaState, sent: Deliver, planet: Planet, warn: Warn) -> None:
    logged = state.owner(planet.id)
    if (sent.owner is None) != (sent.building is None):
        raise Refusal(Message("A delivery's “owner” and “building” come together."), code="wrong-fields")
    if sent.seat in (logged, sent.owner):
        raise Refusal(
            Message(
                "{name} owns {planet}, and a delivery goes to another player's planet.",
                name=state.name(sent.seat),
                planet=planet.name,
            ),
            *_other_owners(state, sent),
            code="own-planet",
        )
    if sent.owner is None and logged is None:
        raise Refusal(
            Message("The log shows nobody on {planet}, and a delivery needs an owner.", planet=planet.name),
            *_other_owners(state, sent),
            code="no-owner",
        )
    if sent.owner is not None and sent.owner not in state.seats:
        raise Refusal(
            Message("There is no seat {owner} to own {planet}.", owner=sent.owner, planet=planet.name),
            code="no-such-seat",
        )
    if logged is not None and sent.owner not in (None, logged):
        warn(what_stands(state, logged, planet), "other-owner")


def _check_wild_token(state: GaiaState, seat: int, planet: Planet, warn: Warn) -> None:
    wild, name = trade_of(state).wild, state.name(seat)
    if not options_of(state).wild_tokens:
        raise Refusal(
            Message("This table plays without wild tokens. They can be turned on in the setup."), code="option-off"
        )
    if any(planet.id in planets for planets in wild):
        raise Refusal(
            Message("A planet holds one wild token, and {planet} has one already.", planet=planet.name),
            code="wild-token-there",
        )
    if len(wild[seat]) >= WILD_TOKENS:
        raise Refusal(
            Message("{name} has placed all {count} wild tokens.", name=name, count=WILD_TOKENS),
            code="none-left",
        )
    if not wild_tokens_left(state, seat):
        warn(
            Message("Wild tokens come with Trading Volume 5, which the log does not show for {name}.", name=name),
            "level-missing",
        )


def _check_own_token(state: GaiaState, seat: int, planet: Planet) -> None:
    trade, name = trade_of(state), state.name(seat)
    if planet.id in trade.visited[seat] + trade.wild[seat]:
        raise Refusal(
            Message(
                "{name} has delivered to {planet} before, and each planet takes a player's token once.",
                name=name,
                planet=planet.name,
            ),
            code="delivered-before",
        )
    if own_tokens_placed(state, seat) >= TRADE_TOKENS:
        why = Message("{name} has placed all {most} trade tokens.", name=name, most=TRADE_TOKENS)
        raise none_left(why, seat, "trade-tokens", TRADE_TOKENS + len(trade.wild[seat]))


def _check_rewards(state: GaiaState, sent: Deliver) -> None:
    now = state.players[sent.seat].research["trade-bonus"]
    if sorted(sent.rewards) in map(sorted, BONUS[now].options):
        return
    name = state.name(sent.seat)
    fitting = [level for level, row in enumerate(BONUS) if sorted(sent.rewards) in map(sorted, row.options)]
    asked = all_of(*(REWARDS[reward].words for reward in sent.rewards)) or NO_THING
    raise Refusal(
        Message(
            "At Trading Bonus {level}, a delivery pays {pays}; {name} asked for {asked}.",
            level=now,
            pays=BONUS[now].pays,
            name=name,
            asked=asked,
        ),
        *(
            fix(
                Message("{name} is on level {level}", name=name, level=level), at_level(sent.seat, "trade-bonus", level)
            )
            for level in fitting
        ),
        code="wrong-reward",
    )


def check_deliver(state: GaiaState, sent: Deliver, warn: Warn) -> None:
    planet = planet_on_map(state, sent.planet)
    check_turn(state, sent.seat, warn)
    _check_recipient(state, sent, planet, warn)
    if sent.wild:
        _check_wild_token(state, sent.seat, planet, warn)
    else:
        _check_own_token(state, sent.seat, planet)
    _check_rewards(state, sent)
    check_ship(state, sent.seat, warn)


def price_of_deliver(state: GaiaState, sent: Deliver) -> Price:
    return ship_price(state.players[sent.seat], DELIVERIES)


def deliver(state: GaiaState, sent: Deliver, out: Outcome) -> None:
    seat, player, trade = sent.seat, state.players[sent.seat], trade_of(state)
    owner = (state.owner(sent.planet) or 0) if sent.owner is None else sent.owner
    building = sent.building or state.players[owner].structures[sent.planet]
    # One move can deliver several times, so this ends nothing that is due.
    player.received, player.held_back, player.back_from_gaia, state.moved_last = NOTHING, 0, 0, seat
    trade.last_rewards[seat] = sent.rewards
    use_ship(state, seat, out)
    (trade.wild if sent.wild else trade.visited)[seat].append(sent.planet)
    player.add("trade-tokens", 1)
    receive_gain(state, seat, total(*(REWARDS[reward] for reward in sent.rewards)), out, DELIVERIES)
    if sent.wild:
        out.note(Term("leave-wild-token", "Leave a wild token and take the ship back."))
    else:
        out.note(Term("leave-token", "Leave a trade token and take the ship back."))
    trigger(state, seat, Trade.DELIVERY, out)
    if sent.building:
        trade.named[sent.planet] = owner, building
    if not state.players[owner].has_economy:
        return
    value = power_value(state.players[owner], building, sent.planet)
    trade.deliveries.append(Delivery(seat, owner, sent.planet, value, state.round, estimated=bool(sent.building)))
    out.to_answer += (trade.deliveries[-1],)


def _answered(state: GaiaState, sent: Receive) -> list[Delivery]:
    """The oldest open delivery that fits, if there is one."""
    waiting = (one for one in trade_of(state).deliveries if one.owner == sent.seat)
    return [one for one in waiting if sent.planet in (None, one.planet) and sent.sender in (None, one.sender)][:1]


def check_receive(state: GaiaState, sent: Receive, warn: Warn) -> None:
    if not (answered := _answered(state, sent)):
        raise Refusal(
            Message(
                "No delivery like that waits for {name}'s answer. It may be answered already.",
                name=state.name(sent.seat),
            ),
            code="no-delivery",
        )
    [delivery] = answered
    if (sent.take == "charge") != (sent.power is not None) and sent.power != 0:
        raise Refusal(Message("“power” goes with taking the charge, and with nothing else."), code="wrong-fields")
    most = highest_power(state.rules) if delivery.estimated else delivery.power
    if sent.power and sent.power > most:
        smaller = entry("receive", sent.seat, take="charge", power=most, planet=delivery.planet, sender=delivery.sender)
        raise Refusal(
            Message(
                "The structure on {planet} gives a charge of {most} at most.",
                planet=state.rules.planets[delivery.planet].name,
                most=most,
            ),
            fix(Message("Charge {power}", power=most), smaller, instead=True),
            code="charge-too-large",
        )
    check_taking_charge(state, sent.seat, sent.power or 0, warn, options_of(state).free_delivery_charge)


def receive(state: GaiaState, sent: Receive, out: Outcome) -> None:
    [delivery] = _answered(state, sent)
    trade_of(state).deliveries.remove(delivery)
    out.answered = delivery
    if sent.power:
        take_charge(state, sent.seat, sent.power, out, options_of(state).free_delivery_charge)
    elif sent.take == "token":
        receive_gain(state, sent.seat, Gain(tokens=1), out, DELIVERIES)


def most_tokens(state: GaiaState) -> int:
    return TRADE_TOKENS + WILD_TOKENS * options_of(state).wild_tokens


def check_tally(state: GaiaState, sent: Tally, warn: Warn) -> None:
    if sent.counts.get("trade-tokens", 0) > most_tokens(state):
        raise Refusal(
            Message(
                "A player has {count} trade tokens. Wild tokens can be turned on in the setup.",
                count=TRADE_TOKENS,
            ),
            code="option-off",
        )


def research(state: GaiaState, sent: entries.Research, out: Outcome) -> None:
    if sent.track == "trade-volume" and wild_tokens_left(state, sent.seat):
        out.note(Term("take-wild-tokens", Message("Take {count} wild tokens.", count=WILD_TOKENS)))
