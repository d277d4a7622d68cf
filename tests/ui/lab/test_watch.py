import errno
import json
import os
import threading

import pygame
import pytest

from boardgames.games.catalog import make_game
from boardgames.lab.lessons import LESSONS
from boardgames.lab.looks import Moment, Status
from boardgames.lab.sentences import step_row
from boardgames.ui.lab import workbench
from boardgames.ui.lab.scene import LabScene


def test_stepping_playing_and_scrubbing(lab):
    watch, start = lab.scene.watch, lab.pixels()
    lab.keys("right", "right", "left")
    assert watch.at == 1 and lab.pixels() != start
    lab.keys("home")
    assert lab.pixels() == start
    lab.press("space")
    lab.frame(2)
    lab.press("space")
    lab.frame(10)
    assert watch.at == 2
    slider = lab.control("step").rect
    lab.drag(slider.center, (slider.right + 50, slider.centery))
    assert watch.at == lab.bench.trace.last


def test_pan_zoom_fit_and_fold(lab):
    home = lab.node("root")
    lab.drag(home, (home[0] + 60, home[1] + 20))
    assert lab.node("root") == pytest.approx((home[0] + 60, home[1] + 20), abs=1)
    zoom = lab.tree.view.zoom
    lab.post(pygame.MOUSEWHEEL, x=0, y=1)
    assert lab.tree.view.zoom > zoom
    assert lab.node("root")[0] == pytest.approx(home[0] + 60, abs=2)
    lab.keys("f")
    assert lab.node("root") == home
    lab.use(lab.node("2"))
    assert len(lab.tree.picture.layout.x) == 10


def test_a_pan_draws_what_a_fresh_frame_would(lab):
    lab.keys("end", "+", "+")
    lab.keys("shift+left", "shift+down")
    area = lab.control("tree").rect
    lab.drag(area.center, (area.centerx - 170, area.centery + 45))
    panned = lab.app.window.surface.copy()
    lab.frame(1)
    same = pygame.mask.from_threshold(panned, (0, 0, 0), (90, 90, 90), lab.app.window.surface).count()
    assert panned.width * panned.height - same < 300


def test_a_drag_draws_only_the_tree_and_looks_the_same(lab, monkeypatch):
    lab.keys("end")
    x, y = lab.control("tree").rect.center
    lab.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    lab.post(pygame.MOUSEMOTION, pos=(x + 20, y))
    with monkeypatch.context() as patch:
        patch.setattr(lab.scene.watch, "draw", None)
        lab.post(pygame.MOUSEMOTION, pos=(x + 60, y + 10))
    copied = lab.pixels()
    lab.press("f9")  # any key makes the next frame a whole one
    assert lab.pixels() == copied
    lab.press("home")
    assert lab.pixels() != copied


def test_why_this_move_opens_with_the_root_and_its_moves_in_sight(driver):
    game = make_game("2048")
    state = game.parse_position("2,8,0,0/0,0,0,0/0,0,2,0/0,0,0,0")
    driver.app.push(lab := LabScene(driver.app, game=game, state=state, verdict="Fine."))
    driver.until(lambda: not lab.bench.busy)
    tree, root = lab.watch.tree, lab.bench.trace.root
    assert set(tree.picture.layout.x) == {root, *root.children}
    assert all(tree.paper.contains(tree.picture.bounds(tree.view, spot)) for spot in root.children)
    trace, first = tree.trace, root.children[0]
    assert step_row(trace, first.steps[-1])[4] == "return 3372/65"
    assert Moment(trace, trace.last)(first).value == "≈51.88"


def test_what_the_table_skips_is_greyed_but_not_cut(lab):
    lab.use("lessons", "lesson.10")
    trace = lab.bench.trace
    looks = [Moment(trace, trace.last)(spot) for spot in lab.tree.picture.layout.x]
    assert sum(look.status is Status.PRUNED for look in looks) == trace.size - trace.nodes == 2
    assert not any(look.is_cut for look in looks)


def test_a_large_tree_unfolds_along_the_search(lab):
    lab.use("input", "input.random", "depth")
    lab.press("ctrl+a")
    lab.type("6")
    lab.keys("enter", *["right"] * 6)
    assert (lab.bench.trace.size, len(lab.tree.picture.layout.x)) == (1093, 19)
    lab.keys("z")
    assert len(lab.tree.picture.layout.x) == 1093


def test_every_lesson_opens_and_ends(lab):
    lab.resize(800, 600)
    for number, lesson in enumerate(LESSONS, start=1):
        if lesson.title == "The whole game":
            continue  # slow, and the trace command's tests search it
        lab.use("lessons", f"lesson.{number}")
        lab.keys("right", "end")
        assert lab.tree.trace.problem.state is lab.bench.problem.state
        assert lab.bench.lesson is lesson


