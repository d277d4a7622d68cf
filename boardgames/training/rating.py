"""A person's rating on the Elo scale, by OpenSkill's Bradley-Terry model (Weng and Lin, 2011)."""

import math
from dataclasses import dataclass

from boardgames.language import number

_BETA = 400 / math.log(10) / math.sqrt(2)  # so that 400 points are odds of ten to one
_DRIFT = 6.0  # people improve, so each result first adds this much doubt
_SETTLED = 130.0


@dataclass(frozen=True)
class Skill:
    rating: float = 1000.0
    deviation: float = 300.0
    """The rating's standard deviation. The larger it is, the further one result moves the rating."""

    @property
    def provisional(self) -> bool:
        return self.deviation > _SETTLED

    def after(self, opponent: float, score: float) -> "Skill":
        """After a win (1), a draw (0.5) or a loss (0) against an opponent whose rating is fixed."""
        from openskill.models import BradleyTerryFull  # here, to keep it out of the start time

        model = BradleyTerryFull(beta=_BETA, tau=_DRIFT)
        teams = [[model.rating(self.rating, self.deviation)], [model.rating(float(opponent), 1.0)]]
        (person,), _ = model.rate(teams, ranks=[1.0 - score, float(score)])
        return Skill(person.mu, person.sigma)

    def __str__(self) -> str:
        return number(self.rating, ".0f") + ("?" if self.provisional else "")
