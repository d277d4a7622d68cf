import threading
from dataclasses import replace

import pytest

from boardgames.engines.base import Limits, Proof, Rating, Stop
from boardgames.engines.beads.engine import BeadsEngine
from boardgames.engines.beads.search import weights
from boardgames.engines.beads.search.deepening import Budget
from boardgames.engines.match import play_match
from boardgames.engines.players import make_player
from boardgames.engines.playing import play_game
from boardgames.games.base import Turn
from boardgames.games.beads import Beads
from boardgames.games.notation import parse_line

CROWDED = ".b.../bbbb./.bwb./bbbb./.b... w"
MIDDLE = "bbbbb/b..wb/bb..w/w.www/wwwww w"
QUICK = Limits(nodes=20_000)


def position(engine, text):
    return parse_line(engine.game, text)[2]


def assert_playable(game, state, line):
    assert line
    for move in line:
        assert move in game.moves(state)
        state = game.play(state, move)


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_every_answer_is_legal_and_rates_every_move(engine, scatter, level):
    for white, black in (2, 2), (4, 3), (5, 6), (9, 8):
        state = scatter(white, black)
        analysis = engine.analyse(state, Limits(level, nodes=3000, candidates=True))
        assert analysis.line[0] == analysis.move
        assert_playable(engine.game, state, analysis.line)
        assert sorted(move for move, _ in analysis.candidates) == sorted(engine.game.moves(state))
        scores = [rating.score for _, rating in analysis.candidates]
        assert scores == sorted(scores, reverse=True)
        assert dict(analysis.candidates)[analysis.move].score == analysis.rating.score
        assert level < 5 or analysis.candidates[0][0] == analysis.move


@pytest.mark.parametrize("limits", [Limits(1), Limits(2), Limits(3), Limits(4), QUICK, Limits(depth=6)])
def test_a_search_by_work_repeats_whatever_came_before(traditional, limits):
    state = position(traditional, MIDDLE)
    fresh = BeadsEngine(traditional.game).analyse(state, limits)
    traditional.analyse(state, Limits(time_ms=10))
    traditional.analyse(position(traditional, "bbb../...../...../...../wwww. w"), QUICK)
    again = traditional.analyse(state, limits)
    assert replace(again, seconds=0) == replace(fresh, seconds=0)


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_candidates_do_not_change_a_weak_levels_move(traditional, level):
    state = position(traditional, MIDDLE)
    for seed in range(2):
        plain = traditional.analyse(state, Limits(level, seed=seed))
        assert traditional.analyse(state, Limits(level, seed=seed, candidates=True)).move == plain.move


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_seeds_vary_the_game(traditional, level):
    def opening(seed):
        state = traditional.game.start()
        for _ in range(10):
            limits = Limits(level, seed=seed, nodes=5000 if level == 5 else None)
            state = traditional.game.play(state, traditional.analyse(state, limits).move)
        return state.position

    assert len({opening(seed) for seed in range(5)}) > 2


def test_a_weak_level_rates_its_own_slip_honestly(traditional):
    state = position(traditional, "bbbbb/bbbbb/bbw.w/wwwww/wwwww b")  # b3xd3 wins the bead back
    truth = dict(traditional.analyse(state, Limits(nodes=50_000, candidates=True)).candidates)
    analyses = [traditional.analyse(state, Limits(1, seed=seed)) for seed in range(20)]
    assert len({analysis.move for analysis in analyses}) > 1
    assert all(abs(analysis.rating.score - truth[analysis.move].score) < 0.6 for analysis in analyses)


def test_opening_the_tables_does_not_use_up_a_short_search():
    engine = BeadsEngine(Beads())
    assert engine.analyse(position(engine, "bbbbb/...../...../...../wwwww w"), Limits(time_ms=0.01)).depth > 0


def test_it_reports_each_depth(traditional):
    reports = []
    final = traditional.analyse(traditional.game.start(), Limits(depth=7), report=reports.append)
    assert [report.depth for report in reports] == [1, 2, 3, 4, 5, 6, 7]
    assert reports[-1].move == final.move


@pytest.mark.parametrize("text", [MIDDLE, CROWDED, "bbb../...../...../...../wwww. w"])
@pytest.mark.parametrize("level", [1, 5])
def test_a_search_stopped_before_it_starts_gives_a_legal_move(text, level):
    engine, stop = BeadsEngine(Beads()), Stop()
    stop.set()
    state = position(engine, text)
    analysis = engine.analyse(state, Limits(level, candidates=True), stop)
    assert analysis.move in engine.game.moves(state)
    assert analysis.nodes < 10


