"""Sheets and prompts for deliveries."""

from companion.core.entry import entry
from companion.core.messages import Counted, Message, Text, capital
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Group, Link, Prompt, Sheet, link
from companion.games.gaia.base.components.effects import total
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.counts import figure, highest_power
from companion.games.gaia.base.modes import BY_ROUND
from companion.games.gaia.base.rules.power import charge_cost
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.chart import lost_planet_choices, pick_planet
from companion.games.gaia.base.view.offers import fitting, largest_charge
from companion.games.gaia.base.view.power import charging
from companion.games.gaia.spaceships.components import REWARDS
from companion.games.gaia.spaceships.state import Delivery, bonus, options_of, trade_of

# Both academies have one power value, which is all that a delivery needs of them.
_NAMED_BUILDINGS = {
    "mine": Message("Mine"),
    "trading-station": Message("Trading station"),
    "lab": Message("Lab"),
    "institute": Message("Institute"),
    "knowledge-academy": Message("Academy"),
}


def deliveries_to(state: GaiaState, seat: int, planet: str) -> list[Json]:
    """Those that the player can make there, with a token of their own or a wild one, but for the reward."""
    unlogged = {"owner": (seat + 1) % len(state.players), "building": "mine"} if state.owner(planet) is None else {}
    completed = {"rewards": list(bonus(state.players[seat]).options[0]), **unlogged}
    candidates = (entry("deliver", seat, planet=planet, wild=wild) for wild in (None, True))
    return [delivery for delivery in candidates if fitting(state, delivery | completed, "no-ship", "old-booster")]


def reward_words(rewards: tuple[str, ...], delivery: Json | None = None) -> Text:
    reward = total(*(REWARDS[reward] for reward in rewards)).words
    return Message("{reward}, wild token", reward=reward) if delivery and "wild" in delivery else reward


def reward_choices(state: GaiaState, seat: int, deliveries: list[Json]) -> list[Choice]:
    return [
        Choice(
            reward_words(rewards, delivery if len(deliveries) > 1 else None),
            delivery | {"rewards": list(rewards)},
            icon=rewards[0],
            tone=rewards[0],
        )
        for delivery in deliveries
        for rewards in bonus(state.players[seat]).options
    ]


def _owner_sheet(state: GaiaState, ask: Ask, planet: Planet, deliveries: list[Json]) -> Sheet:
    """The reward scores nothing, so it is the one that is preselected, and the building takes the last tap."""
    options = {
        "+".join([*sent["rewards"], *(["wild"] if "wild" in sent else [])]): (choice.label, sent)
        for choice in reward_choices(state, ask.seat, deliveries)
        for sent in choice.entries
    }
    chosen, named = ask.maybe("rewards", options) or next(iter(options)), trade_of(state).named.get(planet.id)
    tabs = [
        Choice(label, link("deliver", planet=planet.id, rewards=key), primary=key == chosen)
        for key, (label, _) in options.items()
    ]
    reward, delivery = options[chosen]
    groups = [
        Group(
            state.name(owner),
            [
                Choice(
                    name,
                    delivery | {"owner": owner, "building": building},
                    icon=building,
                    tone=state.setup.tone(owner),
                    primary=named == (owner, building),
                )
                for building, name in _NAMED_BUILDINGS.items()
            ],
            "row",
        )
        for owner in sorted(state.seats, key=lambda seat: seat not in (named or ()))
        if owner != ask.seat and state.owner(planet.id) in (None, owner)
    ]
    note = Message("The reward is {reward}. Now tap what stands there, and whose it is.", reward=reward)
    return Sheet(Message("Deliver to {planet}", planet=planet.name), groups, note, tabs if len(tabs) > 1 else ())


def _structure_is_known(state: GaiaState, planet: str) -> bool:
    """At a table that has gone over to once a round, a logged structure may have been upgraded since."""
    return state.owner(planet) is not None and state.setup.mode is not BY_ROUND


