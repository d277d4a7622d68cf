from random import Random

import pytest

from boardgames.engines.beads.engine import BeadsEngine
from boardgames.games.beads import Beads, BeadsState


@pytest.fixture(scope="session")
def engines():
    return {rules: BeadsEngine(Beads(rules)) for rules in Beads.rule_sets}


@pytest.fixture(params=list(Beads.rule_sets))
def engine(request, engines):
    return engines[request.param]


@pytest.fixture
def traditional(engines):
    return engines["traditional"]


@pytest.fixture
def scatter():
    """Makes positions with so many beads for White, who moves, and for Black."""
    random = Random(12)

    def make(white, black):
        bits = [1 << point for point in random.sample(range(25), white + black)]
        return BeadsState(sum(bits[:white]), sum(bits[white:]), True)

    return make
