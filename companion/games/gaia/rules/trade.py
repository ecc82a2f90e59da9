"""Deliveries and their answers."""

from itertools import combinations

from companion.core.entry import entry
from companion.core.refusal import Refusal, fix
from companion.core.state import Outcome
from companion.core.words import listing, with_article
from companion.games.gaia import entries
from companion.games.gaia.components.effects import Gain, When, total
from companion.games.gaia.components.planets import PLANETS, Planet
from companion.games.gaia.components.structures import HIGHEST_POWER_VALUE, STRUCTURES
from companion.games.gaia.components.tracks import REWARDS, TOP_LEVEL, TRACKS, TRADE_TOKENS, WILD_TOKENS, Level
from companion.games.gaia.counts import figure, power_value
from companion.games.gaia.rules.power import take_charge
from companion.games.gaia.rules.research import at_level
from companion.games.gaia.rules.rewards import pay, trigger
from companion.games.gaia.rules.turns import need_expansion, placing, planet_on_map, warn_if_passed
from companion.games.gaia.state import Delivery, GaiaState, Player


def use_ship(state: GaiaState, seat: int, out: Outcome) -> None:
    player = state.players[seat]
    if player.ships:
        player.ships -= 1
    else:
        out.warn(f"The log shows no ship on the map for {state.name(seat)}.")


def reward_options(level: Level) -> list[tuple[str, ...]]:
    return list(combinations(level.rewards, level.picks))


def own_tokens_placed(player: Player) -> int:
    return figure(player, "trade-tokens") - len(player.wild)


def wild_tokens_left(state: GaiaState, player: Player) -> int:
    has_them = state.setup.options.wild_tokens and player.research["trade-volume"] == TOP_LEVEL
    return WILD_TOKENS - len(player.wild) if has_them else 0


def _recipient(state: GaiaState, sent: entries.Deliver, planet: Planet) -> tuple[int, str]:
    logged = state.owner(planet.id)
    if (sent.owner is None) != (sent.building is None):
        raise Refusal("A delivery's “owner” and “building” come together.")
    not_mine = [placing(sent.seat, planet.id, None)] if logged == sent.seat else []
    owners = (
        fix(f"{state.name(seat)} has a mine there", *not_mine, placing(seat, planet.id, "mine"))
        for seat in state.seats
        if seat != sent.seat and sent.owner != sent.seat
    )
    if sent.seat in (logged, sent.owner):
        rule = "a delivery goes to another player's planet"
        raise Refusal(f"{state.name(sent.seat)} owns {planet.name}, and {rule}.", *owners)
    if sent.owner is not None and sent.building is not None:
        if sent.owner not in state.seats:
            raise Refusal(f"There is no seat {sent.owner} to own {planet.name}.")
        return sent.owner, sent.building
    if logged is None:
        raise Refusal(f"The log shows nobody on {planet.name}, and a delivery needs an owner.", *owners)
    return logged, state.players[logged].structures[planet.id]


def _check_token(state: GaiaState, sent: entries.Deliver, planet: Planet) -> None:
    player, name = state.players[sent.seat], state.name(sent.seat)
    if sent.wild:
        if not state.setup.options.wild_tokens:
            raise Refusal("This table plays without wild tokens. They can be turned on in the setup.")
        if any(planet.id in other.wild for other in state.players):
            raise Refusal(f"A planet holds one wild token, and {planet.name} has one already.")
        if len(player.wild) >= WILD_TOKENS:
            raise Refusal(f"{name} has placed all {WILD_TOKENS} wild tokens.")
    elif planet.id in player.visited + player.wild:
        raise Refusal(f"{name} has delivered to {planet.name} before, and each planet takes a player's token once.")
    elif own_tokens_placed(player) >= TRADE_TOKENS:
        one_left = entry("tally", sent.seat, counts={"trade-tokens": TRADE_TOKENS + len(player.wild) - 1})
        raise Refusal(f"{name} has placed all {TRADE_TOKENS} trade tokens.", fix("One was still left", one_left))


def _check_rewards(state: GaiaState, sent: entries.Deliver) -> None:
    def offers(level: Level) -> bool:
        return sorted(sent.rewards) in map(sorted, reward_options(level))

    player = state.players[sent.seat]
    if not offers(player.level("trade-bonus")):
        fitting = [number for number, level in enumerate(TRACKS["trade-bonus"].levels) if offers(level)]
        now, name = player.research["trade-bonus"], state.name(sent.seat)
        asked = listing(str(REWARDS[reward]) for reward in sent.rewards) or "nothing"
        raise Refusal(
            f"At Trading Bonus {now}, {player.level('trade-bonus').lasting}; {name} asked for {asked}.",
            *(fix(f"{name} is on level {level}", at_level(sent.seat, "trade-bonus", level)) for level in fitting),
        )


def deliver(state: GaiaState, sent: entries.Deliver, out: Outcome) -> None:
    need_expansion(state, "A delivery")
    seat, player, planet = sent.seat, state.players[sent.seat], planet_on_map(state, sent.planet)
    owner, building = _recipient(state, sent, planet)
    _check_token(state, sent, planet)
    _check_rewards(state, sent)
    # One move can deliver several times, so this ends no offer of an earlier entry.
    warn_if_passed(state, seat, out)
    player.received, player.held_back = (), 0
    if (logged := state.owner(planet.id)) is not None and logged != owner:
        standing = with_article(STRUCTURES[state.players[logged].structures[planet.id]].name)
        out.warn(f"The log shows {standing} of {state.name(logged)} on {planet.name}.")
    if sent.wild and not wild_tokens_left(state, player):
        out.warn(f"Wild tokens come with Trading Volume 5, which the log does not show for {state.name(seat)}.")
    use_ship(state, seat, out)
    (player.wild if sent.wild else player.visited).append(planet.id)
    pay(state, seat, total(*(REWARDS[reward] for reward in sent.rewards)), out)
    out.note(f"Leave a {'wild' if sent.wild else 'trade'} token and take the ship back.")
    trigger(state, seat, When.DELIVERY, out)
    if sent.building:
        state.named[planet.id] = owner, building
    value = power_value(state.players[owner], building, planet.id)
    state.deliveries.append(Delivery(seat, owner, planet.id, value, state.round, estimated=sent.building is not None))


def receive(state: GaiaState, sent: entries.Receive, out: Outcome) -> None:
    need_expansion(state, "A delivery")
    waiting = (
        one
        for one in state.deliveries
        if one.owner == sent.seat and sent.planet in (None, one.planet) and sent.sender in (None, one.sender)
    )
    if (delivery := next(waiting, None)) is None:
        where = f" to {PLANETS[sent.planet].name}" if sent.planet else ""
        raise Refusal(
            f"No delivery{where} waits for an answer from {state.name(sent.seat)}. It may be answered already."
        )
    if (sent.take == "charge") != (sent.power is not None) and sent.power != 0:
        raise Refusal("“power” goes with taking the charge, and with nothing else.")
    most = HIGHEST_POWER_VALUE if delivery.estimated else delivery.power
    if sent.power and sent.power > most:
        smaller = entry("receive", sent.seat, take="charge", power=most, planet=delivery.planet, sender=delivery.sender)
        raise Refusal(
            f"The structure on {PLANETS[delivery.planet].name} gives a charge of {most} at most.",
            fix(f"Charge {most}", smaller, instead=True),
        )
    state.deliveries.remove(delivery)
    if sent.power:
        take_charge(state, sent.seat, sent.power, out, free=state.setup.options.free_delivery_charge)
    elif sent.take == "token":
        pay(state, sent.seat, Gain(tokens=1), out)
