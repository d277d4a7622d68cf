from array import array

import pytest

from boardgames.engines.beads import _prover, codes, weights
from boardgames.engines.beads._checker import Checker
from boardgames.engines.beads._network import Network
from boardgames.engines.beads.table_files import Shelf


def shelf_of(rules, beads):
    shelf = Shelf(rules)
    shelf.open(beads)
    return shelf


def prove(rules, tables, state):
    """The claims of a proof that the mover wins, or none."""
    no_guess = Network(array("h", bytes(2 * len(weights.bead_count()))))
    prover = _prover.Prover(codes.RULES.index(rules), tables, no_guess, no_guess, codes.zeroed(8 << 13))
    if not _prover.is_proved(prover.prove(state.mover, state.other, True, 60)):
        return []
    return sorted(prover.collect(state.mover, state.other, True).cast("Q"))


def failures(rules, tables, claims):
    return Checker(rules, tables, array("Q", claims)).failures(0, len(claims))


@pytest.mark.parametrize("rules", codes.RULES)
def test_what_is_proved_with_small_tables_is_won_in_larger_ones(rules, scatter):
    small, large = shelf_of(rules, 5), shelf_of(rules, 7)
    proofs = {
        state: prove(rules, small.tables, state)
        for state in (scatter(*beads) for beads in [(4, 3), (4, 2), (2, 4)] * 10)
    }
    assert 3 < sum(map(bool, proofs.values())) < len(proofs)
    for state, claims in proofs.items():
        if claims:
            entry = large.tables.entry(state.mover, state.other)
            assert entry != codes.DRAWN and entry % 2 == 0
            assert failures(rules, small.tables, claims) == 0


def test_the_checker_refuses_a_proof_with_any_flaw(scatter):
    tables = shelf_of("compulsory", 5).tables
    proofs = {state: prove("compulsory", tables, state) for state in (scatter(5, 4) for _ in range(20))}
    state = max(proofs, key=lambda each: len(proofs[each]) % 200)
    claims = proofs[state]
    assert len(claims) > 20
    assert failures("traditional", shelf_of("traditional", 5).tables, claims)
    assert failures("compulsory", shelf_of("compulsory", 3).tables, claims)
    assert failures("compulsory", tables, [claim >> 13 << 13 | 1 for claim in claims])
    assert failures("compulsory", tables, [claim + 100 for claim in claims])
    for index, claim in enumerate(claims):
        if claim >> 13 & 1 and claim >> 14 != state.mover << 25 | state.other:  # the answer to a defence
            assert failures("compulsory", tables, claims[:index] + claims[index + 1 :])