def test_a_stop_ends_an_endless_search_and_its_helper():
    engine = BeadsEngine(Beads())
    stop, before, most = Stop(), threading.active_count(), []

    def report(analysis):
        most.append(threading.active_count())
        if analysis.depth == 8:
            stop.set()

    analysis = engine.analyse(engine.game.start(), Limits(time_ms=1e9, threads=2), stop, report)
    assert analysis.depth == 8
    assert max(most) == before + 1
    assert threading.active_count() == before


def test_the_position_with_8796_moves(traditional):
    state = position(traditional, CROWDED)
    analysis = traditional.analyse(state, Limits(depth=3, candidates=True))
    assert len(analysis.candidates) == 8796
    assert len(analysis.move) == 12


def test_a_finished_game_has_no_move(traditional):
    blocked = traditional.analyse(position(traditional, "..b../...../b.b../bb.../wbb.. w"), QUICK)
    assert (blocked.move, blocked.rating.outcome) == (None, Proof.LOSS)
    shuffled = "bbb../...../...../...../wwww. w moves " + "d1-e1 a5-a4 e1-d1 a4-a5 " * 2
    drawn = traditional.analyse(position(traditional, shuffled), QUICK)
    assert (drawn.move, drawn.rating.outcome) == (None, Proof.DRAW)


def test_it_takes_a_third_repetition_when_behind_and_shuns_it_when_ahead(traditional):
    shuffle = " moves e2-e3 a5-a4 e3-e2 a4-a5 e2-e3 a5-a4 e3-e2"
    behind = traditional.analyse(position(traditional, "b.bbb/...../...../wwwww/wwwww w" + shuffle), QUICK)
    assert behind.move == (15, 20)
    assert behind.rating == Rating(0.0)
    state = position(traditional, "bbbbb/.bbbb/...../....w/ww..w w" + shuffle)
    ahead = traditional.analyse(state, replace(QUICK, candidates=True))
    assert ahead.move != (15, 20)
    assert dict(ahead.candidates)[15, 20] == Rating(0.0, Proof.DRAW)


def test_it_sees_the_hundredth_quiet_ply_coming(traditional):
    state = position(traditional, "bb.bb/...../...../wwwww/wwwww w")
    late = state._replace(earlier=tuple((ply, 0, True) for ply in range(98)))
    assert traditional.analyse(state, QUICK).rating.score > 3
    assert abs(traditional.analyse(late, QUICK).rating.score) < 0.1


def test_a_win_on_the_hundredth_ply_stands(traditional):
    state = position(traditional, "..w../...../w.w../w.w../bww.. w")
    late = state._replace(earlier=tuple((ply, 0, True) for ply in range(99)))
    rating = traditional.analyse(late, QUICK).rating
    assert (rating.outcome, rating.plies) == (Proof.WIN, 1)


def test_a_result_is_called_proven_only_if_the_tables_agree(engine, scatter, tmp_path, monkeypatch):
    monkeypatch.setattr("boardgames.engines.beads.tables.files.asset", lambda *parts: tmp_path)
    states = [scatter(*beads) for beads in [(3, 1), (1, 3), (2, 2), (4, 1), (1, 4), (4, 2)] * 12]
    bare = BeadsEngine(engine.game)
    claims = [(state, bare.analyse(state, Limits(nodes=5000)).rating.outcome) for state in states]
    monkeypatch.undo()
    proven = [(state, outcome) for state, outcome in claims if outcome]
    assert len(proven) > 4
    assert all(engine.analyse(state, QUICK).rating.outcome is outcome for state, outcome in proven)


@pytest.mark.parametrize("level", "12345")
def test_every_level_finishes_a_game_when_far_ahead(traditional, level):
    game = traditional.game
    attacker = make_player(game, "5:nodes=20000" if level == "5" else level)
    seats = {Turn.MAX: attacker, Turn.MIN: make_player(game, "5:nodes=5000")}
    end = play_game(game, seats, position(traditional, "bb.bb/...../...../w.w.w/wwwww w"), level).end
    assert game.outcome(end).winner is Turn.MAX


@pytest.mark.parametrize(("better", "worse"), [("1", "random"), ("greedy", "1"), ("2", "1"), ("3", "2")])
def test_the_order_of_the_weak_players(traditional, monkeypatch, better, worse):
    monkeypatch.setattr("boardgames.engines.beads.engine.HONEST_LOOK", Budget(nodes=1))  # no rating is read
    game = traditional.game
    *_, match = play_match(
        game, make_player(game, better), make_player(game, worse), start=game.start(), games=24
    )
    assert match.score > 0.5


