"""Turns a search's packed moves and scores into paths, ratings and an expected line."""

from collections.abc import Iterator

from boardgames.engines.base import Analysis, Proof, Rating, Stop
from boardgames.engines.beads import _moves, codes, endgame
from boardgames.engines.beads.brain import Brain
from boardgames.games.beads import Beads, BeadsState, Path
from boardgames.games.beads_board import JUMPS

LINE_PLIES = 16
FEW_MOVES = 200  # only a contrived position has more
FAR_WIN = codes.TABLE_WIN - 2 * codes.MAX_PLY  # the score of a win that only the shipped proof can see

Scores = dict[int, int]
"""For packed moves, the best first."""


def route(state: BeadsState, move: int) -> Path:
    """A packed move as a path. Routes that take the same beads to the same end are as good as each other."""

    def walk(path: Path, left: int) -> Path | None:
        if not left:
            return path if path[-1] == move & 31 else None
        jumps = ((over, to) for over, to in JUMPS[path[-1]] if left >> over & 1 and not blocked >> to & 1)
        return next(filter(None, (walk((*path, to), left ^ 1 << over) for over, to in jumps)), None)

    start = move >> 5 & 31
    blocked = (state.white | state.black) ^ 1 << start  # a chain never lands where it has taken a bead
    return walk((start,), move >> 10) or (start, move & 31)


def rating_of(score: int) -> Rating:
    if abs(score) < codes.PROVEN:
        return Rating(score / codes.BEAD)
    plies = codes.WIN - abs(score) if abs(score) > codes.TABLE_WIN else None
    return Rating(score / codes.BEAD, Proof.WIN if score > 0 else Proof.LOSS, plies)


class Answers:
    def __init__(
        self, game: Beads, brain: Brain, state: BeadsState, endgames: endgame.Endgames, stop: Stop
    ) -> None:
        self._game = game
        self._brain = brain
        self._state = state
        self._endgames = endgames
        self._stop = stop
        self._paths: list[tuple[Path, int]] = []

    def _rating(self, move: int, scores: Scores) -> Rating:
        score = scores[move]
        if abs(score) < codes.PROVEN and (len(scores) < FEW_MOVES or abs(score) < codes.BEAD // 2):
            ending = self._endgames.after(self._state, move)
            if ending and ending.outcome is Proof.DRAW:
                return Rating(0.0, Proof.DRAW)
        return rating_of(score)

    def _with_proof(self, scores: Scores) -> Scores:
        """Where the shipped proof holds the position, it overrules the search."""
        win, state = self._brain.forced_win, self._state
        if win is None:
            return scores
        if win.is_lost(state):
            return {move: min(score, -FAR_WIN) for move, score in scores.items()}
        winning = set(win.winning_moves(state, list(scores), self._endgames))
        if not winning:
            return scores
        # Another move may win sooner, but only these are sure to lead to a position that it can win again.
        first = max(winning, key=scores.__getitem__)
        if max(scores.values()) > codes.TABLE_WIN:
            first = next(iter(scores))  # the search sees the very end
        proved = {move: max(scores[move], FAR_WIN) for move in winning}
        return {first: 0} | scores | proved | {first: max(*scores.values(), FAR_WIN)}

    def analysis(self, scores: Scores, chosen: int | None, candidates: bool) -> Analysis[Path]:
        scores = self._with_proof(scores)
        move = chosen or next(iter(scores))
        rating = self._rating(move, scores)
        if rating.outcome is Proof.DRAW and not chosen:
            # The position is a proven draw only if no other move might win.
            undecided = (each for each in scores if self._rating(each, scores).outcome is None)
            rating = Rating(0.0) if next(undecided, None) else rating
        line = tuple(self._line(move))
        rated = self._candidates(scores, line[0], None if chosen else move) if candidates else ()
        return Analysis(line[0], rating, line, candidates=rated)

    def _candidates(self, scores: Scores, played: Path, best: int | None) -> tuple[tuple[Path, Rating], ...]:
        """Every route of a chain has the rating of its result. Listing thousands gives way to a stop."""
        if not self._paths:
            for path in self._game.board_moves(self._state):
                if len(self._paths) > FEW_MOVES and self._stop.is_set():
                    self._paths = []
                    return ()
                self._paths.append((path, codes.pack(path)))
        ratings = {move: self._rating(move, scores) for move in scores}
        rated = [(path, ratings[move]) for path, move in self._paths]
        return tuple(sorted(rated, key=lambda pair: (not best or pair[0] != played, -pair[1].score)))

    def _line(self, move: int) -> Iterator[Path]:
        state = self._state
        for ply in range(1, LINE_PLIES + 1):
            yield route(state, move)
            state = endgame.play(state, move)
            if endgame.drawn_by_rule(state):
                return
            moves = _moves.legal_moves(self._brain.rules, state.mover, state.other)
            best = self._endgames.best_moves(state, moves)
            move = self._brain.search.cached_move(state.mover, state.other, ply, len(state.earlier))
            if move not in (best or moves):
                if not best or self._endgames.ending(state) == endgame.Ending(Proof.DRAW):
                    return
                move = best[0]
