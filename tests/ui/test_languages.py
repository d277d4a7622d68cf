"""The window in another language."""

import json

import pygame
import pytest

from boardgames.games.base import Turn
from boardgames.language import catalogues
from boardgames.session.seats import Seat
from boardgames.ui.kit import text
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import THEMES
from tests.pseudo import disguised, english_on_show
from tests.walk import lines_on_show, misfits, walk


def words(driver):
    return [line.words for line in lines_on_show(driver)]


def system_prefers(monkeypatch, *locales):
    found = [dict(zip(("language", "country"), each, strict=True)) for each in locales]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: found)


@pytest.mark.usefixtures("pseudo")
def test_the_first_start_follows_the_system_and_a_choice_outlasts_it(start_app, monkeypatch, home):
    system_prefers(monkeypatch, ("en", "IN"), ("bn", "IN"))
    assert "Board Games" in words(start_app())
    system_prefers(monkeypatch, ("xx", None), ("bn", "BD"))
    driver = start_app()
    assert {disguised("Board Games"), "English", "বাংলা"} <= set(words(driver))
    driver.click("language.en")
    assert "Board Games" in words(start_app())
    (home / "settings.json").write_text('{"format": 1, "language": "gone"}')
    driver = start_app()
    assert disguised("Board Games") in words(driver) and not driver.messages


@pytest.mark.usefixtures("pseudo")
def test_the_switch_works_at_once_in_the_scene_behind_it_and_gives_the_caveat(driver, home):
    caveat = "This translation was made by an AI model. No native speaker has checked it."
    driver.open("tictactoe", seats={Turn.MIN: Seat(2)}).play(1, 4, 2, 5, 3)
    driver.until(lambda: driver.scene.finish and driver.scene.finish.standing())
    driver.press("ctrl+,")
    assert caveat[:20] not in " ".join(words(driver))
    driver.click("language.bn")
    assert disguised(caveat) in " ".join(words(driver))
    driver.press("escape")
    assert disguised("You win") in words(driver)
    assert driver.scene.finish.standing().startswith(disguised("Your provisional rating is ১"))
    assert json.loads((home / "settings.json").read_text())["language"] == "bn"


@pytest.mark.usefixtures("pseudo")
def test_the_lab_stays_in_english(driver):
    driver.click("language.bn")
    driver.press("l")
    assert driver.control("back").tooltip.startswith("Back")
    driver.press("escape")
    assert disguised("Board Games") in words(driver)


@pytest.mark.usefixtures("pseudo")
def test_no_english_is_drawn_past_the_catalogue(driver):
    driver.click("language.bn")
    assert {found: stop for stop in walk(driver) for found in english_on_show(driver)} == {}


@pytest.mark.usefixtures("pseudo")
def test_the_clocks_are_in_the_languages_digits(driver):
    driver.click("language.bn")
    driver.open("beads")
    driver.press("n")
    driver.click("more")
    assert "৩+২" in words(driver)


def test_slides_are_shown_as_arrows_and_recorded_as_words(driver):
    session = driver.open("2048", "0,0,2,2/0,0,0,0/0,0,0,0/0,0,0,0 moves left 2@d1")
    assert "←" in words(driver) and "left" not in words(driver)
    assert session.history.words[0] == "left"


def test_a_game_for_one_is_named_before_it_is_deleted(driver):
    driver.open("2048", "0,0,2,2/0,0,0,0/0,0,0,0/0,0,0,0")
    driver.press("left", "escape", "g", "3", "delete")
    assert driver.app.dialogs[-1].words.startswith("2048 · ")


@pytest.mark.parametrize("code", catalogues.names())
def test_all_text_fits_the_smallest_window(driver, code):
    driver.resize(800, 600)
    driver.click(f"language.{code}")
    # There, each line has a one-line summary, which is cut short by design.
    stops = (stop for stop in walk(driver) if stop != "2048-analysis")
    assert not {found: stop for stop in stops for found in misfits(driver)}


def test_the_walks_checks_see_what_is_wrong(driver, monkeypatch):
    def draw(ui):
        ui.text("Far too long for its place", pygame.Rect(0, 0, 40, 20))
        ui.text("Runs over", pygame.Rect(0, 0, 200, 20))
        ui.text("Below", pygame.Rect(0, ui.rect.bottom, 200, 20))

    monkeypatch.setattr(driver.scene, "draw", draw)
    assert [found.partition(":")[0] for found in misfits(driver)] == [
        "shortened",
        "outside the window",
        "overlapping",
    ]
    assert "Runs over" in english_on_show(driver)


def test_a_label_shrinks_before_it_is_shortened():
    ui, label = Canvas(pygame.Surface((940, 700)), THEMES["dark"]), "Learn from your mistakes"
    assert ui.text(label, pygame.Rect(0, 0, ui.text_width(label, 13), 30)).size == (
        ui.text_width(label, 13),
        18,
    )


@pytest.mark.parametrize("letters", [["স্ত্রী", "ক্ষো", "র\u200d্যা", "কিং"], ["स्त्री", "क्षि", "ज़ो", "र्थ"]])
def test_no_letter_or_conjunct_is_cut(letters):
    word = "".join(letters * 2)
    starts = {"".join((letters * 2)[:count]) for count in range(9)}
    for room in range(1, text.width(word, 20)):
        assert text.shorten(word, 20, room).removesuffix("…") in starts
        lines = text.wrap(word, 20, room)
        assert all("".join(lines[:count]) in starts for count in range(len(lines))) and "".join(lines) == word


@pytest.mark.parametrize("word", ["স্ক্রূ", "ট্টূর্কিঁ", "ट्टूर्कीं", "ड्ढृ"])
def test_bold_is_heavier_and_no_vowel_sign_is_clipped(word):
    regular, bold = (text.render(word, 40, (0, 0, 0), bold) for bold in (False, True))
    assert pygame.mask.from_surface(bold).count() > 1.15 * pygame.mask.from_surface(regular).count()
    assert 0 < bold.get_bounding_rect().top < bold.get_bounding_rect().bottom < bold.height


@pytest.mark.parametrize("size", [12, 14, 16, 22])
@pytest.mark.parametrize("bold", [False, True])
def test_a_word_with_a_tall_mark_stays_on_the_baseline(size, bold):
    feet = {text.render(word, size, (0, 0, 0), bold).get_bounding_rect().bottom for word in ("क", "कै", "कैं")}
    assert len(feet) == 1
