"""Iterative deepening from one position: for the best move, for every move, or as a weak level would."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from random import Random
from typing import NamedTuple

from boardgames.engines.base import Limits, Stop
from boardgames.engines.beads.board._movegen import legal_moves
from boardgames.engines.beads.board.move import jump_count
from boardgames.engines.beads.board.position import bead_total, lead
from boardgames.engines.beads.levels import Style
from boardgames.engines.beads.oracle import Findings
from boardgames.engines.beads.scores import BEAD, MAX_DEPTH, PROVEN, TABLE_WIN, WIN, Scores
from boardgames.engines.beads.search._alphabeta import AlphaBeta
from boardgames.engines.beads.search._guide import Guide
from boardgames.engines.beads.search._network import Network
from boardgames.engines.beads.search._root import Root
from boardgames.engines.beads.search._transpositions import MOST_BITS, TranspositionTable
from boardgames.engines.beads.solution._probe import Probe
from boardgames.engines.beads.tables._tables import Tables
from boardgames.games.beads import BeadsState

CONTEMPT = 6  # in hundredths of a bead: with level chances, it would sooner play on than draw
OPENING_BEADS, OPENING_NOISE = 20, 5  # early on, a little misjudgement makes games differ at no cost
CANDIDATE_SHARE = 0.3  # of the main search's nodes, for rating the other moves against the clock
SMALL_SEARCH = 20_000  # nodes: enough to rate an only move, or to break a tie that the tables leave
RESISTANCE = 250_000  # nodes, to find the stoutest defence in a lost position

Steps = Iterator[tuple[Scores, bool]]
"""Scores with the best move first, and whether they complete a depth."""


class Equipment(NamedTuple):
    """What an engine keeps from one search to the next."""

    rules: int
    network: Network
    guide: Guide
    tables: Tables
    solution: Probe
    transpositions: TranspositionTable


class Budget(NamedTuple):
    depth: int | None = None
    nodes: int | None = None
    deadline: float | None = None
    """On the clock of `native.now`."""

    @property
    def last_depth(self) -> int:
        return min(self.depth or MAX_DEPTH, MAX_DEPTH)

    def capped(self, nodes: int) -> "Budget":
        return self._replace(nodes=min(self.nodes or nodes, nodes))


def _settled(score: int, depth: int) -> bool:
    """Whether a result is forced, and the search has looked far enough past it for a quicker win."""
    horizon = WIN if abs(score) > TABLE_WIN else TABLE_WIN
    return abs(score) > PROVEN and depth >= 2 * (horizon - abs(score)) + 2


class Deepening:
    def __init__(
        self, equipment: Equipment, state: BeadsState, seed: int, stop: Stop, table_beads: int
    ) -> None:
        self._equipment = equipment
        self._state = state
        self._stop = stop
        self._table_beads = table_beads
        self._random = Random(f"{seed} {state.position} {len(state.earlier)}")
        self._salt = self._random.getrandbits(40)
        self._moves = list(dict.fromkeys(legal_moves(equipment.rules, state.mover, state.other)))
        self._random.shuffle(self._moves)
        self._moves.sort(key=jump_count, reverse=True)
        self._drawn_after = 2  # a position that has stood so often is a draw to come back to
        self._searches: list[AlphaBeta] = []
        self._main: AlphaBeta  # the search whose line of play is expected
        self._solved_beads = 0
        self.depth = 0

    @property
    def nodes(self) -> int:
        return sum(search.nodes for search in self._searches)

    def expected_move(self, state: BeadsState, ply: int) -> int:
        return self._main.expected_move(state.mover, state.other, ply, len(state.earlier))

    def choose_like(self, style: Style, budget: Budget, findings: Findings) -> int:
        """The move of a player who misjudges positions and overlooks captures."""

        def seen(move: int) -> bool:
            jumps = jump_count(move)
            return (
                not jumps
                or self._random.randrange(256) >= style.misses_own + (jumps - 1) * style.misses_chain
            )

        best = self._in_order(findings.best) if style.uses_tables and self._in_tables(findings) else []
        search = self._begin(budget, lasting=False)  # its mistakes must stay out of the lasting table
        search.insight, search.noise = style.insight, style.noise
        search.blindness, search.plain_blindness = style.misses_reply, style.misses_plain
        search.chain_blindness = style.misses_chain
        if best or not style.uses_tables:
            search.table_beads = 0
        root = Root(search, best or list(filter(seen, self._moves)) or self._moves)
        for _ in self._deepen(root, budget):
            pass
        return root.best()[0]

    def run(
        self,
        budget: Budget,
        findings: Findings,
        chosen: int | None,
        limits: Limits,
        report: Callable[[Scores], None] | None,
    ) -> Scores:
        """Finds the best move, or rates one that is `chosen` already. It reports each completed depth."""
        steps = self._plan(budget, findings, chosen, limits.candidates)
        scores = {move: self._count_beads(move) for move in self._moves}  # all there is if stopped at once
        wanted = 0 if self._in_tables(findings) or chosen else limits.threads - 1
        helpers: list[Future[None]] = []
        done = Stop()
        with ThreadPoolExecutor(max(1, wanted)) as pool:
            try:
                for found, complete in steps:
                    scores = found | {move: score for move, score in scores.items() if move not in found}
                    for index in range(len(helpers), wanted):  # the table is in place after the first depth
                        root = Root(self._new_search(budget, done), self._moves)
                        helpers.append(pool.submit(self._help, root, 2 + index % 2))
                    if report and complete:
                        report(scores)
            finally:
                done.set()
        for helper in helpers:
            helper.result()
        move = chosen or next(iter(scores))
        best = max(scores.get(move, 0), findings.scores.get(move, 0), key=abs)
        if PROVEN < abs(best) <= TABLE_WIN and not self._in_tables(findings):
            scores = self._look_for_the_end(budget, scores, [chosen] if chosen else self._moves)
        return scores

    def _plan(self, budget: Budget, findings: Findings, chosen: int | None, candidates: bool) -> Steps:
        """The more that is known, the less is left to search for."""
        if self._in_tables(findings):
            return self._break_tie(budget, findings, chosen)
        ending, moves = findings.ending, [chosen] if chosen else self._in_order(findings.best) or self._moves
        unknown = [move for move in self._moves if candidates and move not in findings.scores]
        drawn = ending is not None and not ending.sign
        # Proven draws are rated too, because some are harder to hold than others.
        draws = self._in_order(findings.draws) if candidates and drawn and findings.best[1:] else []
        # The solution shows the way to a win. In a draw or a loss it would only hide the practical chances.
        if ending is None or ending.sign > 0:
            self._solved_beads = self._equipment.solution.beads
        at_leisure = bool(chosen) or budget.deadline is None
        only_move = len(moves) == 1 and moves[0] in findings.scores
        if budget.depth is None and not unknown and (only_move or (draws and at_leisure)):
            budget = budget.capped(SMALL_SEARCH * (2 if draws else 1))
        if (unknown or draws) and at_leisure:
            return self._rate_all(budget)
        return self._find_best(budget, moves, unknown + draws, press=not candidates)

    def _in_tables(self, findings: Findings) -> bool:
        return bool(findings.ending and findings.best) and bead_total(self._state) <= self._table_beads

    def _help(self, root: Root, first_depth: int) -> None:
        """Searches the same position a little out of step, which fills the table for the main search."""
        for depth in range(first_depth, MAX_DEPTH):
            if depth > self.depth + 1 and not root.find_best(depth):
                return

    def _find_best(self, budget: Budget, moves: list[int], unrated: list[int], *, press: bool) -> Steps:
        beyond_tables = bead_total(self._state) > self._table_beads
        if lead(self._state) >= 0 and len(moves) > 1 and press and beyond_tables:
            self._drawn_after = 1  # this presses, but it would make the other moves' ratings untrue
        search = self._begin(budget)
        root, others = Root(search, moves), Root(search, unrated or moves)
        others_depth = others_nodes = 0

        def scores() -> Scores:
            found, (first, best) = root.scores(), root.best()
            for move, score in others.scores().items() if others_depth else ():
                if move != first:
                    found[move] = min(score, found.get(move, score), best)
            return found

        for depth in self._deepen(root, budget):
            # The other moves are rated a few plies behind the best, so that it loses little to them.
            while unrated and others_depth < depth:
                if others_nodes > CANDIDATE_SHARE * (search.nodes - others_nodes) + SMALL_SEARCH:
                    break
                others_depth += 1
                others_nodes -= search.nodes
                others.rate_all(others_depth)
                others_nodes += search.nodes
            yield scores(), True
            if -TABLE_WIN <= root.best()[1] < -PROVEN and len(moves) > 1:
                yield self._resist(budget, scores()), False
                return
            if len(self._moves) == 1 and budget.deadline and search.nodes > SMALL_SEARCH:
                return
        # An unfinished depth may have found a better move, but it can't have shown that they all lose.
        if self.depth and root.best()[1] > -PROVEN:
            yield scores(), False

    def _rate_all(self, budget: Budget) -> Steps:
        root = Root(self._begin(budget), self._moves)
        while self.depth < budget.last_depth and root.rate_all(self.depth + 1):
            self.depth += 1
            scores = dict(sorted(root.scores().items(), key=lambda pair: -pair[1]))
            yield scores, True
            if min(map(abs, scores.values())) > PROVEN and _settled(max(scores.values()), self.depth):
                return

    def _break_tie(self, budget: Budget, findings: Findings, chosen: int | None) -> Steps:
        """A short search without the tables picks among the best moves, and may see the end of the game."""
        scores = {move: findings.scores.get(move, self._count_beads(move)) for move in self._moves}
        best = self._in_order(findings.best)
        if scores[best[0]] < 0 and not chosen and len(self._moves) > 1 and self._state.mover.bit_count() > 1:
            yield self._resist(budget, scores), True
            return
        budget = budget.capped(SMALL_SEARCH)
        search = self._begin(budget, lasting=False)
        search.table_beads = 0
        root = Root(search, [chosen] if chosen else best)
        move = score = 0
        for _ in self._deepen(root, budget):
            move, score = root.best()
        if abs(score) > TABLE_WIN and move == root.best()[0]:
            scores[move] = score
        yield {best[0] if chosen else root.best()[0]: 0} | scores, True

    def _look_for_the_end(self, budget: Budget, scores: Scores, moves: list[int]) -> Scores:
        """A look-up stops a line short. Without them, a short search may see how soon the game ends."""
        depth, main = self.depth, self._main
        search = self._begin(budget.capped(SMALL_SEARCH), lasting=False)
        search.table_beads = search.solved_beads = 0
        root, move, score = Root(search, moves), 0, 0
        for _ in self._deepen(root, budget):
            move, score = root.best()
        self.depth = depth
        if abs(score) <= TABLE_WIN:
            self._main = main
            return scores
        return {move: 0} | {each: min(other, score) for each, other in scores.items()} | {move: score}

    def _resist(self, budget: Budget, lost: Scores) -> Scores:
        """Every move loses. Giving beads away often puts off the next capture, but makes the win easy.

        So keep as many as a search that only counts them can, and of such moves take the slowest.
        """
        depth = self.depth
        search = self._begin(budget.capped(RESISTANCE), lasting=False)
        search.table_beads = search.solved_beads = search.noise = search.insight = 0
        root = Root(search, sorted(lost, key=lambda move: -lost[move]))
        move = root.best()[0]
        while self.depth < min(budget.last_depth, 30) and root.rate_all(self.depth + 1):
            self.depth += 1
            most = max(root.scores().values())
            enough = most - (BEAD // 2 if most > -PROVEN else 0)
            move = next(each for each, score in root.scores().items() if score >= enough)
        self.depth = max(depth, self.depth)
        return {move: 0} | lost | {move: max(lost.values())}

    def _begin(self, budget: Budget, *, lasting: bool = True) -> AlphaBeta:
        """A search against the clock builds on earlier ones. Any other starts afresh, so that it repeats."""
        self.depth = 0
        if lasting and budget.deadline is not None:
            self._transpositions = self._equipment.transpositions
            self._transpositions.grow_older()
        else:
            bits = (budget.nodes // 4).bit_length() + 1 if budget.nodes else MOST_BITS
            self._transpositions = TranspositionTable(min(bits, MOST_BITS))
        self._main = self._new_search(budget, self._stop)
        return self._main

    def _new_search(self, budget: Budget, stop: Stop) -> AlphaBeta:
        rules, network, guide, tables, solution, _ = self._equipment
        search = AlphaBeta(
            rules,
            network,
            guide,
            tables,
            solution,
            self._transpositions,
            self._state,
            stop,
            self._drawn_after,
        )
        search.table_beads, search.solved_beads = self._table_beads, self._solved_beads
        search.contempt, search.salt = CONTEMPT, self._salt
        search.noise = OPENING_NOISE if bead_total(self._state) >= OPENING_BEADS else 0
        search.node_limit = min(budget.nodes or search.node_limit, search.node_limit)
        search.deadline = budget.deadline or search.deadline
        self._searches.append(search)
        return search

    def _deepen(self, root: Root, budget: Budget) -> Iterator[int]:
        """Yields each depth as it is completed."""
        while self.depth < budget.last_depth and root.find_best(self.depth + 1):
            self.depth += 1
            yield self.depth
            # With the table filled by a helper, several depths can pass before the search next polls.
            if self._stop.is_set() or _settled(root.best()[1], self.depth):
                return

    def _in_order(self, moves: list[int]) -> list[int]:
        return [move for move in self._moves if move in moves]

    def _count_beads(self, move: int) -> int:
        return BEAD * (lead(self._state) + jump_count(move))
