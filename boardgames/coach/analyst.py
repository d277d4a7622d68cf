"""Answers questions about one game on the worker's thread, and reviews the game while there are none.

Asking never waits: a question gives None until its answer is in. Each frame, a scene calls `collect`, asks
all that it needs, the most urgent first, and calls `work`.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

from boardgames.coach import kept
from boardgames.coach.explanation import Explainer, Explanation, Line
from boardgames.coach.games import explainer_for
from boardgames.coach.review import Review, judge
from boardgames.coach.survey import Survey, survey_for_review
from boardgames.engines.base import Analysis, Engine, Evaluation, Limits, Rating, Stop, Verdict
from boardgames.games.base import Move, State
from boardgames.language import current_language
from boardgames.session.jobs import Emit, Ticket, Work, Worker
from boardgames.session.session import Session
from boardgames.session.tree import Node

Answer = TypeVar("Answer")

BEST_LINES = 3
_REVIEW = "review"


class Analyst(Generic[State, Move]):
    def __init__(
        self,
        session: Session[State, Move],
        worker: Worker,
        evaluation: Evaluation = Evaluation.LEARNED,
        masters_ratings: Callable[[], Mapping[int, Rating]] = dict,
    ) -> None:
        """`masters_ratings` gives, by ply, the ratings of the game's moves that Master chose or advised."""
        self.session, self.evaluation = session, evaluation
        self.engine: Engine[State, Move] = worker.engine(session.game)
        self.explainer: Explainer[State, Move] = explainer_for(self.engine)
        self._worker, self._masters_ratings = worker, masters_ratings
        self._answers: dict[Hashable, Any] = {}
        """By question: a node for its survey, or a tuple that starts with the node."""
        self._draft: tuple[Hashable, Survey[Move]] | None = None
        self._wanted: tuple[Hashable, Work] | None = None
        self._running: tuple[Hashable, Ticket] | None = None
        self._reviewed = session.played.nodes[:]
        self._entries = kept.from_json(session.saved_review, session.played, evaluation)
        self._kept = len(self._entries)
        self._review = Review(len(session.played.decisions), (entry.judgement for entry in self._entries))

    @property
    def review(self) -> Review:
        self._follow_game()
        return self._review

    def is_reviewed(self, node: Node[State, Move]) -> bool:
        """Whether the game went on from this position, so that the review covers it."""
        session = self.session
        return not session.scratch and session.played.passes(node) and node is not session.played.end

    # Questions

    def survey(self, node: Node[State, Move]) -> Survey[Move] | None:
        """For a position in which a seat has a move to make."""
        if not self.is_reviewed(node):
            return self._ask(node, partial(self._survey_deeply, node))
        if node not in self._answers and (survey := self._kept_survey(node)):
            self._answers[node] = survey
        move, rating = self.session.played.moves[node.ply], self._masters_ratings().get(node.ply)
        search = partial(survey_for_review, self.engine, node.state, move, self.evaluation)
        return self._ask(node, lambda stop, _: search(stop, rating))

    def draft(self, node: Node[State, Move]) -> Survey[Move] | None:
        """The survey, or the latest depth of it while it is being made."""
        return self.survey(node) or (self._draft[1] if self._draft and self._draft[0] is node else None)

    def verdict(self, node: Node[State, Move], move: Move) -> Verdict | None:
        survey = self.survey(node)
        return survey.verdict(self.engine, node.state, move) if survey else None

    def explanation(self, node: Node[State, Move], move: Move) -> Explanation[State, Move] | None:
        if not (survey := self.survey(node)):
            return None
        question = node, move, current_language()  # the answer holds words
        return self._ask(question, lambda stop, _: self.explainer.explain(node.state, move, survey, stop))

    def best_lines(self, node: Node[State, Move]) -> dict[Move, Line[State, Move]] | None:
        if not (survey := self.survey(node)):
            return None
        moves, follow = list(islice(survey.ratings, BEST_LINES)), self.explainer.follow
        evaluation = survey.best_rating.evaluation
        question = node, "lines"
        return self._ask(
            question, lambda stop, _: {m: follow(node.state, m, evaluation, stop) for m in moves}
        )

    def adopt(self, node: Node[State, Move], analysis: Analysis[Move]) -> None:
        """Takes a hint's analysis as the survey, so that the hint and its explanation agree."""
        self._follow_game()
        if analysis.candidates and not self.is_reviewed(node):
            self._forget(lambda asked: asked is node)
            self._answers[node] = Survey.of(analysis)

    # Each frame

    def collect(self) -> None:
        """Takes in the worker's reports. An exception on the worker is raised here."""
        self._follow_game()
        self._wanted = None
        question, reports = (self._running[0], self._running[1].drain()) if self._running else (None, [])
        for report in reports:
            if isinstance(report, Exception):
                self._running = None
                raise report
            if isinstance(report, kept.Entry):
                self._entries.append(report)
                self._review.add(report.judgement)
            elif isinstance(report, Analysis):
                self._draft = question, Survey.of(report)
            else:
                self._answers[question] = report
        if self._review.done:
            self._keep()

    def work(self, *, reviewing: bool = True) -> None:
        """Sets the worker on the first question that has no answer, or else on the review."""
        reviewing &= not (self._review.done or self.session.scratch)
        question = self._wanted[0] if self._wanted else _REVIEW if reviewing else None
        if question is None:
            self._cancel()
        elif not self._running or self._running[0] != question:
            work = self._wanted[1] if self._wanted else self._rest_of_review()
            self._running = question, self._worker.start(work)

    def poll(self) -> None:
        """A frame with no question, for a scene that needs only the review."""
        self.collect()
        self.work()

    def stop(self) -> None:
        """An unfinished review is kept as far as it has come."""
        self._cancel()
        self._follow_game()
        self._keep()

    def _ask(self, question: Hashable, find: Callable[[Stop, Emit], Answer]) -> Answer | None:
        def work(stop: Stop, emit: Emit) -> None:
            answer = find(stop, emit)
            if not stop.is_set():
                emit(answer)

        answer: Answer | None = self._answers.get(question)
        if answer is None and not self._wanted:
            self._wanted = question, work
        return answer

    def _cancel(self) -> None:
        if self._running:
            self._running[1].stop.set()
        self._running = None

    def _survey_deeply(self, node: Node[State, Move], stop: Stop, emit: Emit) -> Survey[Move]:
        limits = Limits(candidates=True, evaluation=self.evaluation)
        return Survey.of(self.engine.analyse(node.state, limits, stop, emit))

    # The review

    def _rest_of_review(self) -> Work:
        engine, nodes, masters = self.engine, self._reviewed, self._masters_ratings()
        plies, answers = self.session.played.decisions[len(self._entries) :], dict(self._answers)

        def work(stop: Stop, emit: Emit) -> None:
            for ply in plies:
                state, move = nodes[ply].state, nodes[ply + 1].move
                survey = answers.get(nodes[ply]) or survey_for_review(
                    engine, state, move, self.evaluation, stop, masters.get(ply)
                )
                if stop.is_set():
                    return
                judgement = judge(engine, ply, state, move, survey)
                emit(kept.Entry(judgement, kept.pack_survey(engine.game, state, survey)))

        return work

    def _kept_survey(self, node: Node[State, Move]) -> Survey[Move] | None:
        if node.ply not in self._review.by_ply:
            return None
        entry = self._entries[self.session.played.decisions.index(node.ply)]
        return kept.unpack_survey(self.explainer, node.state, entry.survey)

    def _keep(self) -> None:
        if self._kept != len(self._entries):
            self._kept = len(self._entries)
            self.session.keep_review(kept.to_json(self._entries, self.evaluation))

    def _follow_game(self) -> None:
        """When the game's moves change, the review stands as far as they are the same."""
        played = self.session.played
        if played.end is self._reviewed[-1]:
            return
        self._cancel()
        self._entries = [e for e in self._entries if played.passes(self._reviewed[e.judgement.ply + 1])]
        self._review = Review(len(played.decisions), (entry.judgement for entry in self._entries))
        self._reviewed, self._kept = played.nodes[:], 0
        self._forget(lambda node: self.is_reviewed(node) and node.ply not in self._review.by_ply)

    def _forget(self, outdated: Callable[[Node[State, Move]], bool]) -> None:
        def about(question: Any) -> Any:
            return question[0] if isinstance(question, tuple) else question

        self._answers = {q: answer for q, answer in self._answers.items() if not outdated(about(q))}
