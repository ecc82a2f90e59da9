"""Makes the app's `Game` of a list of modules."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, create_model

from companion.core.entry import Entry
from companion.core.game import Demo, Game
from companion.core.messages import Message
from companion.core.refusal import Refusal
from companion.core.screen import Ask, Sheet, Topic
from companion.core.state import Outcome
from companion.games.gaia.base import final
from companion.games.gaia.base.components.tiles import OPENING_POINTS
from companion.games.gaia.base.entries import Move
from companion.games.gaia.base.rules.rounds import not_passed
from companion.games.gaia.base.setup import GaiaOptions, GaiaPlayer, GaiaSetup
from companion.games.gaia.base.setup_form import GaiaSetupForm
from companion.games.gaia.base.state import GaiaState, new_state
from companion.games.gaia.base.view.doubts import doubts
from companion.games.gaia.base.view.screen import awaited, screen
from companion.games.gaia.ruleset import Module, Ruleset, join

M = TypeVar("M", bound=BaseModel)


def _combined(first: type[M], others: Iterable[type[M] | None], **fields: Any) -> type[M]:
    """One model with the fields of all of these, so that modules need not know of each other."""
    models = list(dict.fromkeys([first, *filter(None, others)]))
    leaves = [model for model in models if not any(other is not model and issubclass(other, model) for other in models)]
    return create_model(first.__name__, __base__=tuple(reversed(leaves)), **fields)


def _setup_model(box: Ruleset) -> type[GaiaSetup]:
    player = _combined(GaiaPlayer, (module.player for module in box.modules))
    options = _combined(GaiaOptions, (module.options for module in box.modules))
    # Inheritance alone would keep the titles of only one module's options.
    options.titles = {name: title for model in options.__mro__ for name, title in vars(model).get("titles", {}).items()}
    declared = {name for module in box.modules if module.setup for name in module.setup.model_fields}
    setup = _combined(
        GaiaSetup,
        (module.setup for module in box.modules),
        players=Annotated[tuple[player, ...], Field(min_length=2, max_length=4)],  # type: ignore[valid-type]
        options=(options, options()),
        **{module.id: (bool, False) for module in box.modules if not module.on and module.id not in declared},
    )
    player.box = setup.box = box
    return setup


def _apply(state: GaiaState, sent: Entry, out: Outcome) -> None:
    if isinstance(sent, Move) and not state.players[sent.seat].faction_id:
        raise Refusal(
            Message("A move needs the faction of {name}. Choose it in the setup.", name=state.name(sent.seat)),
            code="no-faction",
        )
    state.rules.rules_in_play[type(sent)](state, sent, out)


def _sheet(box: Ruleset, name: str) -> Callable[[GaiaState, Ask], Sheet]:
    def build(state: GaiaState, ask: Ask) -> Sheet:
        if name not in state.rules.sheets:
            return Sheet(Message("Not in this game"), note=box.origin("sheets", name).is_off().message)
        sheet = state.rules.sheets[name](state, ask)
        for module in state.rules.modules:
            if amend := module.amend_sheets.get(name):
                amend(state, ask, sheet)
        return sheet

    return build


def _reference(box: Ruleset) -> list[Topic]:
    topics: dict[str, Topic] = {}
    for module in box.modules:
        for name, more in module.reference(box).items():
            topic = topics.get(name, Topic(more.title))
            parts: dict[str, Any] = {
                part: [*getattr(topic, part), *getattr(more, part)] for part in ("paragraphs", "terms", "rulings")
            }
            topics[name] = Topic(topic.title, **parts)
    return list(topics.values())


def build_game(modules: Sequence[Module], demo: Demo | None = None) -> Game[GaiaState]:
    models = [model for module in modules for model in module.rules]
    firsts = {model.kind: model for model in reversed(models)}
    kinds = {
        kind: _combined(first, (model for model in models if model.kind == kind)) for kind, first in firsts.items()
    }
    box = join(tuple(modules), kinds)
    for model in kinds.values():
        model.box = box  # type: ignore[attr-defined]
    setup_model = _setup_model(box)
    return Game(
        id="gaia",
        title=Message("Gaia Project"),
        blurb=Message(
            "Two to four players, with or without {expansions}.",
            expansions=[module.title for module in modules if module.mark],
        ),
        credit=Message(
            "Gaia Project is by Helge Ostertag and Jens Drögemüller; Interplanetary Spaceships is by JamesWolfPacker."
        ),
        bgg_id=220308,
        setup_model=setup_model,
        setup_form=GaiaSetupForm(setup_model),
        new_state=new_state,
        opening_points=OPENING_POINTS,
        rules=dict.fromkeys(kinds.values(), _apply),
        final_lines=final.final_lines,
        missing_figures=final.missing_figures,
        contest=final.contest,
        summary=final.summary,
        screen=screen,
        awaited=awaited,
        guesses_turns=True,
        off_the_result={code for module in modules for code in module.off_the_result},
        doubts=doubts,
        to_come=lambda state: {} if state.counting or state.finished else not_passed(state),
        sheets={name: _sheet(box, name) for name in box.sheets},
        reference=lambda: _reference(box),
        printable=lambda state: {module.id: module.printable(box) for module in modules if module.printable},
        calculators={name: one for module in modules for name, one in module.calculators(box).items()},
        demo=demo,
        more_demos={module.id: (module.title, module.demo) for module in modules if module.demo},
    )
