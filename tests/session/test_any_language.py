"""What is stored does not depend on the player's language, and what is said about it does."""

import pytest

from boardgames.coach import kept
from boardgames.coach.review import judge
from boardgames.coach.survey import Survey
from boardgames.engines.base import Evaluation, Limits
from boardgames.engines.catalog import make_engine
from boardgames.games.base import Turn
from boardgames.games.catalog import GAMES
from boardgames.games.errors import InputError
from boardgames.language import set_language
from boardgames.session.ending import Cause, Ending
from boardgames.session.pasted import sessions_from_text
from boardgames.session.record import read_record, write_record
from boardgames.session.save_format import Snapshots, encode, merge_lines, restore
from boardgames.session.seats import Seat
from boardgames.storage import read_text
from tests.pseudo import disguised, untranslated

pytestmark = pytest.mark.usefixtures("pseudo")


def stored(session):
    """The save and the record of a game, with a review. A game that goes on is resigned."""
    if not session.result:
        session.ending = Ending(Turn.MAX, Cause.RESIGNATION)
    engine, line, entries = make_engine(session.game), session.played, []
    for ply in line.decisions[:2]:
        state = line.states[ply]
        survey = Survey.of(engine.analyse(state, Limits(depth=1, candidates=True, evaluation="written")))
        judgement = judge(engine, ply, state, line.moves[ply], survey)
        entries.append(kept.Entry(judgement, kept.pack_survey(session.game, state, survey)))
    session.keep_review(kept.to_json(entries, Evaluation.WRITTEN))
    session.ended_at = 1.0
    return encode(Snapshots(session).take(), 0, line.words), write_record(session.to_record())


@pytest.mark.parametrize(
    ("name", "rules", "line"),
    [
        ("beads", "compulsory", "start moves c2-c3 c4xc2"),
        ("beads", None, "...../...../..b../.w.../..... w moves b2xd4"),
        ("tictactoe", None, "start moves 1 4 2 5 3"),
        ("2048", "duel", "1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0 score 12000 moves left 2@d1"),
    ],
)
def test_a_game_is_stored_alike_and_opens_in_every_language(new_session, name, rules, line):
    save, record = stored(new_session(name, line, {Turn.MIN: Seat(3)}, rules))
    reason = restore(merge_lines(save.encode())[0]).result.reason
    set_language("bn")
    assert stored(new_session(name, line, {Turn.MIN: Seat(3)}, rules)) == (save, record)
    for opened in restore(merge_lines(save.encode())[0]), *sessions_from_text(record):
        assert write_record(opened.to_record()) == record
        assert opened.result.reason != reason and not untranslated(opened.result.reason)


def test_a_record_names_the_sides_in_english():
    set_language("bn")
    assert read_record('[Game "beads"]\nWhite: c2-c3\nBlack: c4xc2').history.words == ["c2-c3", "c4xc2"]


@pytest.mark.parametrize(
    "text",
    [
        '[Game "chess"]',
        '[Game "beads"]\n[Rules "mine"]',
        '[Game "beads"]\n1. c2-c4',
        '[Game "beads"]\n1. c2-c3 {no end',
        '[Game "beads"]\n1. c2-c3 }',
        '[Game "beads"]\nBlack: c2-c3',
        '[Game "beads"]\n[Position "bbbbb/bbbbb/bbbww/wwwww/wwwww w"]',
        '[Game "tictactoe"]\n[Position "XOX/OQ./..O x"]',
        '[Game "tictactoe"]\n[Position "XOX/OX/..O x"]',
        '[Game "2048"]\n[Position "3,0,0,2/0,4,0,0/0,0,0,0/0,0,0,0"]',
        "neither one thing nor the other",
    ],
)
def test_a_bad_paste_is_explained_in_the_players_language(text):
    set_language("bn")
    with pytest.raises(InputError) as raised:
        sessions_from_text(text)
    typed = " ".join([text, *GAMES, *GAMES["beads"].rule_sets])
    assert not untranslated(f"{raised.value.cause} {raised.value}", typed)


def test_a_common_fault_of_the_system_is_translated(tmp_path):
    set_language("bn")
    with pytest.raises(InputError, match=disguised("no such file or directory")):
        read_text(tmp_path / "absent.game")
