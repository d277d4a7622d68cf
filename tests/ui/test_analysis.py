"""The review, the analysis board, Why? and Learn from your mistakes."""

import pytest

from boardgames.engines.base import Proof, Rating
from boardgames.engines.beads import engine as beads_engine
from boardgames.engines.catalog import make_engine
from boardgames.games.base import Turn
from boardgames.games.catalog import make_game
from boardgames.session.record import write_record
from boardgames.session.seats import Seat
from boardgames.ui.analysis import charts
from boardgames.ui.analysis.mistakes import Stage
from boardgames.ui.board.layout import board_and_panel
from boardgames.ui.board.view import Arrow, Picture
from boardgames.ui.kit import clipboard, text
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import THEMES

O_LOSES = (5, 2, 1, 9, 7, 3, 4)  # by its first move


@pytest.fixture(autouse=True)
def small_window(driver, monkeypatch):
    monkeypatch.setattr(beads_engine, "MASTER_SECONDS", 0.05)
    driver.resize(640, 480)


def review(driver):
    driver.press("v")
    driver.until(lambda: driver.scene.analyst.review.done)
    return driver.scene


def words_drawn(driver, monkeypatch):
    drawn, render = [], text.render
    monkeypatch.setattr(text, "render", lambda words, *rest: drawn.append(words) or render(words, *rest))
    driver.frame()
    return drawn


@pytest.fixture
def lost(driver):
    """The review of a game that the person lost."""
    driver.open("tictactoe", seats={Turn.MAX: Seat(5)}).play(*O_LOSES)
    driver.frame()
    return review(driver)


def test_why_plays_out_the_refutation_and_the_tree_is_one_click_on(driver):
    session = driver.open("beads", "start moves c2-c3 c4xc2 c1xc3 a3xc1")
    scene = review(driver)
    driver.press("left")
    driver.until(lambda: scene.verdict)
    driver.click("why")
    why = driver.scene
    driver.until(lambda: why.story and why.ply == len(why.story.line.moves))
    assert why.story.captions[1] == "White takes a bead with c3xa3."
    assert why.picture().state.black.bit_count() < session.played.end.state.black.bit_count()
    driver.click("search_tree")
    assert type(driver.scene).__name__ == "LabScene" and len(session.played) == 4


def test_an_error_is_drawn_beside_the_better_move_and_the_bar_follows(driver, lost):
    driver.press("left")
    assert lost.bar.standing > 0.8
    driver.press("k")
    driver.until(lambda: "fork" in lost.reason)
    assert lost.bar.standing == 0.5 and lost.reason.endswith("was better (Draw).")
    assert [arrow.label for arrow in lost.picture().arrows] == ["Played ??", "Better"]


def test_a_sound_move_is_headed_by_its_known_result(driver, lost):
    headlines = []
    for ply in (0, 2, 3):
        lost.cursor.go_to(ply)
        driver.until(lambda: lost.verdict)
        headlines.append(lost.card()[0])
    driver.until(lambda: "blocks" in lost.reason)
    assert headlines == ["Square 5 holds the draw", "Square 1 wins", "Square 9 cannot save the game"]


def test_the_bar_shows_who_is_winning_at_the_end_of_an_unfinished_game(driver):
    driver.open("tictactoe", "start moves 5 2")
    assert review(driver).bar.standing > 0.8


def test_the_bar_has_a_figure_and_both_colours_at_a_proven_win(driver, lost, monkeypatch):
    assert "Win" in words_drawn(driver, monkeypatch)
    driver.frame(1)
    surface = driver.app.window.surface
    x = (lost.board.rect.right + board_and_panel(Canvas(surface, THEMES["dark"]), 24)[1].left) // 2
    column = [surface.get_at((x, y))[:3] for y in range(surface.height)]
    assert 0 < column.count(charts._SLATE) < column.count(charts._IVORY) / 10
    driver.press("home")
    driver.until(lambda: lost.bar.figure == "Draw")


@pytest.mark.parametrize(
    ("rating", "figure"), [(Rating(-1.26), "1.3"), (Rating(0.0), "0.0"), (Rating(-99, Proof.LOSS), "Win")]
)
def test_the_bars_figure_is_the_leaders(rating, figure):
    game = make_game("beads")
    assert charts.Reading.of_rating(make_engine(game), game.start(), rating).figure == figure