def test_deepening_goes_pass_by_pass(lab):
    lab.use("algorithm.deepening", "pass.1")
    assert lab.scene.watch.at == lab.bench.trace.passes[1] - 1
    lab.keys("p")
    assert lab.scene.watch.at == lab.bench.trace.last


def test_a_malformed_tree_is_pointed_at_and_kept_for_mending(lab):
    lab.enter("[[1, 2],\n [3, x]]")
    dialog = lab.scene.input
    assert dialog.complaint.startswith("Line 2, column 6: 'x' is not a node")
    assert dialog.texts["tree"].selected_text == "x"
    lab.keys("escape", "i")
    lab.type("4")
    lab.keys("ctrl+enter")
    assert lab.text == "[[1, 2], [3, 4]]" and not lab.app.dialogs


def test_a_misfit_and_a_search_too_large_offer_a_way_on(lab):
    lab.enter("[5, chance(10, 0, 6)]")
    lab.use("algorithm.alphabeta")
    assert "chance node" in str(lab.bench.error)
    lab.use("use_expectimax")
    assert lab.bench.trace.move == "2"
    lab.enter("start", "tictactoe")
    assert lab.control("use_depth") and lab.control("compare")


def test_a_switch_says_what_it_saves(lab):
    lab.keys("o")
    lab.until(lambda: lab.bench.savings)
    assert lab.bench.savings == "Ordering saves 2 of 11 nodes (18%)."


def test_tracing_is_off_the_window_thread_and_a_late_answer_is_dropped(lab, monkeypatch):
    threads, gate, record = [], threading.Event(), workbench.record

    def slow_record(problem, cancelled):
        threads.append(threading.current_thread())
        gate.wait(10)
        return record(problem)

    monkeypatch.setattr(workbench, "record", slow_record)
    lab.click("algorithm.minimax")
    lab.until(lambda: threads)
    lab.click("algorithm.star1")
    gate.set()
    lab.settle()
    assert lab.tree.trace.problem.algorithm == "star1"
    assert threading.main_thread() not in threads


@pytest.mark.parametrize(
    ("name", "line"), [("beads", "start moves d3-c3"), ("2048", "start moves 2@a1 2@c3")]
)
def test_why_this_move_is_a_shallow_search_beside_the_verdict(driver, name, line):
    session = driver.open(name, line)
    driver.app.push(
        lab := LabScene(driver.app, game=session.game, state=session.history.states[-1], verdict="Fine.")
    )
    driver.until(lambda: not lab.bench.busy)
    textbook, engine = lab.watch.verdict_lines(lab.bench.trace)
    assert textbook.startswith("A shallow textbook search to depth") and engine == "Fine."
    assert lab.watch.at == lab.bench.trace.last
    depth = lab.bench.trace.problem.depth
    driver.click("shallower")
    driver.until(lambda: not lab.bench.busy)
    assert lab.bench.trace.problem.depth == depth - 1
    driver.press("escape")
    assert driver.session is session


def test_the_lab_asks_the_engine_when_it_is_given_no_verdict(driver):
    game = make_game("tictactoe")
    driver.app.push(lab := LabScene(driver.app, game=game, state=game.parse_position("XOX/.X./O.. x")))
    driver.until(lambda: lab.bench.verdict)
    assert lab.bench.trace.move == "4" and lab.bench.verdict.startswith("The engine plays 9.")


def test_compare_leads_back_to_watching(lab):
    lab.use("tab.compare")
    assert {row.leaves for row in lab.bench.comparison.rows if row.title in ("Minimax", "Alpha-beta")} == {
        9,
        7,
    }
    lab.use("watch.alphabeta+ordering")
    assert lab.bench.mode == "watch" and lab.tree.trace.problem.ordering


def test_a_dropped_file_opens_and_the_search_exports(lab, tmp_path):
    (tmp_path / "homework.txt").write_text("max(বাঁয়ে: 1, B: 0)", encoding="utf-16")
    lab.post(pygame.DROPFILE, file=str(tmp_path / "homework.txt"))
    lab.settle()
    for form in ("json", "png", "svg"):
        lab.use("export", f"format.{form}", "save")
        lab.type(str(tmp_path / f"out.{form}"))
        lab.keys("enter")
        assert not lab.app.dialogs
    assert json.loads((tmp_path / "out.json").read_text())["move"] == "বাঁয়ে"
    assert pygame.image.load(tmp_path / "out.png").width > 100
    assert "বাঁয়ে" in (tmp_path / "out.svg").read_text(encoding="utf-8")


def test_an_export_to_a_full_disk_leaves_the_older_file(lab, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (older := tmp_path / "out.json").write_text("last year's")
    lab.use("export", "format.json", "save")
    lab.type(str(older))
    lab.keys("enter")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        lab.use("yes")
    assert older.read_text() == "last year's"
    lab.use("submit", "yes")
    assert json.loads(older.read_text())["value"] == 3
