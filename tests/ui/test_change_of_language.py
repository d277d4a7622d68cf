"""Words that were worked out in one language give way at once to the next."""

import re

import pytest

from tests.pseudo import disguised

pytestmark = pytest.mark.usefixtures("pseudo")


def untranslated(text):
    return re.findall("[A-Za-z]{2,}", text)


def test_why_and_the_review_explain_again(driver):
    driver.open("tictactoe", "start moves 5 2 1 9 7 3 4")
    driver.press("v")
    review = driver.scene
    driver.until(lambda: review.analyst.review.done)
    driver.press("k")
    driver.until(lambda: "fork" in review.reason)
    driver.click("why")
    why = driver.scene
    driver.until(lambda: why.story)
    driver.app.change_settings(language="bn")
    driver.frame()
    driver.until(lambda: why.story)
    assert not untranslated(" ".join((why.story.reason.words, why.story.outlook, *why.story.captions)))
    driver.press("escape")
    driver.until(lambda: disguised("fork") in review.reason)
    assert not untranslated(" ".join(review.card()))


def test_practice_words_its_cards_again(driver):
    driver.click("practice")
    driver.app.change_settings(language="bn")
    driver.frame()
    assert [shortcut.label for shortcut in driver.scene.shortcuts()] == [
        disguised("Course"),
        disguised("Daily puzzle"),
        disguised("Rated puzzles"),
    ]
