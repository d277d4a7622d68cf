"""The Twelve Beads player. A position meets the oracle's sources, then the search, and then the words."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from boardgames.engines.base import MASTER, Analysis, Engine, Limits, Proof, Rating, Report, Stop
from boardgames.engines.beads import levels, proof, words
from boardgames.engines.beads.board._movegen import COMPILED, legal_moves, perft
from boardgames.engines.beads.board.position import RULES, bead_total, check_position, drawn_by_rule, lead
from boardgames.engines.beads.oracle import Ending, Oracle, Source
from boardgames.engines.beads.results import Results
from boardgames.engines.beads.scores import WIN, Scores, expected_result, rating_of
from boardgames.engines.beads.search import weights
from boardgames.engines.beads.search._guide import Guide
from boardgames.engines.beads.search._network import Network
from boardgames.engines.beads.search._transpositions import TranspositionTable
from boardgames.engines.beads.search.deepening import SMALL_SEARCH, Budget, Deepening, Equipment
from boardgames.engines.beads.solution._probe import Probe
from boardgames.engines.beads.solution.book import Book
from boardgames.engines.beads.solution.reader import Solution
from boardgames.engines.beads.sources import BookSource, SolutionSource, TableSource
from boardgames.engines.beads.tables.files import MOST_BEADS, SHIPPED_BEADS, Fault, TableFiles
from boardgames.engines.native import now
from boardgames.games.beads import Beads, BeadsMove, BeadsState
from boardgames.language import _
from boardgames.storage import cause_of

MASTER_SECONDS = 1.0
DRY_PLIES = 40  # without a capture
MUCH_HARDER = 0.25  # between the estimates of two draws: about what a bead is worth in the opening
TABLE_REACH = 10  # with more beads than this beyond a table, the search would not get there
HONEST_LOOK = Budget(nodes=SMALL_SEARCH // 2 if COMPILED else 200)
"""To rate a weak level's move."""

Contents = TypeVar("Contents")


