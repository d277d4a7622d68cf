"""A rating from the learned evaluation, and its words."""

from dataclasses import dataclass

from boardgames.engines.base import Evaluation, Rating
from boardgames.engines.game2048.wording import percent
from boardgames.language import N_, _, ngettext
from boardgames.language import percent as plain_percent

_NEGLIGIBLE = 0.001
_PRESSING = 0.02  # a smaller risk is left to the label, so that the words can give the chance
_MOODS = (
    (0.8, N_("The board is in good shape")),
    (0.5, N_("The board is untidy, but can be mended")),
    (0.0, N_("The board is in a muddle")),
)


@dataclass(frozen=True)
class Forecast(Rating):
    """Its score is the points still to come. At depth 1 it has no risk, as no new tile has been tried."""

    evaluation = Evaluation.LEARNED

    health: float = 0.0
    """The network's worth as a share of an open board's: 0 when jammed, and about 1 at best."""
    slides: int = 0
    """How many slides the risk covers."""
    goal: int = 0
    """The next large tile."""
    chance: float | None = None
    """Master's, of reaching the goal."""

    @property
    def label(self) -> str:
        # Translators: how good a 2048 board is. An open board is 100% healthy.
        return self._with_risk(_("{share} healthy", share=plain_percent(min(self.health, 1))))

    def shortfall(self, best: "Forecast") -> float:
        """As a share of the best move's health."""
        return max(1 - self.health / best.health, 0) if best.health else 0.0

    def label_beside(self, best: "Forecast") -> str:
        shortfall = self.shortfall(best)
        # Translators: how a 2048 move compares with the best one.
        return self._with_risk(_("{share} worse", share=percent(shortfall)) if shortfall else _("As good"))

    def _with_risk(self, label: str) -> str:
        return _("{rating} · {risk} risk", rating=label, risk=percent(self.risk)) if self.risk else label

    @property
    def words(self) -> str:
        """The points to come are left out: they are the AI's, and a person scores far fewer."""
        if self.risk == 1:
            return _("The board is about to jam")
        if not self.risk or self.risk < (_NEGLIGIBLE if self.chance is None else _PRESSING):
            return self._outlook
        return ngettext(
            "The risk of jamming within {count} move is {risk}",
            "The risk of jamming within {count} moves is {risk}",
            self.slides,
            risk=percent(self.risk),
        )

    @property
    def _outlook(self) -> str:
        if self.chance is None:
            return _(next(words for least, words in _MOODS if self.health >= least))
        # Translators: Master is the strongest level, and {tile} a tile such as 2048.
        return _(
            "Master's chance of reaching {tile} is {chance}", tile=str(self.goal), chance=percent(self.chance)
        )
