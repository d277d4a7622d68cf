"""What the coach says of a move must be true of the board."""

import random
import re

import pytest

from boardgames.coach.games import explainer_for
from boardgames.coach.survey import Survey
from boardgames.engines.base import Limits, Rating, Stop
from boardgames.engines.catalog import make_engine
from boardgames.games.base import Turn
from boardgames.games.beads import captured
from boardgames.games.beads_board import NAMES
from boardgames.games.catalog import make_game
from boardgames.games.notation import parse_line
from boardgames.language import set_language
from tests.pseudo import untranslated


def explain(name, line, word):
    game = make_game(name)
    engine, state = make_engine(game), parse_line(game, line)[2]
    survey = Survey.of(engine.analyse(state, engine.review_limits))
    return explainer_for(engine).explain(state, game.parse_move(state, word), survey, Stop())


def test_a_bad_capture_is_refuted_on_the_board():
    explanation = explain("beads", "start moves c2-c3 c4xc2 c1xc3", "a3xc1")
    played = explanation.played
    assert played.reason.words.startswith("a3 is left open, and White takes a bead.")
    assert played.reason.spots == ("a3",)
    assert played.captions[:2] == ("Black takes a bead with a3xc1.", "White takes a bead with c3xa3.")


def test_a_chain_that_stops_too_soon_is_called_that():
    reason = explain("beads", "bb.../...../...b./.b.../w...w w", "a1xc3").played.reason
    assert reason.words.startswith("The chain stops too soon: a1xc3xe3 takes 2 beads.")


@pytest.mark.parametrize("rules", ["traditional", "compulsory", "single"])
def test_the_beads_that_are_counted_are_those_that_the_line_takes(rules):
    game, dice, checked = make_game("beads", rules), random.Random(3), 0
    engine, state = make_engine(game), game.start()
    engine.review_limits = Limits(nodes=2000, candidates=True)
    for _ in range(24):
        state = game.start() if game.outcome(state) else state
        move, survey = dice.choice(game.moves(state)), Survey.of(engine.analyse(state, engine.review_limits))
        explanation = explainer_for(engine).explain(state, move, survey, Stop())
        for story in filter(None, (explanation.played, explanation.better)):
            line, words = story.line, story.reason.words
            assert all(m in game.moves(s) for s, m in zip(line.states, line.moves, strict=False))
            taken = [sum(len(captured(m)) for m in line.moves[first::2]) for first in (0, 1)]
            if said := re.search(r"takes (\w+) and loses (\w+)\.|even, (\w+) for (\w+)\.", words):
                assert [int(count) for count in said.groups() if count] == taken
                checked += 1
            if said := re.match(r"(\w\d) is left open", words):
                point = NAMES.index(said[1])
                assert (state.white | state.black) >> point & 1 and point in line.moves[1][1:]
        state = game.play(state, move)
    assert checked


@pytest.mark.parametrize(
    ("line", "move", "words"),
    [
        ("XX./OO./... x", "9", "It misses three in a row at 3. It turns a win into a loss."),
        (
            "XX./.O./... o",
            "9",
            "Square 3 is left open, and X makes three in a row. It turns a draw into a loss.",
        ),
        (
            "X../.O./..X o",
            "3",
            "It allows a fork at 7, and O can block only one line. It turns a draw into a loss.",
        ),
        ("XX./.O./... o", "3", "It blocks X's line."),
    ],
)
def test_tic_tac_toe_is_explained_by_lines_and_forks(line, move, words):
    assert explain("tictactoe", line, move).played.reason.words == words


def fault_in_2048(position, played, better):
    game = make_game("2048")
    explainer, state = explainer_for(make_engine(game)), game.parse_position(position)
    lines = (explainer.line_of(state, [move]) for move in (played, better))
    return explainer.fault(*lines, Survey({better: Rating(1), played: Rating(0)}))


