"""The expansion on the setup page."""

from companion.core.kit import Values
from companion.games.gaia.base.draft import ModuleForm


class TradeForm(ModuleForm):
    def rematch(self, values: Values) -> Values:
        """New tables no longer log once a round. With trade, the nearest way is to log only that."""
        lighter = values.get("options.by_round") and values.get("spaceships")
        return {"options.trade_only": "on", "options.score_sheet": ""} if lighter else {}
