"""Sheets and prompts for deliveries."""

from collections.abc import Sequence

from companion.core.messages import Counted, Message, Text, capital
from companion.core.offers import Offer
from companion.core.refusal import Json
from companion.core.screen import Ask, Cause, Choice, Group, Link, Prompt, Sheet, link
from companion.games.gaia.base.components.effects import total
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.counts import figure, highest_power
from companion.games.gaia.base.rules.power import charge_cost
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.answers import pictured_answers
from companion.games.gaia.base.view.chart import lost_planet_choices, pick_planet
from companion.games.gaia.base.view.power import charging
from companion.games.gaia.spaceships.components import REWARDS
from companion.games.gaia.spaceships.entries import Deliver, Receive
from companion.games.gaia.spaceships.offers import answers_to, by_any_ship, to_any_owner
from companion.games.gaia.spaceships.state import Delivery, options_of, trade_of

# Both academies have one power value, which is all that a delivery needs of them.
_NAMED_BUILDINGS = {
    "mine": Message("Mine"),
    "trading-station": Message("Trading station"),
    "lab": Message("Lab"),
    "institute": Message("Institute"),
    "knowledge-academy": Message("Academy"),
}


def reward_words(rewards: tuple[str, ...]) -> Text:
    return total(*(REWARDS[reward] for reward in rewards)).words


def reward_choices(deliveries: Sequence[Offer[Deliver]]) -> list[Choice]:
    choices, either_token = [], len({one.move.wild for one in deliveries}) > 1
    for one in deliveries:
        label, first = reward_words(one.move.rewards), one.move.rewards[0]
        label = Message("{reward}, wild token", reward=label) if either_token and one.move.wild else label
        choices.append(Choice(label, one.to, icon=first, tone=first))
    return choices


def _owner_sheet(state: GaiaState, ask: Ask, planet: Planet, deliveries: list[Offer[Deliver]]) -> Sheet:
    """The reward scores nothing, so it is the one that is preselected, and the building takes the last tap."""
    options = {
        "+".join([*sent["rewards"], *(["wild"] if "wild" in sent else [])]): (choice.label, choice.entries)
        for choice in reward_choices(deliveries)
        for sent in choice.entries[-1:]
    }
    chosen, named = ask.maybe("rewards", options) or next(iter(options)), trade_of(state).named.get(planet.id)
    tabs = [
        Choice(label, link("deliver", planet=planet.id, rewards=key), primary=key == chosen)
        for key, (label, _) in options.items()
    ]
    reward, (*ahead, delivery) = options[chosen]
    groups = [
        Group(
            state.name(owner),
            [
                Choice(
                    name,
                    [*ahead, delivery | {"owner": owner, "building": building}],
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
    """At a table that has gone over to only the trade, a logged structure may have been upgraded since."""
    return state.owner(planet) is not None and state.setup.logs_moves


def deliver(state: GaiaState, ask: Ask) -> Sheet:
    seat, planets, way = ask.seat, state.setup.planets, by_any_ship(state, ask.seat)
    if (picked := ask.maybe("planet", planets)) and (possible := to_any_owner(state, seat, picked, way)):
        if not _structure_is_known(state, picked):
            return _owner_sheet(state, ask, planets[picked], possible)
        return Sheet(
            Message("Reward for {planet}", planet=planets[picked].name),
            [Group("", reward_choices(possible))],
        )

    among = ask.maybe("among", ("all", "lost"))
    unlogged_too = bool(among) or not state.setup.logs_moves

    def offer(planet: Planet) -> Json | list[Json] | Link | None:
        owned = state.owner(planet.id) is not None
        choices = to_any_owner(state, seat, planet.id, way) if owned or unlogged_too else []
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
