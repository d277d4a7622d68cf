"""One search from start to finish: iterative deepening, its helper threads, and play from the tables."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from threading import Thread

from boardgames.engines.base import Analysis, Report, Stop
from boardgames.engines.beads import _moves, codes, endgame
from boardgames.engines.beads._root import Root
from boardgames.engines.beads._search import Search
from boardgames.engines.beads.answers import Answers, Scores
from boardgames.engines.beads.brain import MAX_DEPTH, Brain, Budget
from boardgames.engines.beads.levels import Style
from boardgames.games.beads import Beads, BeadsState, Path

CONTEMPT = 6  # in hundredths of a bead: with level chances, it would sooner play on than draw
OPENING_BEADS, OPENING_NOISE = 20, 5  # early on, a little misjudgement makes games differ at no cost
CANDIDATE_SHARE = 0.3  # of the main search's nodes, for rating the other moves against the clock
SMALL_SEARCH = 20_000  # nodes: enough to rate an only move, or to break a tie that the tables leave
RESISTANCE = 250_000  # nodes, to find the stoutest defence in a lost position

Steps = Iterator[tuple[Scores, bool]]


def _settled(score: int, depth: int) -> bool:
    """Whether a result is forced, and the search has looked far enough past it for a quicker win."""
    horizon = codes.WIN if abs(score) > codes.TABLE_WIN else codes.TABLE_WIN
    return abs(score) > codes.PROVEN and depth >= 2 * (horizon - abs(score)) + 2


class Thinking:
    def __init__(
        self,
        game: Beads,
        brain: Brain,
        state: BeadsState,
        seed: int,
        stop: Stop,
        table_beads: int,
        started: float,
    ) -> None:
        self._started = started
        self._brain = brain
        self._state = state
        self._stop = stop
        self._table_beads = table_beads
        self._endgames = endgame.Endgames(brain.rules, brain.tables, table_beads)
        self._random = Random(f"{seed} {state.position} {len(state.earlier)}")
        self._salt = self._random.getrandbits(40)
        self.moves = list(dict.fromkeys(_moves.legal_moves(brain.rules, state.mover, state.other)))
        self._random.shuffle(self.moves)
        self.moves.sort(key=lambda move: -(move >> 10).bit_count())
        self._barred = endgame.barred(state)
        self._searches: list[Search] = []
        self._earlier_nodes = 0
        self._depth = 0
        self._answers = Answers(game, brain, state, self._endgames, stop)

    def choose_like(self, style: Style, budget: Budget) -> int:
        """The move of a player who misjudges positions and overlooks captures."""

        def seen(move: int) -> bool:
            jumps = (move >> 10).bit_count()
            return (
                not jumps
                or self._random.randrange(256) >= style.misses_own + (jumps - 1) * style.misses_chain
            )

        best = self._endgames.best_moves(self._state, self.moves) if style.uses_tables else []
        search = self._begin(budget, lasting=False)  # its mistakes must stay out of the lasting cache
        search.noise = style.noise
        search.blindness, search.chain_blindness = style.misses_reply, style.misses_chain
        if best or not style.uses_tables:
            search.table_beads = 0
        root = self._root(search, best or list(filter(seen, self.moves)) or self.moves)
        for _ in self._deepen(root, budget):
            pass
        return int(root.moves[0])

    def analyse(
        self, budget: Budget, chosen: int | None, candidates: bool, threads: int, report: Report[Path] | None
    ) -> Analysis[Path]:
        """Finds the best move, or rates one that is `chosen` already."""
        if best := self._endgames.best_moves(self._state, self.moves):
            steps = self._from_tables(budget, best, chosen)
        elif candidates and (chosen or budget.deadline is None):
            steps = self._rate_all(budget)
        else:
            steps = self._find_best(budget, [chosen] if chosen else self.moves, candidates)
        scores = {move: self._count_beads(move) for move in self.moves}  # all there is if stopped at once
        with self._helpers(0 if best or chosen else threads - 1, budget, steps) as results:
            for found, complete in results:
                scores = found
                if report and complete:
                    report(self._analysis(scores, chosen, candidates))
        return self._analysis(scores, chosen, candidates)

    # Each way to search yields scores with the best move first, and whether they complete a depth.

    def _find_best(self, budget: Budget, moves: list[int], candidates: bool) -> Steps:
        ahead = self._state.mover.bit_count() >= self._state.other.bit_count()
        if ahead and len(moves) > 1 and not candidates and not self._endgames.covers(self._state):
            # To press, shun a position's second time as well. It would make the other moves' ratings untrue.
            self._barred = endgame.barred(self._state, after=1)
        search = self._begin(budget)
        root, others = self._root(search, moves), self._root(search, moves)
        others_depth = others_nodes = 0

        def scores() -> Scores:
            found = dict(zip(root.moves, root.scores, strict=True))
            if others_depth:
                for move, score in zip(others.moves, others.scores, strict=True):
                    if move != root.moves[0]:
                        found[move] = min(score, found[move], root.scores[0])
            return found

        for depth in self._deepen(root, budget):
            # The other moves are rated a few plies behind the best, so that it loses little to them.
            while candidates and others_depth < depth:
                if others_nodes > CANDIDATE_SHARE * (search.nodes - others_nodes) + SMALL_SEARCH:
                    break
                others_depth += 1
                others_nodes -= search.nodes
                others.rate_all(others_depth)
                others_nodes += search.nodes
            yield scores(), True
            if -codes.TABLE_WIN <= root.scores[0] < -codes.PROVEN and len(moves) > 1:
                yield self._resist(budget, scores()), False
                return
            if len(self.moves) == 1 and budget.deadline and search.nodes > SMALL_SEARCH:
                return
        # An unfinished depth may have found a better move, but it can't have shown that they all lose.
        if self._depth and root.scores[0] > -codes.PROVEN:
            yield scores(), False

    def _rate_all(self, budget: Budget) -> Steps:
        root = self._root(self._begin(budget), self.moves)
        for depth in range(1, budget.last_depth + 1):
            if not root.rate_all(depth):
                return
            self._depth = depth
            yield dict(sorted(zip(root.moves, root.scores, strict=True), key=lambda pair: -pair[1])), True
            if min(map(abs, root.scores)) > codes.PROVEN and _settled(max(root.scores), depth):
                return

    def _from_tables(self, budget: Budget, best: list[int], chosen: int | None) -> Steps:
        """A short search without the tables picks among their best moves, and may see the end of the game."""
        known = ((move, self._endgames.score(self._state, move)) for move in self.moves)
        scores = {move: self._count_beads(move) if score is None else score for move, score in known}
        if scores[best[0]] < 0 and not chosen and len(self.moves) > 1 and self._state.mover.bit_count() > 1:
            yield self._resist(budget, scores), True
            return
        if not scores[best[0]] and not chosen:
            best = self._endgames.trickiest(self._state, best)
        budget = budget._replace(nodes=min(budget.nodes or SMALL_SEARCH, SMALL_SEARCH))
        search = self._begin(budget, lasting=False)
        search.table_beads = 0
        root = self._root(search, [chosen] if chosen else best)
        score = 0
        for _ in self._deepen(root, budget):
            move, score = root.moves[0], root.scores[0]
        if abs(score) > codes.TABLE_WIN and move == root.moves[0]:
            scores[move] = score
        yield {best[0] if chosen else root.moves[0]: 0} | scores, True

    def _resist(self, budget: Budget, lost: Scores) -> Scores:
        """Every move loses. Giving beads away often puts off the next capture, but makes the win easy.

        So keep as many as a search that only counts them can, and of such moves take the slowest.
        """
        depth = self._depth
        search = self._begin(
            budget._replace(nodes=min(budget.nodes or RESISTANCE, RESISTANCE)), lasting=False
        )
        search.table_beads, search.noise, search.counts_only = 0, 0, True
        root = self._root(search, sorted(lost, key=lambda move: -lost[move]))
        move = root.moves[0]
        while self._depth < min(budget.last_depth, 30) and root.rate_all(self._depth + 1):
            self._depth += 1
            enough = max(root.scores) - (codes.BEAD // 2 if max(root.scores) > -codes.PROVEN else 0)
            move = next(each for each, score in zip(root.moves, root.scores, strict=True) if score >= enough)
        self._depth = max(depth, self._depth)
        return {move: 0} | lost | {move: max(lost.values())}

    def _begin(self, budget: Budget, *, lasting: bool = True) -> Search:
        self._earlier_nodes = self._nodes()
        self._searches = []
        self._depth = 0
        self._cache = self._brain.cache_for(budget, lasting=lasting and budget.deadline is not None)
        return self._ready(self._brain.search, budget, self._stop)

    def _ready(self, search: Search, budget: Budget, stop: Stop) -> Search:
        state = self._state
        search.begin(state.mover, state.other, self._barred, self._cache, self._brain.age, stop.flag)
        search.table_beads = self._table_beads
        search.contempt = CONTEMPT
        search.salt = self._salt
        search.noise = OPENING_NOISE if (state.white | state.black).bit_count() >= OPENING_BEADS else 0
        if budget.nodes is not None:
            search.node_limit = min(budget.nodes, search.node_limit)
        if budget.deadline is not None:
            search.deadline = budget.deadline
        self._searches.append(search)
        return search

    def _root(self, search: Search, moves: list[int]) -> Root:
        return Root(search, self._state.mover, self._state.other, len(self._state.earlier), moves)

    def _deepen(self, root: Root, budget: Budget) -> Iterator[int]:
        """Yields each depth as it is completed."""
        for depth in range(1, budget.last_depth + 1):
            if not root.find_best(depth):
                return
            self._depth = depth
            yield depth
            if _settled(root.scores[0], depth):
                return

    @contextmanager
    def _helpers(self, number: int, budget: Budget, steps: Steps) -> Iterator[Steps]:
        """Helpers search the same position, a little out of step, and fill the cache for the main search."""
        done = Stop()
        threads: list[Thread] = []

        def assist(root: Root, first_depth: int) -> None:
            for depth in range(first_depth, MAX_DEPTH):
                if depth > self._depth + 1 and not root.find_best(depth):
                    return

        def with_helpers() -> Steps:
            for step in steps:
                for index in range(len(threads), number):  # the cache is in place after the first depth
                    search = self._ready(self._brain.new_search(), budget, done)
                    threads.append(
                        Thread(target=assist, args=(self._root(search, self.moves), 2 + index % 2))
                    )
                    threads[-1].start()
                yield step

        try:
            yield with_helpers()
        finally:
            done.set()
            for thread in threads:
                thread.join()

    def _nodes(self) -> int:
        return self._earlier_nodes + sum(search.nodes for search in self._searches)

    def _count_beads(self, move: int) -> int:
        return codes.BEAD * (
            self._state.mover.bit_count() - self._state.other.bit_count() + (move >> 10).bit_count()
        )

    def _analysis(self, scores: Scores, chosen: int | None, candidates: bool) -> Analysis[Path]:
        analysis = self._answers.analysis(scores, chosen, candidates)
        return replace(
            analysis, depth=self._depth, nodes=self._nodes(), seconds=time.monotonic() - self._started
        )
