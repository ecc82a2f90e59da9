"""The Automa on the setup page: one's faction and a difficulty, and the rest is drawn."""

from random import Random

from companion.core.kit import Json, Message, Refusal, Values
from companion.games.gaia.automa.components import AUTOMA, DIFFICULTIES, FACTIONS, PLAYER, WRECK_ACTIONS
from companion.games.gaia.base.components.factions import FACTIONS as USUAL_FACTIONS
from companion.games.gaia.base.draft import ALONE, SEATS, Draft, ModuleForm, Part
from companion.games.gaia.base.setup_parts import draw_faction
from companion.games.gaia.base.view.faces import Face
from companion.games.gaia.lost_fleet.components.actions import WRECKS

_OWN = f"players.{PLAYER}.faction"
_NAME, _FACTION, _DIFFICULTY, _WRECK = (f"players.{AUTOMA}.{name}" for name in ("name", "faction", "automa", "wreck"))


def _opponents(draft: Draft) -> list[str]:
    """Those that the player's faction leaves."""
    own = draft.rules.factions.get(draft.values.get(_OWN, ""))
    return [name for name in FACTIONS if not own or USUAL_FACTIONS[name].home != own.home]


class AutomaForm(ModuleForm):
    def seated(self, draft: Draft) -> Values:
        values = draft.values
        if not draft.alone:
            return dict.fromkeys((_NAME, _FACTION, _DIFFICULTY), "") if values.get(_DIFFICULTY) else {}
        opponents = _opponents(draft)
        drawn = Random(f"{values.get('seed')} {values.get(_OWN)}").choice(opponents)
        return {
            **{f"players.{row}.{field}": "" for row in range(AUTOMA + 1, SEATS) for field in ("name", "faction")},
            f"players.{AUTOMA}.bid": "",
            # Until the switch was set, this row held a person.
            _NAME: values.get(_NAME, "") if values.get(_DIFFICULTY) and values.get(_NAME) else "Automa",
            _FACTION: values[_FACTION] if values.get(_FACTION) in opponents else drawn,
            _DIFFICULTY: values[_DIFFICULTY] if values.get(_DIFFICULTY) in DIFFICULTIES else "automa",
        }

    def act(self, draft: Draft, verb: str, what: str, rng: Random) -> Values | None:
        """The cards are the player's alone, and the Automa makes way for the colour that they take."""
        if draft.alone and verb == "faction":
            return {_OWN: "" if what == draft.values.get(_OWN) else what}
        if draft.alone and verb == "deal":
            return {_OWN: draw_faction(rng, [draft.values[_FACTION]], draft.rules)}
        return None

    def page(self, draft: Draft) -> tuple[str, Json] | None:
        if not draft.alone:
            return None
        return "automa/setup", {
            "difficulties": [(name, row.name, row.hint) for name, row in DIFFICULTIES.items()],
            "opponents": [(name, USUAL_FACTIONS[name].name) for name in _opponents(draft)],
            "own": draft.with_fields({_FACTION: ""}),
        }

    def parts(self, draft: Draft) -> list[Part]:
        if not (draft.alone and draft.values.get("lost_fleet")):
            return []
        wrecks = {name: Face("needs", WRECKS[name], "", ()) for name in WRECK_ACTIONS}
        return [Part("shuttle", Message("The Automa's first shuttle"), {_WRECK: ""}, wrecks, 1, needed=True)]

    def deal(self, draft: Draft, rng: Random) -> Values:
        return {_WRECK: rng.choice(list(WRECK_ACTIONS))}

    def to_setup(self, draft: Draft, setup: Json) -> Json:
        if draft.alone:
            if draft.choosing:
                raise Refusal(Message("Choose your faction first."), field=_OWN, code="missing-field")
            setup["players"][AUTOMA]["automa"] = draft.values[_DIFFICULTY]
        return setup

    def from_setup(self, setup: Json) -> Values:
        return {ALONE: "on"} if any(player.get("automa") for player in setup["players"]) else {}

    def rematch(self, values: Values) -> Values:
        return {field: values[field] for field in (ALONE, _DIFFICULTY) if values.get(field)}
