"""Explains 2048 moves by the corner, trapped tiles, room and the risk of jamming.

Each claim is worked out from the board itself, and a fault is named only if the better slide is free of it.
The review shows the board before the slide, so a sentence says what the slide leaves, and not what is there.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from fractions import Fraction
from typing import Any

from boardgames.coach.explanation import Explainer, Line, Reason
from boardgames.coach.survey import Survey
from boardgames.coach.wording import sentences
from boardgames.engines.base import Rating
from boardgames.engines.game2048.learned.forecast import Forecast
from boardgames.engines.game2048.wording import percent
from boardgames.games.game2048 import Game2048, Move2048, Placement, State2048
from boardgames.games.tiles import CELL_NAMES, DIRECTIONS, slide, tile
from boardgames.language import N_, _, ngettext

Line2048 = Line[State2048, Move2048]

_CORNERS = (0, 3, 12, 15)
_NEIGHBOURS = [
    [other for other in range(16) if abs(cell % 4 - other % 4) + abs(cell // 4 - other // 4) == 1]
    for cell in range(16)
]
_MIDDLE = (5, 6, 9, 10)
_TRIPLES = [(cell - 1, cell, cell + 1) for cell in range(16) if cell % 4 in (1, 2)]
_TRIPLES += [(cell - 4, cell, cell + 4) for cell in range(4, 12)]
_BIG = 5  # from 32 up, it matters where a tile is
_TRAP = 2  # a tile is trapped among tiles that are at least four times as large
_NOTABLE_RISK = 0.02
_SLIDES = {
    "up": N_("The tiles slide up."),
    "down": N_("The tiles slide down."),
    "left": N_("The tiles slide left."),
    "right": N_("The tiles slide right."),
}
_SLIDE_NAMES = {
    # Translators: a move's name, which is the subject of a headline such as "{move} is best".
    "up": N_("Sliding up"),
    "down": N_("Sliding down"),
    "left": N_("Sliding left"),
    "right": N_("Sliding right"),
}


def _cornered(cells: bytes) -> int | None:
    """The corner that holds a largest tile."""
    return next((corner for corner in _CORNERS if cells[corner] == max(cells)), None)


def _trapped(cells: bytes) -> list[int]:
    return [c for c in range(16) if cells[c] and all(cells[n] >= cells[c] + _TRAP for n in _NEIGHBOURS[c])]


def _slides(cells: bytes) -> dict[str, bytes]:
    return {direction: after for direction in DIRECTIONS if (after := slide(cells, direction)[0]) != cells}


def _with_tile(cells: bytes, new: Placement) -> bytes:
    return cells[: new.cell] + bytes((new.exponent,)) + cells[new.cell + 1 :]


def _new_tiles(cells: bytes) -> Iterator[tuple[Placement, Fraction]]:
    return (
        (new, odds) for new, odds in Game2048().chances(State2048(cells, due=1)) if isinstance(new, Placement)
    )


def _jamming(cells: bytes) -> dict[Placement, Fraction]:
    """The new tiles after which no slide is left, with their odds."""
    return {new: odds for new, odds in _new_tiles(cells) if not _slides(_with_tile(cells, new))}


def _dislodging(cells: bytes) -> dict[Placement, Fraction]:
    """The new tiles after which every slide takes the largest tile out of its corner."""
    onward = ((new, odds, _slides(_with_tile(cells, new))) for new, odds in _new_tiles(cells))
    return {new: odds for new, odds, after in onward if after and {*map(_cornered, after.values())} == {None}}


def _largest_merge(before: bytes, after: bytes) -> int:
    """The exponent of the largest tile that a slide made, or 0."""
    return max(Counter(filter(None, after)) - Counter(before), default=0)


def _side_by_side(cells: bytes, exponent: int) -> bool:
    return any(cells[c] == cells[n] == exponent for c in range(16) for n in _NEIGHBOURS[c])


def _wedge(cells: bytes) -> tuple[int, tuple[int, int, int]]:
    """The three cells in a row where a tile parts the largest two, after the exponent of the lesser, or 0."""
    flanks = ((min(cells[a], cells[c]), (a, b, c)) for a, b, c in _TRIPLES)
    return max(((low, row) for low, row in flanks if 0 < cells[row[1]] < low), default=(0, _TRIPLES[0]))


def _runner_up(cells: bytes) -> int:
    return sorted(cells)[-2]


def _top_two_touch(cells: bytes) -> bool:
    pairs = ((cells[c], cells[n]) for c in range(16) for n in _NEIGHBOURS[c])
    return (max(cells), _runner_up(cells)) in pairs


def _ready_merges(cells: bytes) -> int:
    """The most that one slide would make, if no new tile came in the way."""
    return max((after.count(0) - cells.count(0) for after in _slides(cells).values()), default=0)


def _face(exponent: int) -> str:
    """As text, so that it keeps the digits that the tile itself shows."""
    return str(tile(exponent))


def _spots(*cells: int) -> tuple[str, ...]:
    return tuple(CELL_NAMES[cell] for cell in cells)


def _room(cells: bytes) -> str:
    room = ngettext("One cell is left empty.", "{count} cells are left empty.", cells.count(0))
    ready = _ready_merges(cells)
    return sentences(
        room, ngettext("A pair is lined up.", "{count} pairs are lined up.", ready) if ready else ""
    )


class Explainer2048(Explainer[State2048, Move2048]):
    game: Game2048
    plies = 4

    def rebuild_rating(self, *values: Any) -> Rating:
        return Forecast(*values) if len(values) > len(fields(Rating)) else Rating(*values)

    def name(self, state: State2048, move: Move2048) -> str:
        if isinstance(move, str):
            return _(_SLIDE_NAMES[move])
        # Translators: a move's name, as in "A 2 on b3". {tile} is always the number on a tile.
        return _("A {tile} on {cell}", tile=_face(move.exponent), cell=CELL_NAMES[move.cell])

    def caption(self, state: State2048, move: Move2048) -> str:
        if isinstance(move, str):
            return _(_SLIDES[move])
        if self.game.duel:
            return _("{side} places a {tile}.", side=self.mover(state), tile=_face(move.exponent))
        return _("Suppose that a {tile} appears.", tile=_face(move.exponent))

    def trim(self, line: Line2048) -> Line2048:
        """A duel's line stops short of the next round's empty board."""
        return line.cut(max(sum(state.target == line.states[0].target for state in line.states[1:]), 1))

    def gist(self, line: Line2048) -> str:
        return super().gist(line) or self.merit(line).words

    def merit(self, line: Line2048) -> Reason:
        before, move = line.states[0].cells, line.moves[0]
        if isinstance(move, Placement):
            return Reason(self._slides_left(_with_tile(before, move)), _spots(move.cell))
        after = line.states[1].cells
        corner, made = _cornered(after), _largest_merge(before, after)
        if corner is not None and max(after) >= _BIG and _cornered(before) is None:
            return Reason(_("It brings the {tile} into a corner.", tile=_face(max(after))), _spots(corner))
        if made >= _BIG:
            return Reason(sentences(_("It makes a tile of {tile}.", tile=_face(made)), _room(after)))
        if corner is not None and max(after) >= _BIG:
            return Reason(
                sentences(_("The {tile} is in a corner.", tile=_face(max(after))), _room(after)),
                _spots(corner),
            )
        return Reason(_room(after))

    def fault(self, line: Line2048, better: Line2048, survey: Survey[Move2048]) -> tuple[Reason, Line2048]:
        state, move, best = line.states[0], line.moves[0], better.moves[0]
        if isinstance(move, Placement) and isinstance(best, Placement):
            return self._poor_placement(state.cells, move, best), line
        boards = line.states[1].cells, better.states[1].cells
        for reason, sequel in self._faults(state.cells, *boards):
            return reason, self.line_of(state, [move, *sequel]) if sequel else line
        rating, least = survey.rating(move), survey.best_rating.risk or 0
        if isinstance(rating, Forecast) and rating.risk and rating.risk >= least + _NOTABLE_RISK:
            words = ngettext(
                "The risk of jamming within {count} move rises from {least} to {risk}.",
                "The risk of jamming within {count} moves rises from {least} to {risk}.",
                rating.slides,
                least=percent(least),
                risk=percent(rating.risk),
            )
            return Reason(words), line
        unexplained = Reason(
            _("Nothing goes wrong at once, but the AI finds the new board harder to play on.")
        )
        return next(self._blemishes(*boards), unexplained), line

    def _faults(self, before: bytes, after: bytes, better: bytes) -> Iterator[tuple[Reason, list[Move2048]]]:
        """The gravest first, each with any moves that show it."""
        jamming, big = _jamming(after), max(after)
        if (risk := sum(jamming.values())) > sum(_jamming(better).values()):
            if risk == 1:
                words = _("Any new tile after it jams the board.")
            elif self.game.duel:
                words = _("The next tile can jam the board.")
            else:
                words = _("The next tile jams the board {chance} of the time.", chance=percent(float(risk)))
            yield Reason(words, _spots(after.index(0))), [next(iter(jamming))]
        if big >= _BIG and _cornered(better) is not None:
            if _cornered(after) is None and _cornered(before) is not None and big == max(before):
                yield (
                    Reason(_("The {tile} leaves its corner.", tile=_face(big)), _spots(after.index(big))),
                    [],
                )
            elif _cornered(after) is None:
                words = _("It leaves the {tile} out of a corner, unlike the better slide.", tile=_face(big))
                yield Reason(words, _spots(after.index(big))), []
            elif (forcing := _dislodging(after)) and not _dislodging(better):
                new = next(iter(forcing))
                words = _(
                    "After it, one badly placed tile forces the {tile} out of its corner.", tile=_face(big)
                )
                yield Reason(words, _spots(new.cell)), [new, next(iter(_slides(_with_tile(after, new))))]
        if len(trapped := _trapped(after)) > len(_trapped(better)):
            words = _(
                "It leaves a small tile, the {tile}, trapped among much larger ones.",
                tile=_face(after[trapped[0]]),
            )
            yield Reason(words, _spots(trapped[0])), []
        if (made := _largest_merge(before, better)) > max(_largest_merge(before, after), _BIG - 2):
            pair = [cell for cell in range(16) if after[cell] == made - 1]
            if len(pair) > 1:
                yield Reason(_("It leaves two {tile}s unmerged.", tile=_face(made - 1)), _spots(*pair)), []
        for exponent in range(big, _BIG - 2, -1):
            pair = [cell for cell in range(16) if after[cell] == exponent]
            if len(pair) == 2 and _side_by_side(better, exponent) and not _side_by_side(after, exponent):
                words = _(
                    "It leaves the two {tile}s apart. The better slide has them side by side.",
                    tile=_face(exponent),
                )
                yield Reason(words, _spots(*pair)), []

    @staticmethod
    def _blemishes(after: bytes, better: bytes) -> Iterator[Reason]:
        """Lesser faults, which are named only if the risk of jamming has nothing to say."""
        big, second = max(after), _runner_up(after)
        (flank, cells), largest = _wedge(after), [cell for cell in range(16) if after[cell] == big]
        if big >= _BIG and set(largest) <= set(_MIDDLE) and better.index(max(better)) not in _MIDDLE:
            words = _(
                "It leaves the {tile} in the middle. The largest tile belongs on an edge.", tile=_face(big)
            )
            yield Reason(words, _spots(*largest))
        if flank > max(_wedge(better)[0], _BIG - 3):
            first, small, last = (_face(after[cell]) for cell in cells)
            words = _(
                "It leaves the {small} wedged between the {first} and the {last}.",
                small=small,
                first=first,
                last=last,
            )
            yield Reason(words, _spots(cells[1]))
        if big > second >= _BIG - 1 and _top_two_touch(better) and not _top_two_touch(after):
            words = _(
                "It leaves the {tile} cut off from the {other}. Large tiles belong together.",
                tile=_face(big),
                other=_face(second),
            )
            yield Reason(words, _spots(*(cell for cell in range(16) if after[cell] >= second)))
        if after.count(0) < better.count(0):
            yield Reason(
                _(
                    "It leaves less room: {empty} of the cells empty, against {possible}.",
                    empty=after.count(0),
                    possible=better.count(0),
                )
            )
        if (ready := _ready_merges(after)) < (possible := _ready_merges(better)):
            words = _(
                "It lines up fewer pairs for the next slide: {ready}, against {possible}.",
                ready=ready,
                possible=possible,
            )
            yield Reason(
                words if ready else _("It lines up no pair for the next slide, and the better one does.")
            )

    def _poor_placement(self, cells: bytes, move: Placement, best: Placement) -> Reason:
        def easiest_gain(new: Placement) -> int:
            return max(slide(_with_tile(cells, new), direction)[1] for direction in DIRECTIONS)

        placed = _with_tile(cells, move)
        if not _slides(_with_tile(cells, best)):
            return Reason(_("It misses a tile that jams the board at once."), _spots(best.cell))
        if easiest_gain(move) > easiest_gain(best):
            return Reason(
                _("The new {tile} can be merged at once.", tile=_face(move.exponent)), _spots(move.cell)
            )
        return Reason(self._slides_left(placed), _spots(move.cell))

    @staticmethod
    def _slides_left(cells: bytes) -> str:
        return (
            _("It jams the board."),
            _("It leaves the other side only one slide."),
            _("It leaves the other side two slides."),
            _("It leaves the other side three slides."),
            _("It leaves the other side all four slides."),
        )[len(_slides(cells))]


EXPLAINER = Explainer2048
