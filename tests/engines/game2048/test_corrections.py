"""Master's corrections: how they are found on a board, learned, stored and used."""

import json
from random import Random

import pytest

from boardgames.cli import main
from boardgames.engines.base import Evaluation, Limits, Stop
from boardgames.engines.catalog import make_engine
from boardgames.engines.game2048.learned import engine as learned_engine
from boardgames.engines.game2048.learned import network, stages
from boardgames.engines.game2048.learned._board import pack
from boardgames.engines.game2048.learned._corrector import Corrector, round_off
from boardgames.engines.game2048.learned._patterns import Patterns
from boardgames.engines.game2048.learned._search import CERTAIN, UNIT, NetworkSearch
from boardgames.engines.game2048.learned.correcting import Correcting
from boardgames.engines.game2048.learned.forecast import Forecast
from boardgames.engines.game2048.learned.outlook import Fit, Outlook
from boardgames.engines.game2048.learned.training import Training
from boardgames.games.game2048 import Game2048
from boardgames.games.tiles import parse_board, tile

GAME = Game2048()
BITS = 12
CROWDED = "8192,4096,2048,2/1024,512,128,4/8,16,2,0/2,4,0,0"
ROOMY = "1024,512,128,32/16,32,64,8/4,8,2,0/2,0,0,0"


@pytest.fixture(scope="module")
def small():
    training = Training(network.Shape(cells=3))
    training.learn(0, 1, 1, Stop())
    return training.network(1)


def taught(small, *lessons, bits=BITS, hands_back=False):
    """Each lesson is a position, and how often its one move is played and learned from."""
    values, entries = bytearray(16 << bits), bytearray(2 << bits)
    corrector = Corrector(small, Patterns(small.slide_table, bits), values, UNIT, 1)
    for position, times in lessons or [(CROWDED, 5)]:
        cells = parse_board(position)
        for _ in range(times):
            assert corrector.run(pack(cells), sum(map(tile, cells)) + 1, 1, 0, hands_back)[1] == 1
    round_off(values, entries, bits, UNIT, 0)
    return network.Corrections(bits, entries, small.fingerprint)


def worths(small, corrections, position, depth=1):
    """Of the legal slides, in rising order."""
    search = NetworkSearch(small.slide_table, small.weights, small.shape, 32 * UNIT, 0, corrections)
    board = pack(parse_board(position) if isinstance(position, str) else position)
    legal = [slide for slide, after in enumerate(small.slide_table.slides(board)[0]) if after]
    return sorted(search.worth_and_risk(board, slide, depth, 10**9)[0] / CERTAIN for slide in legal)


@pytest.fixture
def folder(small, tmp_path, monkeypatch):
    small.write(tmp_path / "2048.weights")
    monkeypatch.setenv(network.OVERRIDE, str(tmp_path / "2048.weights"))
    return tmp_path


