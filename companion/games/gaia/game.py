"""Makes the app's `Game` of a list of modules."""

from collections.abc import Callable, Sequence

from pydantic import create_model

from companion.core.game import Demo
from companion.core.kit import Ask, Entry, Game, Json, Message, Outcome, Refusal, Sheet, Topic
from companion.games.gaia.base import final, slots
from companion.games.gaia.base.asking import offers, usual_offers
from companion.games.gaia.base.components.tiles import OPENING_POINTS
from companion.games.gaia.base.entries import Move
from companion.games.gaia.base.plans import paid_once
from companion.games.gaia.base.rules.rounds import not_passed
from companion.games.gaia.base.setup import KnowsRules
from companion.games.gaia.base.setup_form import GaiaSetupForm
from companion.games.gaia.base.state import GaiaState, new_state
from companion.games.gaia.base.view.final_count import doubts
from companion.games.gaia.base.view.going_over import given_up
from companion.games.gaia.base.view.player_board import holdings
from companion.games.gaia.base.view.screen import awaited, choosing_screen, screen
from companion.games.gaia.models import EXTENDED_ENTRIES, FullSetup
from companion.games.gaia.ruleset import Module, Ruleset, join


def _with_switches(modules: Sequence[Module]) -> type[FullSetup]:
    """A house rule gets its switch without a word in `models.py`. The expansions declare their own."""
    switches: Json = {one.id: (bool, False) for one in modules if not (one.on or one.id in FullSetup.model_fields)}
    return create_model("FullSetup", __base__=FullSetup, **switches) if switches else FullSetup


def _apply(state: GaiaState, sent: Entry, out: Outcome) -> None:
    if isinstance(sent, Move) and not state.players[sent.seat].faction_id:
        raise Refusal(
            Message("A move needs the faction of {name}. Choose it in the setup.", name=state.name(sent.seat)),
            code="no-faction",
        )
    state.rules.rules[type(sent)](state, sent, out)
    slots.AFTER_ENTRY.ask(state.rules, state, sent, out)


def _sheet(all_rules: Ruleset, name: str) -> Callable[[GaiaState, Ask], Sheet]:
    def build(state: GaiaState, ask: Ask) -> Sheet:
        if name not in state.rules.sheets:
            return Sheet(Message("Not in this game"), note=all_rules.origin("sheets", name).is_off().message)
        return state.rules.sheets[name](state, ask)

    return build


def _idle_sheets(all_rules: Ruleset, state: GaiaState) -> list[str]:
    return [*(all_rules.sheets.keys() - state.rules.sheets.keys()), *slots.IDLE_SHEETS.gather(state.rules, state)]


def _reference(all_rules: Ruleset) -> list[Topic]:
    topics: dict[str, Topic] = {}
    for own in slots.REFERENCE.ask(all_rules, all_rules):
        for name, more in own.items():
            topic = topics.get(name, Topic(more.title))
            topics[name] = Topic(
                topic.title,
                [*topic.paragraphs, *more.paragraphs],
                [*topic.terms, *more.terms],
                [*topic.rulings, *more.rulings],
            )
    return list(topics.values())


def _emblems(all_rules: Ruleset) -> dict[str, tuple[str, str]]:
    """Each faction's home planet. Only the base game's planets have their icons on every page."""
    drawn = {faction.home for faction in all_rules.modules[0].factions.values()}
    homes = {name: faction.home for name, faction in all_rules.factions.items()}
    return {name: (f"planet-{home}" if home in drawn else "types", home) for name, home in homes.items()}


def build_game(modules: Sequence[Module], demo: Demo | None = None) -> Game[GaiaState]:
    """There is one such game at a time, since its models are told of its rules."""
    kinds: dict[str, type[Entry]] = {}
    extended = {model.kind: model for model in EXTENDED_ENTRIES}
    for model in (model for module in modules for model in module.rules):
        if not issubclass(kinds.setdefault(model.kind, extended.get(model.kind, model)), model):
            raise TypeError(f"{model.__name__} extends the kind {model.kind!r}, so models.py must list it.")
    all_rules = KnowsRules.all_rules = join(tuple(modules), kinds)
    setup_model = _with_switches(modules)
    form = GaiaSetupForm(setup_model)
    return Game(
        id="gaia",
        title=Message("Gaia Project"),
        blurb=Message(
            "One to four players, with or without {expansions}.",
            expansions=[module.title for module in modules if module.mark],
        ),
        credit=Message(
            "Gaia Project is by Helge Ostertag and Jens Drögemüller; Interplanetary Spaceships is by JamesWolfPacker."
        ),
        bgg_id=220308,
        setup_model=setup_model,
        setup_form=form,
        new_state=new_state,
        opening_points=OPENING_POINTS,
        rules=dict.fromkeys(kinds.values(), _apply),
        offers=offers,
        usual_offers=usual_offers,
        obvious_answer=lambda state, offered: slots.OBVIOUS_ANSWER.first(state.rules, state, offered),
        paid_once=paid_once,
        accounts=lambda state, lines: slots.ACCOUNTS.gather(state.rules, state, lines),
        final_lines=final.final_lines,
        missing_figures=final.missing_figures,
        contest=final.contest,
        summary=final.summary,
        screen=lambda state, viewer: choosing_screen(form, state, viewer) or screen(state, viewer),
        awaited=awaited,
        computer_move=lambda state, seat, luck: slots.COMPUTER_MOVE.first(state.rules, state, seat, luck),
        guesses_turns=True,
        off_the_result=slots.OFF_THE_RESULT.gather(all_rules),
        doubts=doubts,
        holdings=holdings,
        given_up=given_up,
        to_come=lambda state: {} if state.is_over else not_passed(state),
        sheets={name: _sheet(all_rules, name) for name in all_rules.sheets},
        idle_sheets=lambda state: _idle_sheets(all_rules, state),
        reference=lambda: _reference(all_rules),
        printable=lambda state: dict(slots.PRINTABLE.ask(all_rules, all_rules)),
        calculators={name: one for own in slots.CALCULATORS.ask(all_rules, all_rules) for name, one in own.items()},
        feats={name: one for own in slots.FEATS.ask(all_rules) for name, one in own.items()},
        emblems=_emblems(all_rules),
        demo=demo,
        more_demos={name: (title, play) for name, title, play in slots.DEMO.ask(all_rules)},
    )