class BeadsEngine(Engine[BeadsState, BeadsMove]):
    compiled = COMPILED
    review_limits = Limits(nodes=200_000 if COMPILED else 800, candidates=True)
    review_thresholds = (0.05, 0.15, 0.35)
    """To give a result away costs 0.5, so these are chances of 10%, 30% and 70% that a move has done so."""

    def __init__(self, game: Beads, *, use_solution: bool = True) -> None:
        """Without the solution, a search that has no time limit is the same on every machine."""
        super().__init__(game)
        self._game = game
        self._rules = RULES.index(game.rules)
        self._use_solution = use_solution
        self._table_files = TableFiles(game.rules)
        self._notices: deque[str] = deque()  # the searching thread appends, and the window's thread pops

    def analyse(
        self,
        state: BeadsState,
        limits: Limits,
        stop: Stop | None = None,
        report: Report[BeadsMove] | None = None,
    ) -> Analysis[BeadsMove]:
        started, stop, weak = now(), stop or Stop(), limits.level < MASTER
        check_position(state.white, state.black)
        if not legal_moves(self._rules, state.mover, state.other):
            return Analysis(None, rating_of(-WIN))
        if drawn_by_rule(state):
            return Analysis(None, Rating(0.0, Proof.DRAW, 0))

        seconds = MASTER_SECONDS if limits.by_level and not weak else limits.time_ms and limits.time_ms / 1000
        table_beads = self._open_tables(state, stop, repeatable=weak or seconds is None)
        sources: list[Source | None] = [
            TableSource(self._table_files.tables, table_beads),
            SolutionSource(self._solution) if self._solution and self._solution.beads else None,
            self._forced_win,
            BookSource(self._book),
        ]
        oracle = Oracle(self._rules, [source for source in sources if source])
        search = Deepening(self._equipment, state, limits.seed, stop, table_beads)
        # The clock starts only now: opening the files, once, must not leave a move no time at all.
        budget = Budget(limits.depth, limits.nodes, seconds and now() + seconds)
        findings = oracle.consult(state)
        if not weak and findings.ending == Ending(Proof.DRAW) and bead_total(state) <= table_beads:
            findings = findings._replace(best=oracle.trickiest(state, findings.best))

        chosen = None
        if weak:
            style = levels.style_for(limits.level, state)
            budget = Budget(style.depth, levels.MOST_NODES) if limits.by_level else budget
            chosen = search.choose_like(style, budget, findings)
            budget = Budget(nodes=self.review_limits.nodes) if limits.candidates else HONEST_LOOK
        results = Results(self._game, oracle, state, findings, stop)

        def analysis(scores: Scores) -> Analysis[BeadsMove]:
            found = results.analysis(scores, chosen, search.expected_move, candidates=limits.candidates)
            return replace(found, depth=search.depth, nodes=search.nodes, seconds=now() - started)

        scores = search.run(
            budget, findings, chosen, limits, report and (lambda each: report(analysis(each)))
        )
        final = analysis(scores)
        self._tell(self._table_files.newly_damaged())
        for reader in self._solution, self._book:
            self._notices.extend(reader.notices() if reader else ())
        return final

    def _open_tables(self, state: BeadsState, stop: Stop, *, repeatable: bool) -> int:
        """The most beads to look up. A search that must repeat keeps to the tables that every machine has."""
        beads = bead_total(state)
        most = min(beads, SHIPPED_BEADS if repeatable else MOST_BEADS)
        if beads <= most + TABLE_REACH:
            self._tell(self._table_files.open(most, stop))
        most = min(most, self._table_files.tables.most)
        return most if beads <= most + TABLE_REACH else 0

    @cached_property
    def _equipment(self) -> Equipment:
        rules = self._game.rules
        network = Network(self._load(weights.load, weights.shipped(rules)) or weights.bead_count())
        guide = Guide(
            self._load(weights.load_guide, weights.shipped_guide(rules)) or weights.bead_count_guide()
        )
        solution = self._solution.probe if self._solution else Probe(rules, [])
        return Equipment(
            self._rules, network, guide, self._table_files.tables, solution, TranspositionTable()
        )

    @cached_property
    def _solution(self) -> Solution | None:
        return Solution(self._game.rules) if self._use_solution else None

    @cached_property
    def _book(self) -> Book:
        return Book(self._game.rules)

    @cached_property
    def _forced_win(self) -> proof.ForcedWin | None:
        rules = self._game.rules
        return self._load(proof.load, proof.shipped(rules)) if rules in proof.SOLVED else None

    def _load(self, read: Callable[[Path], Contents], path: Path) -> Contents | None:
        try:
            return read(path)
        except (OSError, ValueError) as error:
            cause = cause_of(error) if isinstance(error, OSError) else error
            self._notices.append(
                _(
                    "{path} can't be used: {cause}. The AI is weaker until you reinstall it.",
                    path=path,
                    cause=cause,
                )
            )
            return None

    def _tell(self, faults: list[Fault]) -> None:
        if faults:
            self._notices.append(self._table_files.notice(faults))

    def notices(self) -> list[str]:
        return [self._notices.popleft() for _each in range(len(self._notices))]

    def perft(self, state: BeadsState, depth: int) -> int:
        check_position(state.white, state.black)
        return perft(self._rules, state.mover, state.other, depth) if depth else 1

    def label(self, state: BeadsState, rating: Rating) -> str:
        return words.label(rating)

    def describe(self, state: BeadsState, rating: Rating) -> str:
        return words.describe(self._game, state, rating)

    def prospects(self, state: BeadsState, rating: Rating) -> float:
        return (1 + expected_result(self._game.rules, rating.score)) / 2

    def regret(self, state: BeadsState, best: Rating, chosen: Rating) -> float:
        """A move that keeps a proven draw, but makes it much harder to hold, is an inaccuracy at worst."""
        if best.estimate is None or chosen.estimate is None:
            return super().regret(state, best, chosen)
        harder = best.estimate - chosen.estimate
        return self.review_thresholds[0] * max(0, min(harder / MUCH_HARDER, 1))

    def accepts_draw(self, state: BeadsState, rating: Rating, *, to_move: bool) -> bool:
        """Takes a draw when it stands worse, or when play has run dry. The start is a draw too."""
        score, ahead = (rating.score, lead(state)) if to_move else (-rating.score, -lead(state))
        if rating.outcome is Proof.DRAW and (ahead < 0 or rating.plies == 0):
            return True
        run_dry = len(state.earlier) >= DRY_PLIES or bead_total(state) <= 10
        return score < (0.15 if run_dry else -0.5) and state.position != self.game.start().position

    def offers_draw(self, state: BeadsState, rating: Rating) -> bool:
        """Once it has tried for a while: the more beads, the longer."""
        quiet, beads = len(state.earlier), bead_total(state)
        if rating.outcome is Proof.DRAW and beads <= SHIPPED_BEADS:
            return quiet >= 2 * beads
        return quiet >= DRY_PLIES and abs(rating.score) < 0.15


ENGINE = BeadsEngine