@pytest.mark.parametrize(
    ("position", "played", "better", "words"),
    [
        ("0,0,0,0/0,0,0,0/0,4,0,0/128,16,0,0", "right", "left", "The 128 leaves its corner."),
        ("8,2,64,4/4,16,2,2/0,0,8,4/0,0,2,2", "left", "right", "It leaves a small tile, the 2, trapped"),
        ("0,0,0,0/0,0,0,0/2,0,0,0/4,32,32,0", "up", "left", "It leaves two 32s unmerged."),
    ],
)
def test_2048_is_explained_in_a_players_terms(position, played, better, words):
    assert fault_in_2048(position, played, better)[0].words.startswith(words)


def test_every_tile_and_every_risk_that_2048_names_is_on_that_board():
    game, dice, kinds = make_game("2048"), random.Random(1), set()
    state = game.start()
    for _ in range(1500):
        state = game.start() if game.outcome(state) else state
        moves = game.moves(state)
        if game.turn(state) is Turn.MAX and len(moves) > 1:
            point, line = fault_in_2048(game.format_position(state), *dice.sample(moves, 2))
            after = line.states[1]
            kinds.add(re.sub(r"[\d.%]+", "", point.words))
            tiles = {2**exponent for exponent in after.cells}
            assert {int(n) for n in re.findall(r"(?:[Tt]he|two) (\d+)", point.words)} <= tiles
            assert "points" not in point.words
            assert not re.search(r"\d+s?,? (is|are) ", point.words), (
                "the review shows the board before the slide"
            )
            jams = [bool(game.outcome(game.play(after, new))) for new in game.moves(after)]
            if "jams" in point.words:
                assert (
                    any(jams) and all(jams) == point.words.startswith("Any") and game.outcome(line.states[-1])
                )
            if "leaves its corner" in point.words:
                assert max(after.cells) not in [after.cells[corner] for corner in (0, 3, 12, 15)]
        state = game.play(state, dice.choice(moves))
    assert len(kinds) >= 12


@pytest.mark.parametrize(
    ("position", "line", "to_win", "words"),
    [
        (
            "...../...../.b.b./..w../.w.w. w",
            "c2-b2 b3-a3",
            True,
            "It wins no bead, and Black has time for b3-a3.",
        ),
        (
            "...../...../.b.b./..w../.w.w. w",
            "c2-b2 b3-a3",
            False,
            "Black answers b3-a3. The harm shows only later.",
        ),
        (
            "b..../...../.b.../..w../w.... w",
            "c2-c3 b3xd3",
            True,
            "The bead on c3 can be jumped, and Black takes a bead.",
        ),
        ("bb.../...../...b./.b.../w...w w", "a1xc3 d3-d4", True, "It wins a bead, but that is not enough."),
    ],
)
def test_an_objection_tells_what_the_line_shows_and_names_no_better_move(position, line, to_win, words):
    game = make_game("beads")
    coach = explainer_for(make_engine(game))
    start, moves, _ = parse_line(game, f"{position} moves {line}")
    assert coach.objection(coach.line_of(start, moves), to_win=to_win) == words


@pytest.mark.parametrize(
    ("name", "rules"),
    [("beads", "traditional"), ("beads", "compulsory"), ("tictactoe", None), ("2048", None)],
)
@pytest.mark.usefixtures("pseudo")
def test_every_sentence_is_in_the_players_language(name, rules):
    set_language("bn")
    game, dice = make_game(name, rules), random.Random(5)
    engine, state = make_engine(game), game.start()
    engine.review_limits = Limits(nodes=2000, candidates=True, evaluation="written")
    for _ in range(60):
        state = game.start() if game.outcome(state) else state
        move = dice.choice(game.moves(state))
        if game.turn(state) is not Turn.CHANCE:
            survey = Survey.of(engine.analyse(state, engine.review_limits))
            story = explainer_for(engine).explain(state, move, survey, Stop()).played
            assert not untranslated(" ".join((story.reason.words, *story.captions)))
        state = game.play(state, move)
