"""What waits for a tap: the next setup step, answers, follow-ups, income."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.core.kit import Choice, Link, Message, Prompt, Region, Term, Text, Viewer, capital, entry, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.effects import NOTHING, FollowUp, Gain
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.offers.actions import token_for
from companion.games.gaia.base.rules.research import step_fits
from companion.games.gaia.base.sources import A_BOOSTER
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.building import start_choices
from companion.games.gaia.base.view.faces import glyphs
from companion.games.gaia.base.view.gaps import missing
from companion.games.gaia.base.view.player_board import Income
from companion.games.gaia.base.view.power import tile_purchases
from companion.games.gaia.base.view.research import step_choice
from companion.games.gaia.base.view.rounds import next_round


class SetupStep(NamedTuple):
    seat: int
    piece: Term
    done: bool
    # A module's piece needs no entry, so everyone places theirs at once.
    logged: bool = True


def setup_steps(state: GaiaState) -> list[SetupStep]:
    players, forward = state.players, list(state.seats)
    miners = [seat for seat in forward if len(players[seat].faction.starts) > 1]
    turns = [(seat, 0) for seat in miners] + [(seat, 1) for seat in reversed(miners)]
    turns += [(seat, 2) for seat in miners if len(players[seat].faction.starts) > 2]
    singles = (seat for seat in forward if seat not in miners)
    turns += [(seat, 0) for seat in sorted(singles, key=lambda seat: players[seat].can(Ability.SPACE_STATIONS))]
    steps = [
        SetupStep(seat, STRUCTURES[players[seat].faction.starts[nth]].name, players[seat].starts > nth)
        for seat, nth in turns
    ]
    boosters_begun = any(player.booster for player in players)
    pieces = slots.STARTING_PIECES.gather(state.rules)
    steps += [SetupStep(seat, piece, boosters_begun, logged=False) for piece in pieces for seat in forward]
    return steps + [SetupStep(seat, A_BOOSTER, bool(players[seat].booster)) for seat in reversed(forward)]


def _setup_prompts(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    waiting = [step for step in setup_steps(state) if not step.done]
    if state.setup.layout.tech and not any(player.starts or player.booster for player in state.players):
        yield Prompt(
            Message("Lay out the tiles"), [Choice(Message("Show where they go"), link("layout"))], key="layout"
        )
    asked_by_a_module = viewer.seat is not None and any(slots.ASKS_FOR_STARTING_PIECES.ask(state.rules, state))
    if waiting and not waiting[0].logged and not (asked_by_a_module or state.setup.alone):
        *earlier, last = map(state.name, state.seats)
        yield Prompt(
            Message("Everyone places one {piece}", piece=waiting[0].piece),
            detail=Message(
                "In the order {earlier:commas} then {last}, where they have started.", earlier=earlier, last=last
            ),
            key="placing",
        )
    if not (step := next((step for step in waiting if step.logged), None)):
        yield Prompt(Message("Setup is done"), [next_round(state)])
        return
    if step.seat in state.computers:
        return
    name, mine = state.name(step.seat), step.seat in viewer.answers_for
    if step.piece is A_BOOSTER:
        label = Message("Pick a booster") if mine else Message("Pick for {name}", name=name)
        yield Prompt(
            Message("Take a starting booster"),
            [Choice(label, link("booster", seat=step.seat), primary=mine)],
            step.seat,
        )
    else:
        choices = (
            start_choices(state, step.seat)
            if mine
            else [Choice(Message("Place for {name}", name=name), link("start", seat=step.seat))]
        )
        faction = state.players[step.seat].faction
        yield Prompt(
            Message("Place a starting {piece}", piece=step.piece),
            choices,
            step.seat,
            Message("The {faction} start on {type}.", faction=faction.name, type=state.rules.type_names[faction.home]),
        )


def _follow_up(state: GaiaState, seat: int, due: FollowUp) -> tuple[Text, list[Choice]]:
    player = state.players[seat]
    if due.grant:
        return capital(due.grant.words), [Choice(Message("Pick where"), link("granted", seat=seat), primary=True)]
    if due.kind == "tech":
        return Message("Take a tech tile"), [Choice(Message("Pick a tile"), link("tech", seat=seat), primary=True)]
    if due.kind == "mine":
        return Message("Place the Lost Planet"), [
            Choice(Message("Pick where"), link("mine", seat=seat, how="lost"), primary=True)
        ]
    if due.kind == "federation":
        choice = Choice(Message("Pick the token"), link("federation", seat=seat), primary=True)
        if (token := state.setup.layout.token) and (move := token_for(state, seat, token)):
            choice = Choice(state.rules.tokens[token].name, move.to, primary=True)
        return Message("Take the token on Terraforming 5"), [choice]
    if due.tracks or due.first_steps:
        steps = (step_choice(state, seat, track) for track in player.research if step_fits(due, player, track))
        return Message("Take a research step"), [step for step in steps if step.to]
    return Message("Take a research step"), [Choice(Message("Pick a track"), link("research", seat=seat), primary=True)]


def _done(state: GaiaState, seat: int) -> list[Choice]:
    """With stocks, what is due changes prices, and the app's own player waits for it. So it needs an entry to end."""
    return [Choice(Message("Done"), entry("done", seat))] if state.setup.keeps_stocks or state.setup.alone else []