def test_a_board_is_corrected_alike_however_it_is_turned(small):
    cells = parse_board(CROWDED)
    upright = worths(small, taught(small), cells)
    assert upright != worths(small, None, cells)
    for _ in range(4):
        cells = bytes(cells[12 - 4 * (cell % 4) + cell // 4] for cell in range(16))
        mirrored = bytes(cells[cell ^ 3] for cell in range(16))
        assert worths(small, taught(small), cells) == worths(small, taught(small), mirrored) == upright


def test_the_corrections_see_the_first_missing_size_and_no_later_one(small):
    board = "{},{},{},2/{},128,64,4/8,16,2,0/2,4,0,0".format
    corrections = taught(small, (board(8192, 4096, 2048, 512), 5))

    def seen(*large):
        return worths(small, corrections, board(*large))

    assert seen(16384, 8192, 2048, 512) == seen(8192, 4096, 2048, 512)
    assert seen(8192, 4096, 2048, 512) != seen(4096, 2048, 1024, 512)


def test_a_board_is_taught_the_mean_over_its_new_tiles(small):
    position = "8192,4096,2048,4/1024,512,128,8/8,16,32,64/0,2,4,2"  # left and down are the only slides

    def gap(corrections):
        return abs(worths(small, corrections, position)[-1] - worths(small, corrections, position, 2)[-1])

    assert gap(taught(small, (position, 400))) < gap(None) / 5


def test_a_board_seldom_takes_the_corrections_of_another(small):
    """Every slot is full, and its tag is right for one pattern in 64."""
    full = network.Corrections(BITS, bytes([0, 16]) * (1 << BITS), 0)
    dice = Random(1)
    boards = [bytes([12, 11, 10, 9, *dice.choices(range(6), k=11), 0]) for _ in range(50)]
    same = [worths(small, full, board)[0] == worths(small, None, board)[0] for board in boards]
    assert 30 < sum(same) < 50


def test_the_end_of_a_leg_that_hands_back_is_judged_by_the_network_alone(small):
    position = "8192,4096,2048,4/1024,512,128,8/8,16,32,64/0,2,4,2"
    corrections = taught(small, (position, 400), hands_back=True)
    assert worths(small, corrections, position)[-1] in [
        pytest.approx(worth, abs=0.01) for worth in worths(small, None, position, 2)
    ]


@pytest.mark.parametrize(
    "position",
    [
        "512,1024,2048,4096/256,128,64,32/16,8,16,0/4,0,0,0",
        "1024,2048,4096,8192/512,512,16,4/2,8,4,0/4,0,0,0",
        "16384,8192,2048,1024/8,16,512,512/2,8,4,0/4,0,0,0",
    ],
)
def test_master_finishes_the_merges_that_end_the_crowding(position):
    engine, state, dice = make_engine(GAME), GAME.parse_position(position), Random(1)
    for _ in range(30):
        state = GAME.play(state, engine.analyse(state, Limits(depth=2)).move)
        state = GAME.play(state, GAME.deal(state, dice))
    large = [exponent for exponent in state.cells if exponent >= 9]
    assert len(set(large)) == len(large) < 4


def test_a_leg_at_a_rate_of_0_learns_nothing(small):
    values = bytearray(16 << BITS)
    board, moves = Corrector(small, Patterns(small.slide_table, BITS), values, UNIT, 1).run(
        0, 30, 0, 0, False
    )
    assert board and moves > 5
    assert not any(values)


@pytest.mark.parametrize(
    ("total", "is_crowded"), [(2048, False), (14_900, False), (15_000, True), (16_400, True), (16_500, False)]
)
def test_the_crowded_stages_last_until_the_large_tile_is_made(total, is_crowded):
    assert stages.is_crowded(stages.stage_of(total)) is is_crowded


def test_only_master_is_corrected_and_only_on_a_crowded_board(small, folder, monkeypatch):
    def healths():
        engine = make_engine(GAME)
        return [
            engine.analyse(GAME.parse_position(position), Limits(level, depth=2)).rating.health
            for position, level in ((CROWDED, 5), (CROWDED, 4), (ROOMY, 5))
        ]

    plain = healths()
    small.write(folder / "other.weights")
    taught(small).write(folder / "other.corrections")
    monkeypatch.setenv(network.OVERRIDE, str(folder / "other.weights"))
    assert [now == before for now, before in zip(healths(), plain, strict=True)] == [False, True, True]


def test_corrections_for_other_weights_are_named_and_play_goes_on(small, folder):
    taught(small)._replace(network=1).write(folder / "2048.corrections")
    engine = make_engine(GAME)
    assert engine.analyse(GAME.parse_position(CROWDED), Limits(depth=1)).evaluation is Evaluation.WRITTEN
    assert "2048.corrections: it was made for other weights" in engine.notices()[0]


def test_a_run_goes_on_from_its_checkpoint(small, folder, capsys):
    first = Correcting(small, BITS)
    first.seconds = 60
    first.save(folder / "corrections.checkpoint")
    words = ["train", "2048", "--corrections", "--folder", str(folder), "--minutes", "0.001", "--json"]
    assert main(words) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[0])["seconds"] > 60
    assert network.read_corrected(folder / "2048.weights").corrections.bits == BITS
    (folder / "corrections.checkpoint").write_bytes(b"junk")
    assert main(words) == 2
    assert "corrections.checkpoint can't be used" in capsys.readouterr().err


def test_compiled_code_refuses_a_table_of_the_wrong_size(small):
    with pytest.raises(ValueError, match="corrections"):
        worths(small, taught(small)._replace(bits=BITS + 1), CROWDED)
    with pytest.raises(ValueError, match="values"):
        Corrector(small, Patterns(small.slide_table, BITS), bytearray(16), UNIT, 1)
    with pytest.raises(ValueError, match="bits"):
        Patterns(small.slide_table, 64)


def test_the_chance_falls_with_the_worth_and_with_the_crowding_ahead_and_is_never_certain():
    outlook = Outlook(Fit())
    chances = [outlook.chance(9000, 16384, worth) for worth in (0, 0.2, 0.6, 1)]
    assert 0 < chances[0] < chances[1] < chances[2] < chances[3] < 1
    assert (
        outlook.chance(17_000, 32768, 0.9) < outlook.chance(9000, 16384, 0.9) < outlook.chance(4, 2048, 0.9)
    )
    assert outlook.further_score(250_000, 1) >= 0


@pytest.mark.skipif(not make_engine(GAME).compiled, reason="searches many nodes")
@pytest.mark.parametrize(
    ("position", "least", "most"),
    [
        ("512,64,16,4/2,8,4,2/0,0,2,0/0,0,0,0", 0, 0.25),
        ("16384,8192,4096,2048/4,128,256,1024/2,8,16,32/0,0,2,4", 0.35, 1.1),
    ],
)
def test_master_spends_its_limit_where_games_are_lost(position, least, most):
    engine, state, spent = make_engine(GAME), GAME.parse_position(position), 0
    for seed in range(8):  # a move that is plainly best is made at once, so several are played
        analysis = engine.analyse(state, Limits(nodes=50_000, seed=seed))
        state, spent = GAME.play(state, analysis.move), max(spent, analysis.nodes)
        state = GAME.play(state, GAME.moves(state)[0])
    assert least < spent / 50_000 < most


def test_the_outlook_is_ready_before_the_first_search_starts_its_clock(small, folder):
    taught(small).write(folder / "2048.corrections")
    engine, ready = learned_engine.LearnedEngine(GAME), []
    state, deepen = GAME.parse_position(CROWDED), engine.deepen
    engine.deepen = lambda *args: ready.append(learned_engine._outlook.cache_info().currsize) or deepen(*args)
    learned_engine._outlook.cache_clear()
    assert engine.can_search(state, Limits(), Stop())
    engine.analyse(state, Limits(depth=1))
    assert ready == [1]


@pytest.mark.parametrize(("risk", "words"), [(0.002, "reaching 32768 is 60%"), (0.12, "5 moves is 12%")])
def test_only_a_pressing_risk_takes_the_place_of_the_chance(risk, words):
    assert Forecast(1, risk=risk, health=0.6, slides=5, goal=32768, chance=0.6).words.endswith(words)
