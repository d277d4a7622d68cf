"""Words that were worked out in one language give way at once to the next."""

from tests.pseudo_language import speak_pseudo, untranslated


def test_why_and_the_review_explain_again(driver, monkeypatch):
    driver.open("tictactoe", "start moves 5 2 1 9 7 3 4")
    driver.press("v")
    review = driver.scene
    driver.until(lambda: review.analyst.review.done)
    driver.press("k")
    driver.until(lambda: "fork" in review.reason)
    driver.click("why")
    why = driver.scene
    driver.until(lambda: why.story)
    speak_pseudo(monkeypatch)
    driver.frame()
    driver.until(lambda: why.story)
    assert not untranslated(" ".join((why.story.point.words, why.story.outlook, *why.story.captions)))
    driver.press("escape")
    driver.until(lambda: "fork" in review.reason)
    assert not untranslated(" ".join(review.card()))


def test_practice_words_its_cards_again(driver, monkeypatch):
    driver.click("practice")
    speak_pseudo(monkeypatch)
    driver.frame()
    assert [shortcut.label for shortcut in driver.scene.shortcuts()] == [
        "«Course»",
        "«Daily puzzle»",
        "«Rated puzzles»",
    ]