def deliver(state: GaiaState, ask: Ask) -> Sheet:
    seat, planets = ask.seat, state.setup.planets
    if (picked := ask.maybe("planet", planets)) and (possible := deliveries_to(state, seat, picked)):
        if not _structure_is_known(state, picked):
            return _owner_sheet(state, ask, planets[picked], possible)
        return Sheet(
            Message("Reward for {planet}", planet=planets[picked].name),
            [Group("", reward_choices(state, seat, possible))],
        )

    among = ask.maybe("among", ("all", "lost"))
    unlogged_too = bool(among) or not state.setup.logs_moves

    def offer(planet: Planet) -> Json | list[Json] | Link | None:
        owned = state.owner(planet.id) is not None
        choices = reward_choices(state, seat, deliveries_to(state, seat, planet.id)) if owned or unlogged_too else []
        if _structure_is_known(state, planet.id) and len(choices) == 1:
            return choices[0].to
        return link("deliver", planet=planet.id) if choices else None

    if among == "lost":
        return Sheet(Message("Deliver"), [lost_planet_choices(state, offer)])
    ships = Counted("{count} ship on the map.", "{count} ships on the map.", count=figure(state.players[seat], "ships"))
    elsewhere = []
    if not unlogged_too:
        elsewhere = [
            Choice(Message("Another planet"), link("deliver", among="all"), Message("Its owner is not logged"))
        ]
    elif not state.lost_planet:
        elsewhere = [Choice(Message("The Lost Planet"), link("deliver", among="lost"), icon="planet-lost")]
    none = Message("No planet in the log can take a token now.")
    return pick_planet(
        state, seat, Message("Deliver to"), offer, note=ships, if_none=none, groups=[Group("", elsewhere)]
    )


def _answer(delivery: Delivery, take: str, power: int | None = None) -> Json:
    return entry("receive", delivery.owner, take=take, power=power, planet=delivery.planet, sender=delivery.sender)


def _charge(state: GaiaState, delivery: Delivery, power: int, remark: Text = "") -> Choice:
    cost = 0 if options_of(state).free_delivery_charge else charge_cost(power)
    return charging(power, cost, _answer(delivery, "charge", power), remark)


def _other_answers(delivery: Delivery) -> list[Choice]:
    return [
        Choice(Message("Token"), _answer(delivery, "token"), Message("to bowl I")),
        Choice(Message("Nothing"), _answer(delivery, "nothing")),
    ]


def _can_take(state: GaiaState, delivery: Delivery, offered: int) -> int:
    return largest_charge(state, offered, lambda power: _answer(delivery, "charge", power))


def delivery_prompt(state: GaiaState, delivery: Delivery) -> Prompt:
    power = _can_take(state, delivery, delivery.power)
    choices = [*([_charge(state, delivery, power)] if power else []), *_other_answers(delivery)]
    if delivery.estimated:
        choices.append(Choice(Message("Other"), link("receive", seat=delivery.owner)))
    elif not state.setup.options.track_bowls:
        choices += [_charge(state, delivery, less, Message("if bowls fill")) for less in range(power - 1, 0, -1)]
    shrunk = (
        Message("The charge of {offered} shrinks to {power}.", offered=delivery.power, power=power)
        if power < delivery.power
        else ""
    )
    name, planet = state.name(delivery.sender), state.rules.planets[delivery.planet].name
    text = Message("{name} delivered to {planet}", name=name, planet=planet)
    if delivery.round != state.round:
        text = Message("{name} delivered to {planet} in round {round}", name=name, planet=planet, round=delivery.round)
    return Prompt(text, choices, delivery.owner, shrunk)


def receive(state: GaiaState, ask: Ask) -> Sheet:
    groups = []
    for delivery in trade_of(state).deliveries:
        if delivery.owner == ask.seat:
            most = _can_take(state, delivery, highest_power(state.rules))
            choices = [_charge(state, delivery, power) for power in range(1, most + 1)] + _other_answers(delivery)
            groups.append(Group(capital(state.rules.planets[delivery.planet].name), choices, "grid"))
    note = (
        Message("A charge shrinks to what the bowls can take.")
        if groups
        else Message("No delivery waits for an answer.")
    )
    return Sheet(Message("Answer a delivery"), groups, note)