def _own_prompts(state: GaiaState, seat: int) -> Iterator[Prompt]:
    player = state.players[seat]
    moment = f"{seat}.{state.round}.{len(player.tiles)}.{sum(player.research.values())}.{len(player.follow_ups)}"
    # A module asks for its own kinds of follow-up.
    for index, due in enumerate(dict.fromkeys(one for one in player.follow_ups if one.grant or one.can_be_late)):
        text, choices = _follow_up(state, seat, due)
        if choices:
            declining = _done(state, seat) if due.grant or due.kind == "research" else []
            yield Prompt(text, [*choices, *declining], seat, key=f"offer.{moment}.{index}")
    if gaps := list(missing(state, seat)):
        choices = [replace(gap, label=Message("Log it"), detail="", primary=True) for gap in gaps[:1]]
        yield Prompt(
            gaps[0].label,
            choices,
            seat,
            capital(gaps[0].detail),
            key=f"gap.{seat}.{len(player.tiles)}.{gaps[0].icon}",
        )
    if buy := tile_purchases(state, seat):
        rest = Message("The tokens that you keep go to bowl I with your next move.")
        yield Prompt(Message("The Gaia phase"), [*buy, *_done(state, seat)], seat, rest, key=f"buy.{moment}")


def has_a_way_out(state: GaiaState, seat: int) -> bool:
    """Whether a prompt of the base game's lets the player end what is due."""
    return any(choice.to == entry("done", seat) for prompt in _own_prompts(state, seat) for choice in prompt.choices)


def _income_prompt(state: GaiaState, seat: int) -> Iterator[Prompt]:
    """What the app keeps has arrived by itself, so of that only another order of the power is worth a prompt."""
    player, setup = state.players[seat], state.setup
    if not any(paid := player.received):
        return
    to_take = (
        NOTHING if setup.keeps_stocks else paid._replace(charge=0, tokens=0) if setup.options.track_bowls else paid
    )
    others = [
        Choice(player.as_shown(bowls).words, entry("income-order", seat, order=order), Message("another order"))
        for order, bowls in enumerate(player.income_orders)
        if bowls != player.bowls
    ]
    line = Region("income", Income(glyphs(to_take), to_take.words)) if any(to_take) else None
    power = Gain(charge=paid.charge, tokens=paid.tokens)
    detail: Text = ""
    if setup.options.track_bowls and any(power):
        bowls = player.shown_bowls.words
        detail = Message("The bowls have taken {power}, and hold {bowls}.", power=power.words, bowls=bowls)
    if line or others:
        yield Prompt(Message("Income"), others, seat, detail, key=f"income.{seat}.{state.round}", beside=line)


def _skipped_setup(state: GaiaState, seat: int) -> Iterator[Prompt]:
    player, choices = state.players[seat], []
    lacks_starts = state.round and player.starts < len(player.faction.starts)
    if lacks_starts and start_choices(state, seat):
        choices.append(
            Choice(
                Message("Starting {structure}", structure=STRUCTURES[player.faction.starts[0]].name),
                link("start", seat=seat),
            )
        )
    if state.round == 1 and not player.booster and seat not in state.passed:
        choices.append(Choice(Message("Booster"), link("booster", seat=seat)))
    if choices:
        why = Message("Income and counts are short without it.")
        yield Prompt(Message("Some of the setup is not logged"), choices, seat, why, key=f"skipped.{seat}")


def _opening_the_first(own: list[Prompt], any_follow_up: bool) -> list[Prompt]:
    """The sheet of a granted move opens by itself, and with `any_follow_up` so do the others."""
    first = next((prompt for prompt in own if prompt.key.startswith("offer.")), None)
    if first and isinstance(to := first.choices[0].to, Link) and (any_follow_up or to.sheet == "granted"):
        first.opens = to
    return own


def prompts(state: GaiaState, viewer: Viewer, open_follow_ups: bool = False) -> list[Prompt]:
    found = slots.QUESTIONS.gather(state.rules, state, viewer)
    if state.counting:
        return found
    if not state.round:
        found += _setup_prompts(state, viewer)
    elif len(state.passed) == len(state.players) and state.round < ROUNDS:
        order = Message("Turn order: {names:commas}.", names=map(state.name, state.next_order))
        found.append(Prompt(Message("Everyone has passed"), [next_round(state)], detail=order))
    own = [prompt for seat in viewer.answers_for for prompt in _own_prompts(state, seat)]
    own = _opening_the_first(own, open_follow_ups)
    if viewer.seat is None:
        return found + own
    # Only for the player in view: four incomes would bury the screen of a phone that runs the whole table.
    # The income comes first, as it does at the table, since buying a tile settles its order.
    return [*found, *_income_prompt(state, viewer.seat), *own, *_skipped_setup(state, viewer.seat)]
