"""The rules and screens of Gaia Project hand over messages, and put none into words."""

import dataclasses
from collections.abc import Mapping
from random import Random
from types import SimpleNamespace

import pytest

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.messages import Message, Term
from companion.core.refusal import Refusal
from companion.core.screen import Ask, Link, Viewer
from companion.games.gaia import GAIA
from companion.games.gaia.ruleset import Ruleset
from tests.games.gaia.test_refusals import REFUSALS
from tests.games.gaia.test_warnings import WARNINGS
from tests.support.choices import offered
from tests.support.fleet_moves import random_fleet
from tests.support.languages import english_in, no_words
from tests.support.records import NAMES, random_gaia, replay_of
from tests.support.sparing import quick_with

# Beside the names, the style classes of a token's picture.
NOT_ENGLISH = (*NAMES, "token apart", "token grey")
SHEETS_A_MOMENT = 60


def once_a_round(record):
    return record | {"setup": record["setup"] | {"options": {"by_round": True}}}


GAMES = {
    "map": lambda: random_gaia(1, rounds=2, turns=4, with_map=True),
    "bowls": lambda: random_gaia(2, rounds=2, turns=4, players=3, track_bowls=True),
    "once a round": lambda: once_a_round(random_gaia(3, rounds=2, turns=2, players=2)),
    "fleet": lambda: random_fleet(
        4, 2, rounds=2, turns=6, spaceships="on", players__0__faction="moweyds", players__1__faction="taklons"
    ),
}


def texts_in(data):
    """Every string and message, also in what a game hands to its own templates."""
    if isinstance(data, str | Message | Term):
        yield data
    elif isinstance(data, Refusal):
        yield from texts_in((data.message, data.fixes))
    elif isinstance(data, Mapping | SimpleNamespace):
        yield from texts_in(list((data if isinstance(data, Mapping) else vars(data)).items()))
    elif isinstance(data, list | tuple):
        for part in data:
            yield from texts_in(part)
    elif dataclasses.is_dataclass(data) and not isinstance(data, Ruleset):
        yield from texts_in([getattr(data, field.name) for field in dataclasses.fields(data)])


def assert_all_are_messages(shown, at_least):
    texts = list(set(texts_in(shown)))
    assert english_in(texts, NOT_ENGLISH) == set()
    spoken = [str(text) for text in texts if not isinstance(text, str)]
    assert len(spoken) >= at_least
    # An object that was passed in place of its words shows as its representation.
    assert [words for words in spoken if "=" in words or "{" in words] == []


def screens_and_sheets(state, rng):
    """Each screen, each sheet, and some of those that they lead to."""
    seat = rng.choice(state.seats)
    screens = [GAIA.screen(state, Viewer(seat, tuple(state.seats))), GAIA.screen(state, Viewer(None))]
    sheets = [build(state, Ask(seat)) for build in GAIA.sheets.values()]
    choices = [choice for prompt in screens[0].prompts for choice in prompt.choices]
    choices += [choice for sheet in sheets for choice in offered(sheet)]
    links = [one.to for one in choices if isinstance(one.to, Link) and one.to.params and one.to.sheet in GAIA.sheets]
    for to in rng.sample(links, min(len(links), SHEETS_A_MOMENT)):
        params = {name: str(value) for name, value in to.params.items()}
        sheets.append(GAIA.sheets[to.sheet](state, Ask(int(params.get("seat", seat)), params)))
    if "flights" in state.parts and state.parts["flights"][seat]:
        sheets.append(GAIA.sheets["fly"](state, Ask(seat, {"ship": "1"})))
    return screens, sheets, GAIA.final_lines(state), GAIA.doubts(state)


@pytest.mark.parametrize("played", quick_with(GAMES, "map"))
def test_a_game_is_folded_and_shown_without_a_word(played):
    with no_words():
        record, rng = GAMES[played](), Random(0)
        entries = [*record["entries"], entry("count"), entry("tally", 0, counts={"ore": 2}, final=True)]
        bot, shown = Autoplayer(GAIA, record["setup"], rng), []
        for index, sent in enumerate(entries):
            if index in (0, len(entries) // 2, len(entries) - 2, len(entries) - 1):
                shown.append(screens_and_sheets(bot.state, rng))
            bot.log(sent)
        replay, form = replay_of(record | {"entries": entries}), GAIA.setup_form
        shown += [(replay.describe(step.item), step.outcome) for step in replay.steps]
        draft = form.draft(form.from_setup(record["setup"]))
        parts = [
            (part.title, part.places, [face.says for face in part.supply.values()]) for part in draft.parts.values()
        ]
        shown += [replay.setup.facts(), parts, draft.cards]
    assert_all_are_messages(shown, at_least=400)


def test_so_are_the_reference_the_kit_and_the_calculator():
    with no_words():
        shown = GAIA.title, GAIA.blurb, GAIA.credit, GAIA.reference(), GAIA.printable(None), GAIA.calculators
    assert_all_are_messages(shown, at_least=400)


def test_so_are_refusals_and_warnings():
    shown = []
    with no_words():
        for case in (*REFUSALS, *WARNINGS):
            record = case.values[0]
            state = GAIA.start(GAIA.parse_setup(record["setup"]))
            for sent in map(GAIA.parse_entry, record["entries"]):
                try:
                    shown += [sent.describe(state.setup), GAIA.apply(state, sent)]
                except Refusal as refusal:
                    shown.append(refusal)
    assert_all_are_messages(shown, at_least=150)
