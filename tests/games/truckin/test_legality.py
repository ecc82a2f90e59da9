"""The screens offer exactly what the rules accept, over seeded random games."""

from itertools import product
from random import Random

import pytest

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.core.screen import Ask, Choice, Link, Viewer
from companion.games import GAMES
from companion.games.truckin.rules.order import RULES
from tests.support.records import NAMES, random_truckin

TRUCKIN = GAMES["truckin"]
STAGES = ("demand", "control", "ship", "protect", "attack")
MOVES = {"stage", "demand", "control", "move", "load", "sell", "protect", "roll", "attack", "clear"}
PLAYED = {
    "two": lambda: random_truckin(3, 50, NAMES[:2], ("red",)),
    "three": lambda: random_truckin(1, 50),
    "five": lambda: random_truckin(2, 35, NAMES, ("red", "blue")),
}


def conceivable(state, seat):
    """Every move that can be written down, with no regard to the state of play."""
    setup = state.setup
    yield from (entry("stage", seat, stage=stage) for stage in STAGES)
    yield from (entry("demand", seat, planet=p, colour=c) for p in range(len(setup.planets)) for c in setup.colours)
    for kind in ("control", "move", "protect", "attack"):
        yield from (entry(kind, seat, route=route) for route in range(len(setup.routes)))
    # A dealt planet has six cargo, so five of a colour is more than any load or sale.
    for kind, counts in product(("load", "sell"), product(range(6), repeat=len(setup.colours))):
        if sum(counts) < 6:
            yield entry(kind, seat, cargo=dict(zip(setup.colours, counts, strict=True)))
    yield from (entry("roll", seat, die=die) for die in range(1, 7))
    yield entry("clear", seat)


def loads_of(form):
    """All that the load form can send with some cargo in it."""
    (fields,) = form.sections.values()
    for counts in product(*(range(field.low, field.high + 1) for field in fields)):
        if 0 < sum(counts) <= form.most_in_all:
            yield form.entry | {"cargo": {field.keys[-1]: n for field, n in zip(fields, counts, strict=True)}}


def on_offer(state, seat):
    screen, opened = TRUCKIN.screen(state, Viewer(seat, (seat,))), []
    menu = Choice("", Link("more"))
    choices = [menu, *screen.dock, *(choice for part in (*screen.prompts, *screen.moves) for choice in part.choices)]
    for choice in choices:
        yield from (sent | dict(choice.roll or {}) for sent in choice.entries[:1] if sent["kind"] in MOVES)
        if isinstance(to := choice.to, Link) and to.sheet in (*MOVES, "more") and to not in opened:
            opened.append(to)
            sheet = TRUCKIN.sheets[to.sheet](state, Ask(seat, {name: str(value) for name, value in to.params.items()}))
            choices += [*sheet.tabs, *(choice for group in sheet.groups for choice in group.choices)]
            yield from loads_of(sheet.form) if sheet.form else ()


def outcomes(state, entries, refusals):
    """The states that these lead to, each with an entry that does."""
    found, trial = {}, state.copy()
    for sent in entries:
        try:
            warnings = TRUCKIN.apply(trial, TRUCKIN.parse_entry(sent)).warnings
        except Refusal as refusal:
            refusals.append((sent, refusal.message))
            continue
        if {warning.id for warning in warnings} <= {"too-early", "out-of-order"}:
            found[repr({**vars(trial), "setup": None})] = sent
        trial = state.copy()
    return found


@pytest.mark.slow
@pytest.mark.parametrize("played", PLAYED)
def test_what_is_offered_is_accepted_and_what_is_accepted_is_offered(played):
    record, kinds = PLAYED[played](), set()
    bot = Autoplayer(TRUCKIN, record["setup"], Random(0))
    for logged in record["entries"]:
        state = bot.state
        # Any phone can draw the next stage for its drawer.
        draws = [entry("stage", other, stage=stage) for other in state.seats for stage in STAGES]
        for seat in {bot.rng.choice(state.seats), state.turn.drawer if state.turn else 0}:
            accepted = outcomes(state, [*conceivable(state, seat), *draws], [])
            offered = outcomes(state, on_offer(state, seat), refused := [])
            assert refused == []
            assert [accepted[after] for after in accepted.keys() - offered.keys()] == []
            assert [offered[after] for after in offered.keys() - accepted.keys()] == []
            kinds |= {sent["kind"] for sent in accepted.values()}
        bot.log(logged)
    assert kinds >= MOVES - {"clear", "attack"}


def test_each_face_of_the_die_offers_just_what_it_allows():
    record = PLAYED["two"]()
    for die, place in product(range(1, 7), ("away", "there", "blocking")):
        bot = Autoplayer(TRUCKIN, record["setup"], Random(0))
        bot.log(entry("adjust", 0, route=0, attack_ship=place), entry("stage", 0, stage="attack"))
        bot.log(entry("roll", 0, die=die))
        offered = outcomes(bot.state, on_offer(bot.state, 0), refused := [])
        draws = [entry("stage", 1, stage=stage) for stage in STAGES]
        assert (offered, refused) == (outcomes(bot.state, [*conceivable(bot.state, 0), *draws], []), [])
        kinds = {sent["kind"] for sent in offered.values()}
        assert ("clear" in kinds, "attack" in kinds) == (die in (3, 4) and place != "away", die in (5, 6))


def test_a_check_changes_nothing():
    record = PLAYED["three"]()
    corrections = [
        entry("adjust", 0, route=0, owner=1, mined=True, attack_ship="blocking", hold={"red": 1}, chips=9),
        entry("tally", 0, counts={"routes": [9], "sales": []}, was={"routes": [2], "sales": [[1, 1]]}),
    ]
    bot = Autoplayer(TRUCKIN, record["setup"], Random(0))
    for logged in [*record["entries"], entry("done", 0), *corrections]:
        sent, before = TRUCKIN.parse_entry(logged), bot.state.copy()
        RULES[type(sent)].check(bot.state, sent, lambda text, code: None)
        assert bot.state == before
        bot.log(logged)