@pytest.mark.parametrize(
    ("seats", "names"),
    [
        ({Turn.MAX: Seat(3)}, ["Club", "You"]),
        ({}, ["X", "O"]),
        ({Turn.MAX: Seat(name="Rina"), Turn.MIN: Seat(name="A name that is far too long")}, ["Rina", "O"]),
        ({Turn.MAX: Seat(3), Turn.MIN: Seat(3)}, ["X", "O"]),
    ],
)
def test_the_table_names_the_players(driver, monkeypatch, seats, names):
    driver.open("tictactoe", seats=seats).play(*O_LOSES)
    review(driver)
    drawn = words_drawn(driver, monkeypatch)
    assert drawn[drawn.index("Blunder") + 1 :: 5][:2] == names


def test_a_review_is_kept_and_not_made_again(driver, lost, start_app, monkeypatch):
    judgements = lost.analyst.review.judgements
    driver = start_app()
    driver.press("g", "enter")
    monkeypatch.setattr(driver.scene.computer.engine, "analyse", None)
    driver.press("v")
    assert driver.scene.analyst.review.judgements == judgements


def test_a_move_starts_a_variation_that_is_commented_kept_promoted_and_deleted(driver, lost, start_app):
    driver.press("k", "1", "9", "c")
    driver.type("A corner {holds}")
    driver.click("submit")
    driver = start_app()
    (saved,) = driver.app.saves.list()
    assert saved.result.winner is Turn.MAX and saved.unaided
    driver.press("g", "enter", "v", "k", "shift+down")
    session = driver.session
    assert r"(1... 1 2. 9 {A corner \{holds\}})" in write_record(session.to_record())
    driver.click("promote")
    assert session.main_line.moves == [5, 1, 9] and session.result.winner is Turn.MAX
    driver.click("delete")
    driver.press("enter")
    assert tuple(session.main_line.moves) == O_LOSES and len(session.root.children[0].children) == 1


def test_a_click_on_a_best_line_plays_it_as_far_as_that_move(driver, lost):
    driver.press("k", "l")
    driver.until(lambda: lost.lines)
    assert len(lost.lines) == 3
    line = list(lost.lines.values())[1]
    driver.click("line.2.3")
    assert driver.session.state == line.states[3] and tuple(driver.session.played.moves) == O_LOSES


def test_the_explorer_gives_the_exact_result_of_each_opening_move(driver):
    driver.open("beads")
    driver.press("l", "o")
    scene = driver.scene
    driver.until(lambda: scene.survey and scene.analyst.survey(scene.session.node))
    assert len(scene.survey.ratings) == 4 and all(r.outcome for r in scene.survey.ratings.values())
    assert scene.survey.best_rating.outcome is Proof.DRAW
    driver.click("explorer.c2-c3")
    driver.click_points("c4 c2")
    driver.until(lambda: scene.survey)
    driver.press("space")
    assert scene.session.history.words[:2] == ["c2-c3", "c4xc2"] and len(scene.session.history) == 3


def test_a_scratch_board_is_no_game_but_one_escape_does_not_lose_it(driver):
    session = driver.open("tictactoe")
    driver.press("l", "5", "1", "escape")
    assert not session.played.moves and session.unaided and not driver.app.saves.list()
    driver.click("go_back")
    assert driver.session.played.moves == [5, 1]


def test_a_game_that_is_tried_from_the_review_is_not_kept(driver, lost):
    driver.press("k", "g", "1")
    tried = driver.session
    driver.until(lambda: len(tried.played) == 3)
    assert tried.seats == lost.session.seats
    driver.press("escape")
    assert driver.scene is lost
    assert [bool(saved.result) for saved in driver.app.saves.list()] == [True]


@pytest.mark.parametrize("way", [["v"], ["l"], ["y"], ["e", "analyse"]], ids=str)
def test_the_coach_says_that_it_is_help_in_a_game_that_is_not_over(driver, way):
    session = driver.open("tictactoe", seats={Turn.MIN: Seat(1)})
    session.play(5, 1)
    driver.press(way[0])
    for name in way[1:]:
        driver.click(name)
    assert session.used_hints and "counts as helped" in driver.app.notices.toast


def test_learning_from_a_mistake_says_wrong_and_then_right(driver, lost):
    driver.click("learn")
    scene = driver.scene
    driver.until(lambda: scene.stage is Stage.ASKING)
    assert scene.words() == ("Square 2 is a blunder", "Find a better move for O.")
    assert scene.picture().last == [5]
    driver.press("4")
    assert scene.words()[0] == "Wrong" and not scene.lesson
    driver.press("enter", "9")
    driver.until(lambda: scene.lesson)
    assert scene.words()[0] == "Right" and "fork" in scene.lesson
    driver.press("enter")
    assert scene.words()[1] == "You found 0 of 1 at the first try."
    assert len(list(scene.session.root.lines())) == 1


