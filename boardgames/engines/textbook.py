"""A player over search/: the engine of any game with no tuned one, and of each named algorithm."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

from boardgames.engines.base import MASTER, Analysis, Engine, Limits, Proof, Rating, Report, Stop
from boardgames.engines.wording import describe_win, result_label
from boardgames.games.base import AnyGame, Game, Turn, Value
from boardgames.games.tree import TreeGame
from boardgames.language import _, digits, percent
from boardgames.search.budget import Budget
from boardgames.search.catalog import ALGORITHMS, Entry, find_algorithm
from boardgames.search.core import TO_THE_END, Algorithm, MisfitError, Search, StoppedError
from boardgames.search.deepening import passes
from boardgames.search.display import show
from boardgames.search.mcts import MonteCarlo
from boardgames.search.result import Result
from boardgames.search.table import TranspositionTable

LEVEL_DEPTHS = {1: 1, 2: 2, 3: 4, 4: 8}
LEVEL_NODES = {1: 500, 2: 1_000, 3: 4_000, 4: 15_000}
LEVEL_SLIPS = {1: 0.5, 2: 0.2, 3: 0.05}  # how often a weak level plays any move at all
LEVEL_PLAYOUTS = {1: 10, 2: 50, 3: 200, 4: 800}
MASTER_SECONDS = 1.0
DEEPEST = 200  # plies; keeps clear of Python's recursion limit
LONGEST_PLAYOUT = 10  # plies, then the evaluation: long random play says little and costs much
FIRST_REPORT = 32  # playouts; each later report comes after twice as many
WIN = 10**12  # beyond any game's own values
LARGE = WIN / 10  # a larger evaluation is compressed, to stay below a win
JAMMED = -1e200  # the end of a game for one, beside which any evaluation is as nothing

Stage = tuple[Any, int]
"""A state, and how many plies it lies below the root."""


class _Contest(Game[Stage, Any]):
    """A game as a player sees it: a win beats any estimate, and the sooner the better."""

    def __init__(self, game: AnyGame, root_moves: Sequence[Any], decisive: bool) -> None:
        self.game, self.root_moves, self.decisive = game, root_moves, decisive
        self.met_chance = False

    def turn(self, stage: Stage) -> Turn:
        return self.game.turn(stage[0])

    def moves(self, stage: Stage) -> Sequence[Any]:
        return self.game.moves(stage[0]) if stage[1] else self.root_moves

    def chances(self, stage: Stage) -> Sequence[tuple[Any, Fraction]]:
        self.met_chance = True
        return self.game.chances(stage[0])

    def play(self, stage: Stage, move: Any) -> Stage:
        return self.game.play(stage[0], move), stage[1] + 1

    def value(self, stage: Stage) -> Value:
        state, ply = stage
        if self.decisive and (outcome := self.game.outcome(state)) and outcome.winner:
            return WIN - ply if outcome.winner is Turn.MAX else ply - WIN
        return self.game.value(state)

    def value_range(self, stage: Stage, depth: int | None) -> tuple[Value, Value] | None:
        return self.game.value_range(stage[0], depth)

    def plies(self, stage: Stage, depth: int) -> int:
        return self.game.plies(stage[0], depth)

    def key(self, stage: Stage) -> Hashable:
        return self.game.key(stage[0]), stage[1]


class _EvaluatedContest(_Contest):
    """With an evaluation on a scale of its own, which is never asked about a finished game."""

    def __init__(self, contest: _Contest, evaluate: Callable[[Any], Value]) -> None:
        super().__init__(contest.game, contest.root_moves, contest.decisive)
        self._evaluate = evaluate

    def value(self, stage: Stage) -> Value:
        state, ply = stage
        outcome = self.game.outcome(state)
        if self.game.traits.solo:
            return JAMMED if outcome else self._evaluate(state)
        if outcome:
            return {Turn.MAX: WIN - ply, Turn.MIN: ply - WIN, None: 0}[outcome.winner]
        value = self._evaluate(state)
        if -LARGE <= value <= LARGE:
            return value
        return math.copysign(LARGE * (1 + math.log(abs(float(value)) / LARGE) / 1000), value)

    def value_range(self, stage: Stage, depth: int | None) -> None:
        return None


class TextbookEngine(Engine[Any, Any]):
    """With no algorithm named it deepens alpha-beta, or expectimax in a game of chance."""

    review_limits = Limits(level=4, candidates=True)

    def __init__(
        self, game: AnyGame, algorithm: str | None = None, evaluate: Callable[[Any], Value] | None = None
    ) -> None:
        """`evaluate` stands in for the game's own estimate, except in Monte Carlo search."""
        super().__init__(game)
        self._evaluate = evaluate
        self.algorithm = find_algorithm(algorithm) if algorithm else None
        self._is_tree = isinstance(game, TreeGame)
        self._has_winner = len(game.sides) == 2 and not self._is_tree

    def analyse(
        self, state: Any, limits: Limits, stop: Stop | None = None, report: Report[Any] | None = None
    ) -> Analysis[Any]:
        moves = list(self.game.moves(state))
        if not moves:
            return Analysis(None, self._rating_at_end(state, state, 0))
        if self.algorithm:
            self.algorithm.check_fit(state)
        if limits.seed and not self._is_tree:
            Random(limits.seed).shuffle(moves)  # the search takes the first of equal moves
        budget = self._budget(limits, stop or Stop())
        latest = Analysis(moves[0], Rating(self._for_mover(state, self.game.value(state))), (moves[0],))
        for found in self._think(state, moves, limits, budget):
            latest = replace(found, seconds=budget.elapsed)
            if report:
                report(latest)
        return replace(latest, seconds=budget.elapsed)

    def _by_level(self, limits: Limits) -> bool:
        """Whether the level sets the effort. Master reads a written tree to its end."""
        no_limit = limits.depth is None and limits.time_ms is None and limits.nodes is None
        return no_limit and not (self._is_tree and limits.level == MASTER and not self._samples)

    @property
    def _samples(self) -> bool:
        return self.algorithm is ALGORITHMS["mcts"]

    def _budget(self, limits: Limits, stop: Stop) -> Budget:
        seconds = math.inf if limits.time_ms is None else limits.time_ms / 1000
        nodes = limits.nodes
        if self._by_level(limits):
            nodes = LEVEL_NODES.get(limits.level)
        if limits.level == MASTER and (self._by_level(limits) or self._samples) and limits.time_ms is None:
            seconds = math.inf if limits.nodes else MASTER_SECONDS
        return Budget(stop.is_set, seconds, math.inf if nodes is None or self._samples else nodes)

    def _think(self, state: Any, moves: list[Any], limits: Limits, budget: Budget) -> Iterator[Analysis[Any]]:
        if self._samples:
            yield from self._sample(state, limits, budget)
        elif self.algorithm:
            yield from self._deepen(self.algorithm, state, moves, limits, budget)
        else:
            try:
                ALGORITHMS["alphabeta"].check_fit(state)
                yield from self._deepen(ALGORITHMS["alphabeta"], state, moves, limits, budget)
            except MisfitError:
                yield from self._deepen(ALGORITHMS["expectimax"], state, moves, limits, budget)

    def _deepen(
        self, entry: Entry, state: Any, moves: list[Any], limits: Limits, budget: Budget
    ) -> Iterator[Analysis[Any]]:
        by_level = self._by_level(limits)
        weak = by_level and limits.level < MASTER
        depth = LEVEL_DEPTHS[limits.level] if weak else limits.depth
        plies = DEEPEST if depth is None else min(self.game.plies(state, max(depth, 1)), DEEPEST)
        dice = Random(f"{limits.seed} {self.game.format_position(state)}" if weak else 0)
        slip = dice.choice(moves) if weak and dice.random() < LEVEL_SLIPS.get(limits.level, 0) else None

        contest = _Contest(self.game, moves, self._has_winner and not entry.takes_chance)
        if self._evaluate:
            contest = _EvaluatedContest(contest, self._evaluate)
        search = Search(contest, should_stop=budget)
        if self.algorithm is None and not self._is_tree:
            search.ordering, search.table = True, TranspositionTable()
        run = ALGORITHMS["alphabeta"].run if entry.name == "deepening" else entry.run
        scored: list[tuple[Any, Result]] = []

        def one_pass(search: Search, root: Stage, plies: float) -> Result:
            """Weak levels always score every move, so that asking for candidates changes nothing."""
            if not (weak or limits.candidates) or contest.turn(root) is Turn.CHANCE:
                return run(search, root, plies)
            search.nodes += 1
            results = [(m, run(search, contest.play(root, m), plies - 1).after(m)) for m in moves]
            scored[:] = sorted(results, key=lambda pair: -self._side(state) * pair[1].value)
            return scored[0][1] if slip is None else dict(results)[slip]

        unhurried = not by_level and limits.time_ms is None and limits.nodes is None
        budget.enforced = False  # until one pass has given a move
        if unhurried and entry.name != "deepening" and (self.algorithm or self._is_tree):
            results = _single_pass(search, state, one_pass, plies, depth)
        else:
            results = passes(search, (state, 0), plies, one_pass)
        for reached, result in results:
            budget.enforced = True
            solved = not (search.met_horizon or contest.met_chance)
            rating = self._rating(state, result, solved)
            line = result.line or (max(self.game.chances(state), key=lambda pair: pair[1])[0],)
            rated = tuple((m, self._rating(state, r, solved)) for m, r in scored) if limits.candidates else ()
            yield Analysis(line[0], rating, line, reached or len(line), search.nodes, candidates=rated)
            if all(_is_decided(r) for r in [result, *dict(scored).values()]) and contest.decisive:
                return

    def _sample(self, state: Any, limits: Limits, budget: Budget) -> Iterator[Analysis[Any]]:
        """Monte Carlo search. A limit on nodes counts playouts."""
        playouts = limits.nodes
        if playouts is None and limits.time_ms is None:
            playouts = LEVEL_PLAYOUTS.get(limits.level)
        search = Search(self.game, should_stop=budget)
        depth = DEEPEST if limits.depth is None else self.game.plies(state, max(limits.depth, 1))
        tree = MonteCarlo(search, state, depth, limits.seed, TO_THE_END if self._is_tree else LONGEST_PLAYOUT)

        def analysis() -> Analysis[Any]:
            result, ranking = tree.result(), tree.ranking(tree.root)
            line = result.line or (ranking[0],)
            rated = tuple((m, Rating(self._for_mover(state, tree.root.children[m].mean))) for m in ranking)
            untried = (m for m in tree.root.moves if m not in tree.root.children)
            glance = ((m, self.game.value(self.game.play(state, m))) for m in untried)
            if limits.candidates:
                rated += tuple((m, Rating(self._for_mover(state, value))) for m, value in glance)
            rating = Rating(self._for_mover(state, result.value))
            candidates = rated if limits.candidates else ()
            return Analysis(line[0], rating, line, len(line), search.nodes, candidates=candidates)

        next_report = FIRST_REPORT
        try:
            while playouts is None or tree.root.visits < max(playouts, 1):
                tree.playout()
                if tree.root.visits == next_report:
                    next_report *= 2
                    yield analysis()
        except StoppedError:
            pass
        if tree.root.visits:
            yield analysis()

    def _side(self, state: Any) -> int:
        return -1 if self.game.turn(state) is Turn.MIN else 1

    def _for_mover(self, state: Any, value: Value) -> float:
        return float(self._side(state) * value) + 0.0  # the sum turns -0.0 into 0.0

    def _rating(self, state: Any, result: Result, solved: bool) -> Rating:
        if self._evaluate and self.game.traits.solo and result.value < JAMMED * 1e-50:
            risk = float(result.value / JAMMED)
            return Rating(-WIN * risk, risk=risk)
        if not self._has_winner or not (solved or _is_decided(result)):
            return Rating(self._for_mover(state, result.value))
        end = state
        for move in result.line:
            end = self.game.play(end, move)
        return self._rating_at_end(state, end, len(result.line))

    def _rating_at_end(self, state: Any, end: Any, plies: int) -> Rating:
        score, outcome = self._for_mover(state, self.game.value(end)), self.game.outcome(end)
        if outcome is None or not self._has_winner:
            return Rating(score)
        if outcome.winner is None:
            return Rating(score, Proof.DRAW)
        return Rating(score, Proof.WIN if outcome.winner is self.game.turn(state) else Proof.LOSS, plies)

    def label(self, state: Any, rating: Rating) -> str:
        if rating.risk:
            return _("{chance} risk", chance=percent(rating.risk, 1))
        if rating.outcome is None:
            return digits(show(rating.score, signed=len(self.game.sides) == 2))
        return result_label(rating.outcome, rating.plies)

    def describe(self, state: Any, rating: Rating) -> str:
        mover = Turn.MIN if self._side(state) < 0 else Turn.MAX
        if rating.outcome is Proof.DRAW:
            return _("A draw with best play")
        if rating.risk:
            return _("The game may end within the search")
        if not self._has_winner:
            return _(
                "Worth {score} to {side}", score=digits(show(rating.score)), side=_(self.game.sides[mover])
            )
        ahead = rating.outcome is Proof.WIN if rating.outcome else rating.score > 0
        leader = _(self.game.sides[mover if ahead else mover.opponent])
        if rating.outcome:
            return describe_win(leader, rating.plies)
        lead = show(abs(rating.score))
        return (
            _("The game is level")
            if lead == "0"
            else _("{side} is ahead by {score}", side=leader, score=digits(lead))
        )

    def prospects(self, state: Any, rating: Rating) -> float:
        if rating.outcome:
            return {Proof.WIN: 1.0, Proof.DRAW: 0.5, Proof.LOSS: 0.0}[rating.outcome]
        # A game's units are unknown. Take a lead of 2 to mean three chances in four.
        return 0.5 + 0.5 * rating.score / (abs(rating.score) + 2)


def _single_pass(
    search: Search, state: Any, algorithm: Algorithm, plies: int, depth: int | None
) -> Iterator[tuple[int, Result]]:
    """A fixed depth needs no deepening, and its node count is then the algorithm's own."""
    with suppress(StoppedError):
        yield depth or 0, algorithm(search, (state, 0), plies)


def _is_decided(result: Result) -> bool:
    return not -WIN / 2 < result.value < WIN / 2
