"""The screen of a table whose players are still choosing their factions."""

from typing import NamedTuple

from companion.core.kit import Message, Region, Screen, Viewer
from companion.games.gaia.base import slots
from companion.games.gaia.base.draft import Draft
from companion.games.gaia.base.setup_form import GaiaSetupForm
from companion.games.gaia.base.state import GaiaState


class Choosing(NamedTuple):
    draft: Draft
    # None for an onlooker.
    seat: int | None


def choosing_screen(form: GaiaSetupForm, state: GaiaState, viewer: Viewer) -> Screen | None:
    if not state.setup.factions_open or state.counting or state.finished:
        return None
    draft = form.draft(form.from_setup(state.setup.model_dump(mode="json")))
    art = {name: region for name, region in slots.REGIONS.gather(state.rules, state, None) if name == "art"}
    return Screen(
        headline=Message("Factions"),
        regions={**art, "map": Region("setup/choosing", Choosing(draft, viewer.seat))},
        only_regions=True,
        layout="choosing",
        to_move=draft.choosing[:1],
        projects=False,
        partial=state.seats,
    )