def test_a_game_is_copied_off_the_main_thread(driver, lost, monkeypatch):
    copied, jobs, submit = [], [], driver.app.worker.submit
    monkeypatch.setattr(clipboard, "copy", copied.append)
    monkeypatch.setattr(driver.app.worker, "submit", lambda job: jobs.append(job) or submit(job))
    driver.press("ctrl+c")
    driver.until(lambda: copied)
    assert copied == [jobs[0]()] == [write_record(lost.session.to_record())]


@pytest.mark.parametrize("keys", [["c"], ["1", "9", "c"], ["1", "p", "c"]], ids=str)
def test_a_finished_game_reopens_at_its_finish_wherever_it_was_annotated(driver, lost, start_app, keys):
    driver.press("k", *keys)
    driver.type("Here")
    driver.click("submit")
    driver.press("escape", "escape")
    driver = start_app()
    driver.press("g", "enter")
    assert driver.session.node is driver.session.played.end and driver.control("rematch")


def test_continue_shows_the_game_though_the_app_was_stopped_in_a_variation(driver, start_app):
    driver.open("tictactoe").play(5, 1)
    driver.press("l", "left", "9")
    driver = start_app()
    driver.press("2")
    assert driver.session.history.moves == [5, 1] and driver.session.at_end


def test_a_comment_comes_into_view_with_its_move(driver, monkeypatch):
    session = driver.open("2048")
    for _ in range(20):
        session.play(session.game.moves(session.state)[0])
    driver.press("l", "c")
    driver.type("Too hasty")
    driver.click("submit")
    assert "Too hasty" in words_drawn(driver, monkeypatch)


def test_one_escape_does_not_lose_a_comment(driver, lost):
    driver.press("k", "c", "escape")
    assert not driver.app.notices.toast
    driver.press("c")
    driver.type("A long thought")
    driver.press("escape")
    assert not lost.cursor.move.comment
    driver.click("go_back")
    driver.click("submit")
    assert lost.cursor.move.comment == "A long thought" and not driver.app.notices.toast


def test_the_game_keeps_its_marks_under_a_promoted_line(driver, lost, monkeypatch):
    driver.press("k", "1", "p")
    assert lost.session.main_line.moves == [5, 1]
    assert "1… 2??" in words_drawn(driver, monkeypatch)


def test_the_wheel_over_the_board_steps_through_a_review_and_a_finished_game_only(driver, lost):
    def plies_after(*turns):
        for up in turns:
            driver.wheel(driver.scene.board.rect.center, up)
        return driver.session.cursor

    assert [plies_after(3), plies_after(-0.5), plies_after(-0.5)] == [4, 4, 5]
    driver.press("escape")
    assert plies_after(1) == 6
    driver.open("tictactoe", "start moves 5 1")
    assert plies_after(1) == 2


@pytest.mark.parametrize(("better", "sides"), [("c3-b3", [1, 1]), ("c3-c2", [-1, 1]), ("a1-a2", [1, 1])])
def test_a_label_is_clear_of_its_bead_and_of_the_other_arrow(driver, monkeypatch, better, sides):
    session = driver.open("beads", "b..../...../..w../...../w.... w")
    moves = [session.game.parse_move(session.state, word) for word in ("c3-c4", better)]
    board, places = driver.scene.board, []
    picture = Picture(session.state, arrows=[Arrow(move, "Label") for move in moves])
    monkeypatch.setattr(driver.scene, "picture", lambda: picture)
    monkeypatch.setattr(board, "draw_label", lambda ui, place, *rest: places.append(place))
    driver.frame()
    drops = [
        (place - board.point(move[0])).y / board.pitch for place, move in zip(places, moves, strict=True)
    ]
    assert all(drop * side > 0.4 for drop, side in zip(drops, sides, strict=True))


def test_a_game_for_one_opens_on_its_outlook_and_speaks_of_no_sides(driver, monkeypatch):
    driver.open("2048", "16,32,64,128/128,64,32,16/16,32,64,128/8,16,8,0")
    driver.press("l")
    driver.until(lambda: driver.scene.card()[1] == "The board is about to jam.")
    assert "side" not in " ".join(words_drawn(driver, monkeypatch))
