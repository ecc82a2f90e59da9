"""Sheets and prompts for deliveries."""

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Group, Link, Prompt, Sheet, link
from companion.core.words import plural, sentence_case, signed
from companion.games.gaia.components.effects import total
from companion.games.gaia.components.planets import PLANETS, PLANETS_IN, Planet
from companion.games.gaia.components.structures import HIGHEST_POWER_VALUE
from companion.games.gaia.components.tracks import REWARDS, TRADE_TOKENS
from companion.games.gaia.rules.power import charge_cost, possible_charge
from companion.games.gaia.rules.trade import own_tokens_placed, reward_options, wild_tokens_left
from companion.games.gaia.state import Delivery, GaiaState
from companion.games.gaia.view.building import lost_planet_choices
from companion.games.gaia.view.chart import chart

# Both academies have one power value, which is all that a delivery needs of them.
_NAMED_BUILDINGS = {
    "mine": "Mine",
    "trading-station": "Trading station",
    "lab": "Lab",
    "institute": "Institute",
    "knowledge-academy": "Academy",
}


def _delivery(state: GaiaState, seat: int, planet: str) -> Json | None:
    """A delivery there, but for its reward, if the player has a token for it."""
    player = state.players[seat]
    if state.owner(planet) == seat or planet in player.wild:
        return None
    if planet not in player.visited:
        return entry("deliver", seat, planet=planet) if own_tokens_placed(player) < TRADE_TOKENS else None
    wild = wild_tokens_left(state, player) and not any(planet in other.wild for other in state.players)
    return entry("deliver", seat, planet=planet, wild=True) if wild else None


def _reward_words(rewards: tuple[str, ...]) -> str:
    return str(total(*(REWARDS[reward] for reward in rewards)))


def _owner_sheet(state: GaiaState, ask: Ask, delivery: Json) -> Sheet:
    """The reward scores nothing, so it is the one that is preselected, and the building takes the last tap."""
    options = {"+".join(rewards): rewards for rewards in reward_options(state.players[ask.seat].level("trade-bonus"))}
    chosen, planet = ask.maybe("rewards", options) or next(iter(options)), delivery["planet"]
    tabs = [
        Choice(_reward_words(rewards), link("deliver", planet=planet, rewards=key), primary=key == chosen)
        for key, rewards in options.items()
    ]
    groups = [
        Group(
            state.name(owner),
            [
                Choice(
                    name,
                    delivery | {"rewards": list(options[chosen]), "owner": owner, "building": building},
                    icon=building,
                    tone=state.setup.tone(owner),
                    primary=state.named.get(planet) == (owner, building),
                )
                for building, name in _NAMED_BUILDINGS.items()
            ],
            "row",
        )
        for owner in sorted(state.seats, key=lambda seat: seat not in state.named.get(planet, ()))
        if owner != ask.seat
    ]
    return Sheet(
        f"Deliver to {PLANETS[planet].name}",
        groups,
        f"The reward is {_reward_words(options[chosen])}. Now tap what stands there, and whose it is.",
        tabs if len(tabs) > 1 else (),
    )


def deliver(state: GaiaState, ask: Ask) -> Sheet:
    if not state.setup.spaceships:
        return Sheet("Deliver", note="This table plays without Interplanetary Spaceships.")
    seat, options = ask.seat, reward_options(state.players[ask.seat].level("trade-bonus"))
    lost = state.lost_planet
    on_map = [p.id for sector in state.setup.map for p in PLANETS_IN[sector] if not p.lost or lost in (None, p.id)]
    picked = ask.maybe("planet", on_map)
    if picked and (delivery := _delivery(state, seat, picked)):
        if state.owner(picked) is None:
            return _owner_sheet(state, ask, delivery)
        choices = [Choice(_reward_words(o), delivery | {"rewards": list(o)}, icon=o[0], tone=o[0]) for o in options]
        return Sheet(f"Reward for {PLANETS[picked].name}", [Group("", choices)])

    among = ask.maybe("among", ("all", "lost"))
    unlogged_too = bool(among) or state.setup.options.trade_only

    def offer(planet: Planet) -> Json | Link | None:
        owned = state.owner(planet.id) is not None
        if planet.id not in on_map or not (owned or unlogged_too) or not (made := _delivery(state, seat, planet.id)):
            return None
        return (
            made | {"rewards": list(options[0])} if owned and len(options) == 1 else link("deliver", planet=planet.id)
        )

    if among == "lost":
        return Sheet("Deliver", [lost_planet_choices(state, offer)])
    ships = plural(state.players[seat].ships, "ship")
    sheet = chart(state, "Deliver to", offer, f"{ships} on the map.", "No planet in the log can take a token now.")
    if not unlogged_too:
        sheet.groups = [Group("", [Choice("Another planet", link("deliver", among="all"), "Its owner is not logged")])]
    elif not lost:
        sheet.groups = [Group("", [Choice("The Lost Planet", link("deliver", among="lost"), icon="planet-lost")])]
    return sheet


def _charge(state: GaiaState, delivery: Delivery, power: int, when: str = "") -> Choice:
    cost = 0 if state.setup.options.free_delivery_charge else charge_cost(power)
    answer = entry(
        "receive", delivery.owner, take="charge", power=power, planet=delivery.planet, sender=delivery.sender
    )
    return Choice(f"Charge {power}", answer, (f"{signed(-cost)} VP" if cost else "free") + when)


def _other_answers(delivery: Delivery) -> list[Choice]:
    return [
        Choice(
            label, entry("receive", delivery.owner, take=take, planet=delivery.planet, sender=delivery.sender), detail
        )
        for label, take, detail in (("Token", "token", "to bowl I"), ("Nothing", "nothing", ""))
    ]


def _can_take(state: GaiaState, delivery: Delivery, power: int) -> int:
    return possible_charge(state, delivery.owner, power, state.setup.options.free_delivery_charge)


def delivery_prompt(state: GaiaState, delivery: Delivery) -> Prompt:
    power = _can_take(state, delivery, delivery.power)
    choices = [*([_charge(state, delivery, power)] if power else []), *_other_answers(delivery)]
    if delivery.estimated:
        choices.append(Choice("Other", link("receive", seat=delivery.owner)))
    elif not state.setup.options.track_bowls:
        choices += [_charge(state, delivery, less, ", fills bowls") for less in range(power - 1, 0, -1)]
    shrunk = f"The charge of {delivery.power} shrinks to {power}." if power < delivery.power else ""
    text = f"{state.name(delivery.sender)} delivered to {PLANETS[delivery.planet].name}"
    if delivery.round != state.round:
        text += f" in round {delivery.round}"
    return Prompt(text, choices, delivery.owner, shrunk)


def receive(state: GaiaState, ask: Ask) -> Sheet:
    groups = []
    for delivery in state.deliveries:
        if delivery.owner == ask.seat:
            most = _can_take(state, delivery, HIGHEST_POWER_VALUE if delivery.estimated else delivery.power)
            choices = [_charge(state, delivery, power) for power in range(1, most + 1)] + _other_answers(delivery)
            groups.append(Group(sentence_case(PLANETS[delivery.planet].name), choices, "grid"))
    note = "A charge shrinks to what the bowls can take." if groups else "No delivery waits for an answer."
    return Sheet("Answer a delivery", groups, note)
