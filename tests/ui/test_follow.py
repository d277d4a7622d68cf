"""Following a game of 2048 that is being played elsewhere."""

import pygame
import pytest

from boardgames.games.tiles import CELL_NAMES, parse_board
from boardgames.session.pasted import sessions_from_text
from boardgames.session.record import write_record
from boardgames.session.results import best_score, own_runs
from boardgames.ui.kit import clipboard

ONE_FROM_JAMMED = "8,16,32,64/64,128,256,512/8,16,32,64/0,4,64,128"


@pytest.fixture
def follow(driver):
    driver.resize(640, 480)
    driver.click("2048.play")
    driver.click("follow")
    return driver


def enter(driver, *tiles):
    for tile in tiles:
        button = pygame.BUTTON_RIGHT if tile[0] == "4" else pygame.BUTTON_LEFT
        driver.click(driver.scene.board.centre(CELL_NAMES.index(tile[2:])), button)


def paste(driver, monkeypatch, text):
    monkeypatch.setattr(clipboard, "paste", lambda: text)
    driver.press("ctrl+v")
    driver.settle()


def words(driver):
    return " ".join(driver.session.played.words)


def test_no_tile_is_dealt_and_every_slide_has_a_hint(follow):
    assert (words(follow), follow.app.saves.list()) == ("", [])
    enter(follow, "2@a4", "2@a4", "4@b4")
    for tile in ("2@c2", "4@b2"):
        follow.until(
            lambda: follow.scene.board.picture.arrows and not follow.scene.board.picture.arrows[0].made
        )
        hint = follow.scene.board.picture.arrows[0].move
        assert follow.scene.status()[0] == f"Slide {hint}"
        follow.press("space", "space", "space", "g")
        assert follow.session.played.words[-1] == hint
        enter(follow, tile)
        assert follow.session.played.words[-2:] == [hint, tile]
    assert follow.session.played.words[:2] == ["2@a4", "4@b4"]


def test_the_keyboard_alone_enters_tiles_and_takes_them_back(follow):
    follow.post(pygame.WINDOWLEAVE)
    follow.press("2", "2", "w", "4", "right", "down", "down", "enter")
    assert words(follow) == "2@a2 4@a4 right 2@a2"
    follow.press("u", "right", "4")
    assert words(follow) == "2@a2 4@a4 right 4@b2"
    follow.press("u", "u", "up")
    assert words(follow) == "2@a2 4@a4 up"


def test_it_is_continued_exported_and_reviewed_while_a_tile_is_due(follow, start_app):
    enter(follow, "2@a4", "2@b4")
    follow.press("left")
    driver = start_app()
    driver.click("2048.play")
    (copy,) = sessions_from_text(write_record(driver.session.to_record()))
    assert (copy.followed, copy.played.words) == (True, ["2@a4", "2@b4", "left"])
    for key in ("v", "l", "y"):
        driver.press(key)
        driver.press("end")
        driver.until(lambda: key == "y" or driver.scene.analyst.review.done)  # noqa: B023
        driver.press("escape")
    enter(driver, "4@d1")
    assert words(driver) == "2@a4 2@b4 left 4@d1"
    assert best_score(driver.app.saves.list(), with_help=True) == 0


def test_a_wrong_tile_that_ends_the_game_leaves_nothing_behind(follow, monkeypatch):
    paste(follow, monkeypatch, ONE_FROM_JAMMED)
    follow.press("left", "2")
    assert follow.session.result
    assert own_runs(follow.app.saves.list()) == []
    follow.press("u", "u", "down")
    assert [(saved.followed, saved.result) for saved in follow.app.saves.list()] == [(True, None)]


def test_correcting_the_board_keeps_the_game_if_it_can(follow):
    enter(follow, "2@a4", "2@b4")
    follow.press("left")
    for added in ("d1", "c1"):
        follow.click("correct")
        enter(follow, f"2@{added}")
        follow.click("play")
        assert words(follow) == ("2@a4 2@b4 left 2@d1" if added == "d1" else "")
    assert follow.session.followed
    assert follow.session.state.cells == parse_board("4,0,0,0/0,0,0,0/0,0,0,0/0,0,2,2")


def test_the_ai_can_make_the_slides_but_never_the_tiles(follow):
    enter(follow, "2@a4", "2@b4")
    follow.press("p")
    follow.until(lambda: len(follow.session.played) == 3)
    assert follow.scene.status()[0] == f"Slide {follow.session.played.words[-1]}, then enter the tile"
    enter(follow, "4@c2")
    follow.until(lambda: len(follow.session.played) == 5)
    assert follow.session.played.words[3] == "4@c2"
    assert follow.scene.computer.task is None


def test_hint_and_why_are_greyed_out_while_they_have_nothing_to_add(follow):
    follow.press("y")
    assert follow.session.followed and not follow.control("why").on_click
    enter(follow, "2@a4", "4@b4")
    follow.until(lambda: follow.control("take_hint").on_click)
    assert follow.control("why").on_click and not follow.control("hint").on_click
