"""Sheets and prompts for deliveries."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from companion.core.kit import (
    Ask,
    Cause,
    Choice,
    Counted,
    Field,
    Form,
    Group,
    Json,
    Message,
    Offer,
    Prompt,
    Sheet,
    Text,
    capital,
    entry,
    link,
    of_kind,
)
from companion.games.gaia.base.asking import accepted
from companion.games.gaia.base.components.effects import total
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.counts import figure, highest_power
from companion.games.gaia.base.plans import Destination
from companion.games.gaia.base.rules.power import charge_cost
from companion.games.gaia.base.rules.research import at_level
from companion.games.gaia.base.rules.rewards import triggered
from companion.games.gaia.base.rules.rounds import boosters_in_play
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.chart import lost_planet_choices, pick_planet
from companion.games.gaia.base.view.faces import Face, Pictured, face, tile_face
from companion.games.gaia.base.view.power import charging, pictured_answers
from companion.games.gaia.spaceships.components import BONUS, DELIVERY_BOOSTER, DELIVERY_TILE, REWARDS, Trade
from companion.games.gaia.spaceships.entries import Deliver, Receive
from companion.games.gaia.spaceships.offers import answers_to, by_any_ship, delivery_sheet, to_any_owner
from companion.games.gaia.spaceships.state import Delivery, options_of, trade_of

# Both academies have one power value, which is all that a delivery needs of them.
_NAMED_BUILDINGS = {
    "mine": Message("Mine"),
    "trading-station": Message("Trading station"),
    "lab": Message("Lab"),
    "institute": Message("Institute"),
    "knowledge-academy": Message("Academy"),
}


class Assumed(NamedTuple):
    """Where only the trade is logged, what a delivery pays rests on figures that may be out of date."""

    points: int
    # This round's, if it pays for deliveries.
    round_tile: Face | None
    # The tile and the booster. A tap switches one, and those that are held are primary.
    held: list[Pictured]
    levels: list[Choice]


def switching_the_tile(state: GaiaState, seat: int) -> Json:
    tiles = state.players[seat].tiles
    others = [tile for tile in tiles if tile != DELIVERY_TILE]
    return entry("tally", seat, counts={"tiles": others if DELIVERY_TILE in tiles else [*others, DELIVERY_TILE]})


def assumed(state: GaiaState, seat: int) -> Assumed:
    player, rules, this_round = state.players[seat], state.rules, state.round_tile
    has_tile, has_booster = DELIVERY_TILE in player.tiles, player.booster == DELIVERY_BOOSTER
    tile = Choice(Message("Tile"), switching_the_tile(state, seat), primary=has_tile, stays=True)
    held = [Pictured(face(rules, "tech_tiles", DELIVERY_TILE), tile)]
    if has_booster or DELIVERY_BOOSTER in boosters_in_play(state):
        switched = entry("booster", seat) | {"booster": None if has_booster else DELIVERY_BOOSTER}
        booster = Choice(Message("Booster"), switched, primary=has_booster, stays=True)
        held.append(Pictured(face(rules, "boosters", DELIVERY_BOOSTER), booster))
    now = player.research["trade-bonus"]
    levels = [
        Choice(str(level), accepted(state, at_level(seat, "trade-bonus", level)), primary=level == now, stays=True)
        for level in range(len(BONUS))
    ]
    pays = this_round and this_round.effect and this_round.effect.when is Trade.DELIVERY
    points = sum(vp for vp, _, _ in triggered(state, seat, Trade.DELIVERY))
    return Assumed(points, tile_face(rules, this_round, "round") if this_round and pays else None, held, levels)


def reward_words(rewards: tuple[str, ...]) -> Text:
    return total(*(REWARDS[reward] for reward in rewards)).words


def reward_choices(deliveries: Sequence[Offer[Deliver]]) -> list[Choice]:
    choices, either_token = [], len({one.move.wild for one in deliveries}) > 1
    for one in deliveries:
        label, first = reward_words(one.move.rewards), one.move.rewards[0]
        label = Message("{reward}, wild token", reward=label) if either_token and one.move.wild else label
        choices.append(Choice(label, one.to, icon=first, tone=first))
    return choices


def _presumed_owner(state: GaiaState, planet: str) -> int | None:
    """A planet never changes hands, so one delivery that names its owner is enough."""
    named = trade_of(state).named.get(planet)
    return named[0] if named and state.owner(planet) is None else state.owner(planet)


def _reward_fields(state: GaiaState, seat: int, deliveries: list[Offer[Deliver]]) -> list[Field]:
    """The reward scores nothing, so that of last time is preselected. As fields, these change without the server."""
    rewards = list(dict.fromkeys(one.move.rewards for one in deliveries))
    last = trade_of(state).last_rewards.get(seat, ())
    options = [(reward_words(each), list(each)) for each in rewards]
    chosen = list(last if last in rewards else rewards[0])
    fields = [Field("rewards", capital(Message("reward")), chosen, "pick", options=options)]
    if len({one.move.wild for one in deliveries}) > 1:
        fields.append(Field("wild", capital(Message("with a wild token")), False, "toggle"))
    return fields


def _owner_sheet(state: GaiaState, ask: Ask, planet: Planet, deliveries: list[Offer[Deliver]]) -> Sheet:
    """What stands on the planet takes the last tap."""
    presumed = state.owner(planet.id) if ask.maybe("among", ["all"]) else _presumed_owner(state, planet.id)
    rivals = [seat for seat in state.seats if seat != ask.seat]
    owners, named = [presumed] if presumed in rivals else rivals, trade_of(state).named.get(planet.id)
    structures = [
        Choice(
            name,
            {"planet": planet.id, "owner": owner, "building": building},
            icon=building,
            primary=named == (owner, building),
        )
        for owner in owners
        for building, name in _NAMED_BUILDINGS.items()
    ]
    *ahead, delivery = deliveries[0].entries
    fields = {"": _reward_fields(state, ask.seat, deliveries)}
    others = Choice(Message("It is another player's"), link("deliver", planet=planet.id, among="all"))
    return Sheet(
        Message("Deliver to {planet}", planet=planet.name),
        [Group("", [others] if owners != rivals and state.owner(planet.id) is None else [])],
        form=Form(dict(delivery), fields, structures, template="spaceships/recipients", ahead=ahead),
        template="" if state.setup.logs_moves else "spaceships/assumed",
        data=None if state.setup.logs_moves else assumed(state, ask.seat),
    )


def _structure_is_known(state: GaiaState, planet: str) -> bool:
    """At a table that has gone over to only the trade, a logged structure may have been upgraded since."""
    return state.owner(planet) is not None and state.setup.logs_moves


def deliver(state: GaiaState, ask: Ask) -> Sheet:
    seat, planets, way = ask.seat, state.setup.planets, by_any_ship(state, ask.seat)
    if (picked := ask.maybe("planet", planets)) and (
        possible := of_kind(Deliver, to_any_owner(state, seat, picked, way))
    ):
        if not _structure_is_known(state, picked):
            return _owner_sheet(state, ask, planets[picked], possible)
        return Sheet(Message("Reward for {planet}", planet=planets[picked].name), [Group("", reward_choices(possible))])

    among = ask.maybe("among", ("all", "lost"))

    def tap_on(planet: Planet) -> Destination:
        owner = state.owner(planet.id) if state.setup.logs_moves else _presumed_owner(state, planet.id)
        likely = owner != seat and (owner is not None or not state.setup.logs_moves)
        choices = list(islice(to_any_owner(state, seat, planet.id, way), 2)) if among or likely else []
        if _structure_is_known(state, planet.id) and len(choices) == 1:
            return choices[0].to
        return delivery_sheet(state, seat, planet.id) if choices else None

    if among == "lost":
        return Sheet(Message("Deliver"), [lost_planet_choices(state, tap_on)])
    ships = Counted("{count} ship on the map.", "{count} ships on the map.", count=figure(state.players[seat], "ships"))
    elsewhere = []
    if not among:
        elsewhere = [Choice(Message("Another planet"), link("deliver", among="all"), Message("The log rules it out"))]
    elif not state.lost_planet:
        elsewhere = [Choice(Message("The Lost Planet"), link("deliver", among="lost"), icon="planet-lost")]
    none = Message("No planet in the log can take a token now.")
    return pick_planet(
        state, seat, Message("Deliver to"), tap_on, note=ships, if_none=none, groups=[Group("", elsewhere)]
    )


def _answer(state: GaiaState, answer: Offer[Receive], remark: Text = "") -> Choice:
    if power := answer.move.power:
        return charging(power, 0 if options_of(state).free_delivery_charge else charge_cost(power), answer.to, remark)
    if answer.move.take == "token":
        return Choice(Message("Token"), answer.to, Message("to bowl I"))
    return Choice(Message("Nothing"), answer.to)


def delivery_prompt(state: GaiaState, delivery: Delivery) -> Prompt:
    *charges, token, nothing = answers_to(state, delivery, delivery.power)
    power, choices = len(charges), [_answer(state, answer) for answer in (*charges[:1], token, nothing)]
    if delivery.estimated:
        choices.append(Choice(Message("Other"), link("receive", seat=delivery.owner)))
    elif not state.setup.options.track_bowls:
        choices += [_answer(state, less, Message("if bowls fill")) for less in charges[1:]]
    shrunk = (
        Message("The charge of {offered} shrinks to {power}.", offered=delivery.power, power=power)
        if power < delivery.power
        else ""
    )
    name, planet = state.name(delivery.sender), state.rules.planets[delivery.planet].name
    text = Message("{name} delivered to {planet}", name=name, planet=planet)
    if delivery.round != state.round:
        text = Message("{name} delivered to {planet} in round {round}", name=name, planet=planet, round=delivery.round)
    picture = pictured_answers(state, delivery.owner, choices)
    return Prompt(text, choices, delivery.owner, shrunk, cause=Cause(delivery.sender, "delivery"), picture=picture)


def receive(state: GaiaState, ask: Ask) -> Sheet:
    groups = []
    for delivery in trade_of(state).deliveries:
        if delivery.owner == ask.seat:
            *charges, token, nothing = answers_to(state, delivery, highest_power(state.rules))
            choices = [_answer(state, answer) for answer in (*reversed(charges), token, nothing)]
            groups.append(Group(capital(state.rules.planets[delivery.planet].name), choices, "grid"))
    note = (
        Message("A charge shrinks to what the bowls can take.")
        if groups
        else Message("No delivery waits for an answer.")
    )
    return Sheet(Message("Answer a delivery"), groups, note)