def test_ratings_in_words(traditional):
    start, ahead = traditional.game.start(), position(traditional, "bbbbb/bbbbb/b..ww/wwwww/wwwww b")
    for state, rating, label, words in [
        (start, Rating(0.001), "0.00", "The game is level"),
        (ahead, Rating(-1.1), "-1.10", "White is a bead ahead"),
        (start, Rating(-1.1), "-1.10", "Black is better"),
        (start, Rating(159.95, Proof.WIN, 5), "Win in 3", "White wins in 3 moves"),
        (start, Rating(-159.96, Proof.LOSS, 4), "Loss in 2", "Black wins in 2 moves"),
        (start, Rating(149.9, Proof.WIN), "Win", "A proven win for White"),
        (start, Rating(0.0, Proof.DRAW), "Draw", "A proven draw"),
    ]:
        assert (traditional.label(state, rating), traditional.describe(state, rating)) == (label, words)


def test_words_count_the_beads_of_an_exchange_in_progress(traditional):
    moves = "d2-c3 d4xd2 c3-d4 d5xd3 e3-d4 c5xe3 b2-c3 b3-b2 c3-d4"
    before = position(traditional, f"bbbbb/bbbbb/bb.ww/wwwww/wwwww w moves {moves}")
    after = position(traditional, f"bbbbb/bbbbb/bb.ww/wwwww/wwwww w moves {moves} e5xc3")
    assert traditional.describe(before, Rating(3.86)) == "Black is 4 beads ahead"
    assert traditional.describe(after, Rating(-3.87)) == "Black is 4 beads ahead"


def test_draw_offers(traditional):
    def accepts(text, *, to_move=True):
        state = position(traditional, text)
        return traditional.accepts_draw(state, traditional.analyse(state, QUICK).rating, to_move=to_move)

    assert not accepts("bbbbb/bbbbb/bb.ww/wwwww/wwwww w")
    assert accepts("bb.../...../...../...../...ww w")
    assert accepts("bbbbb/bbbbb/...../...../wwwww w")
    assert not accepts("bbbbb/bbbbb/...../...../wwwww w", to_move=False)


@pytest.mark.parametrize("contents", [b"", b"12BEADSNET\x02 cut", None])
def test_a_damaged_network_is_named_and_done_without(tmp_path, monkeypatch, contents):
    path = tmp_path / "broken.net"
    if contents is not None:
        path.write_bytes(contents)
    monkeypatch.setattr(weights, "shipped", lambda rules: path)
    engine = BeadsEngine(Beads())
    assert engine.analyse(engine.game.start(), QUICK).move in engine.game.moves(engine.game.start())
    assert "broken.net" in engine.notices()[0]
    assert not engine.notices()


def test_it_offers_a_draw_only_in_a_dead_ending(traditional):
    def offers(text, quiet):
        state = position(traditional, text)._replace(earlier=tuple((ply, 0, True) for ply in range(quiet)))
        return traditional.offers_draw(state, traditional.analyse(state, QUICK).rating)

    assert offers("bb.../...../...../...../...ww w", 8)
    assert not offers("bb.../...../...../...../...ww w", 2)
    assert not offers("b..../...../..w../.w.w./..... w", 20)
    assert not offers("bbbbb/bbbbb/bb.ww/wwwww/wwwww w", 0)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_weak_level_never_steps_its_last_bead_into_a_capture(traditional, level):
    game = traditional.game
    state = position(traditional, "...../..b../...../..w../..... w")._replace(earlier=((0, 0, False),))
    for seed in range(20):
        after = game.play(state, traditional.analyse(state, Limits(level, nodes=50, seed=seed)).move)
        assert not any(game.gain(after, move) for move in game.moves(after))


def test_beginner_may_walk_into_a_capture_but_not_straight_after_losing_a_bead(traditional, monkeypatch):
    monkeypatch.setattr("boardgames.engines.beads.engine.HONEST_LOOK", Budget(nodes=1))
    game, bitten = traditional.game, position(traditional, "...../.bbb./...../w.w.w/..... w")

    def gifts(state):
        afters = (
            game.play(state, traditional.analyse(state, Limits(1, seed=seed)).move) for seed in range(40)
        )
        return sum(any(game.gain(after, move) for move in game.moves(after)) for after in afters)

    assert gifts(bitten._replace(earlier=((0, 0, False),))) > 3
    assert gifts(bitten) == 0
