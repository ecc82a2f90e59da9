"""The screen of a table whose players are still choosing their factions."""

from typing import NamedTuple

from companion.core.kit import Message, Region, Screen, Viewer
from companion.games.gaia.base import slots
from companion.games.gaia.base.draft import Draft
from companion.games.gaia.base.setup_form import GaiaSetupForm
from companion.games.gaia.base.state import GaiaState


class Choosing(NamedTuple):
    draft: Draft
    # The seats whose faction this phone can put back, and the one that a free faction goes to. An onlooker has none.
    seats: tuple[int | None, ...]
    seat: int | None


def choosing_screen(form: GaiaSetupForm, state: GaiaState, viewer: Viewer) -> Screen | None:
    if not state.setup.factions_open or state.counting or state.finished:
        return None
    draft = form.draft(form.from_setup(state.setup.model_dump(mode="json")))
    art = {name: region for name, region in slots.REGIONS.gather(state.rules, state, None) if name == "art"}
    # Once its own player has one, a phone goes on to those who have no phone.
    seats = (viewer.seat, *viewer.answers_for)
    seat = next((seat for seat in seats if seat in draft.choosing), viewer.seat)
    return Screen(
        headline=Message("Factions"),
        regions={**art, "map": Region("setup/choosing", Choosing(draft, seats, seat))},
        only_regions=True,
        layout="choosing",
        to_move=draft.choosing[:1],
        projects=False,
        partial=state.seats,
    )
