"""Reads the games in a text, each by its tags and the best reading of its moves. Errors name their line."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from boardgames.games.base import AnyGame
from boardgames.games.catalog import GAMES, make_game
from boardgames.games.errors import AmbiguousError, IllegalError, InputError, MalformedError
from boardgames.games.text import MAX_FILE_BYTES, listed, plain, quoted, too_large, unify_line_ends
from boardgames.language import _
from boardgames.session.record import readings
from boardgames.session.record.layout import Layout, Section
from boardgames.session.record.model import TERMINATIONS, UNFINISHED, Record, ending_of, result_text
from boardgames.session.record.movetext import Movetext
from boardgames.session.record.readings import Meaning
from boardgames.session.record.tokens import (
    RESULT,
    SETUP_TAGS,
    Kind,
    Scanner,
    Token,
    Vocabulary,
    takes_any_word,
)
from boardgames.storage import read_text

_KNOWN_TAGS = {name.lower(): name for name in (*SETUP_TAGS, "White", "Black", "Termination")}
_FORMATS = ("1", "1.0", "2", "2.0")
_DRAUGHTS_RESULTS = {"2-0": "1-0", "0-2": "0-1", "1-1": "1/2-1/2", "0-0": UNFINISHED}


class NoGameError(MalformedError):
    """The text has no Game tag, and no moves that would tell the game."""


def load_record(path: Path) -> Record:
    return read_record(read_text(path))


def read_record(text: str, current: AnyGame | None = None) -> Record:
    (_line, record), *others = _read(text, current)
    if others:
        raise MalformedError(_("a second game starts here, where one game is needed"), others[0][0])
    return record


def read_records(text: str, current: AnyGame | None = None) -> list[Record]:
    """Moves with no Game tag are tried in the current game first."""
    return [record for _line, record in _read(text, current)]


def _read(text: str, current: AnyGame | None) -> list[tuple[int, Record]]:
    """Each game with its first line."""
    if len(text) > MAX_FILE_BYTES:
        raise too_large()
    if not text.strip():
        raise NoGameError(_("it is empty, where a record was expected"), 1)
    text, known = unify_line_ends(text), [kind() for kind in GAMES.values()]
    is_move = Vocabulary(game for game in known if not takes_any_word(game) or game.name in text.lower())
    scanner, games = Scanner(text, is_move), []
    for section in Layout(text, is_move).sections(scanner.scan()):
        reader = _GameReader(text, section)
        games.append((reader.first_line, record := reader.read(current)))
        current = record.history.game
    starts = [line for line, _record in games]
    first_notices: dict[int, str] = {}
    for line, notice in scanner.notices:
        first_notices.setdefault(max(bisect_right(starts, line) - 1, 0), notice)
    for index, notice in first_notices.items():
        games[index][1].notices.append(notice)
    return games


class _Reading(NamedTuple):
    meanings: tuple[Meaning, ...]
    moves: Movetext
    result: str


class _GameReader:
    def __init__(self, text: str, section: Section) -> None:
        self._text, self._section = text, section
        self.first_line = min(
            (part[0].line for part in (section.tags, section.above, section.body) if part), default=1
        )
        self._tags: dict[str, Token] = {}
        for tag in section.tags:
            self._add_tag(_KNOWN_TAGS.get(tag.name.lower(), tag.name), tag)

    def read(self, current: AnyGame | None) -> Record:
        if "Format" in self._tags and plain(self._value("Format")) not in _FORMATS:
            cause = _(
                "format {text} is not known; this version reads formats 1 and 2",
                text=quoted(self._value("Format")),
            )
            raise MalformedError(cause, self._tags["Format"].line)
        if "Game" not in self._tags:
            return self._read_without_game_tag(current)
        tag = "Game"
        try:
            make_game(self._value("Game"))
            game = make_game(self._value("Game"), self._value(tag := "Rules"))
        except InputError as error:
            raise type(error)(error.cause, self._tags[tag].line) from None
        variant = plain(self._value("Variant"))
        return self._read_as(
            type(game)(variant) if variant in game.rule_sets and not self._value("Rules") else game
        )

    def _add_tag(self, name: str, tag: Token) -> None:
        earlier = self._tags.get(name)
        if earlier and earlier.text != tag.text:
            written = self._text[earlier.start : earlier.end]
            if '"' in written or '"' not in self._text[tag.start : tag.end]:
                raise AmbiguousError(_("the tag {name} is given twice; keep one", name=name), tag.line)
            self._section.comments.append(written)  # a title, such as [Game 1]
        self._tags[name] = tag

    def _value(self, name: str) -> str:
        return self._tags[name].text.strip() if name in self._tags else ""

    def _read_without_game_tag(self, current: AnyGame | None) -> Record:
        fits: dict[str, Record] = {}
        errors: list[InputError] = []
        for game in self._games_to_try(current):
            if game.name in fits:
                continue
            try:
                record = self._read_as(game)
            except InputError as error:
                if self._starts_like(game):
                    errors.append(error)
                continue
            if record.history.moves:
                fits[game.name] = record
                if game is current:
                    break
        if len(fits) > 1:
            raise AmbiguousError(
                _("the moves fit {games}; say which in a Game tag", games=listed(fits)), self.first_line
            )
        if not fits:
            no_game = NoGameError(
                _('there is no Game tag; add a line such as [Game "beads"]'), self.first_line
            )
            raise errors[0] if errors else no_game
        (record,) = fits.values()
        if (game := record.history.game) is not current:
            title = f"{_(game.title)} ({game.rules})" if game.rules else _(game.title)
            record.notices.insert(0, _("There is no Game tag, so the moves were read as {game}.", game=title))
        return record

    def _starts_like(self, game: AnyGame) -> bool:
        """Whether a fault in the text is best told as one in this game's moves, and not in some board."""
        tokens = [t for t in (self._section.above or self._section.body)[:24] if not t.depth]
        words = [token.text for token in tokens if token.kind is Kind.WORD]
        if spelled := [word for word in words if not word.isdigit()]:
            return Vocabulary([game])[spelled[0]] and not takes_any_word(game)
        return bool(words) and tokens[0].kind is Kind.NUMBER and Vocabulary([game])[words[0]]

    def _games_to_try(self, current: AnyGame | None) -> list[AnyGame]:
        games = [kind(rules) for kind in GAMES.values() for rules in kind.rule_sets or [""]]
        rules = plain(self._value("Rules"))
        return [game for game in (current, *games) if game and rules in ("", game.rules)]

    def _read_as(self, game: AnyGame) -> Record:
        try:
            position = self._value("Position")
            start = game.parse_position(position) if position else self._fen(game) or game.start()
        except InputError as error:
            raise type(error)(error.cause, self._tags["Position"].line) from None
        is_move = Vocabulary([game])
        legal = self._legal_readings(game, start, is_move)
        best = min(legal, key=lambda reading: len(reading.moves.misnumbered))
        line = best.moves.line
        line.root.comments = (*filter(None, self._section.comments), *line.root.comments)
        tags = {name: tag.text for name, tag in self._tags.items() if name not in SETUP_TAGS}
        ending = ending_of(line, best.result, plain(self._value("Termination")))
        if ending and ending.cause in TERMINATIONS:
            del tags["Termination"]
        return Record(line, best.result, tags, ending, list(self._notices(best, legal, is_move)))

    def _fen(self, game: AnyGame) -> Any:
        """PGN's tag for a set position. It may hold anything, because unknown tags are kept."""
        with suppress(InputError):
            return game.parse_position(self._value("FEN")) if self._value("FEN") else None
        return None

    def _meanings(self, is_move: Vocabulary) -> Iterator[tuple[Meaning, ...]]:
        for above in readings.above_the_tags(self._text, self._section, is_move):
            tokens = readings.without_list_brackets(above.tokens, is_move)
            for semicolon in readings.semicolons(self._text, tokens):
                for bare in readings.bare_numbers(semicolon.tokens, is_move):
                    for dotted in readings.dotted_numbers(bare.tokens, is_move):
                        yield above, semicolon, bare, dotted

    def _legal_readings(self, game: AnyGame, start: Any, is_move: Vocabulary) -> list[_Reading]:
        legal, errors = [], []
        for meanings in self._meanings(is_move):
            moves = Movetext(self._text, game, start, is_move)
            try:
                moves.play(meanings[-1].tokens)
                legal.append(_Reading(meanings, moves, self._result(moves)))
            except InputError as error:
                errors.append(error)
        if not legal:
            raise errors[0]
        return legal

    def _notices(self, best: _Reading, legal: list[_Reading], is_move: Vocabulary) -> Iterator[str]:
        yield from self._section.notices
        moves = best.moves
        rivals = [
            other
            for other in legal
            if len(other.moves.misnumbered) == len(moves.misnumbered)
            and (other.moves.line.words, other.result) != (moves.line.words, best.result)
        ]
        for index, meaning in enumerate(best.meanings):
            if meaning.notice and (
                meaning.is_a_guess or any(r.meanings[index] is not meaning for r in rivals)
            ):
                yield meaning.notice
        if moves.misnumbered and is_move["1"]:
            number = moves.misnumbered[0]
            yield _(
                "Line {line}: {text} was read as a number, but is out of order.",
                line=number.line,
                text=quoted(number.text),
            )
        yield from moves.notices
        if self._value("FEN") and not self._value("Position") and self._fen(moves.line.game) is None:
            yield _(
                "The FEN tag, {text}, is no position of this game, and was not used.",
                text=quoted(self._value("FEN")),
            )
        if self._title_may_be_the_start(moves.line.game):
            title = quoted(self._section.comments[0])
            yield _(
                "{text} was read as a title. If the game starts from it, put it in a Position tag.",
                text=title,
            )
        if not moves.line.moves and self._has_moves(moves.line.root.comments, is_move):
            yield _("The game has no moves. If a title or comment holds them, give them a line of their own.")

    def _title_may_be_the_start(self, game: AnyGame) -> bool:
        if "Position" in self._tags or not self._section.comments:
            return False
        title = self._section.comments[0][:1000]
        try:
            return bool(game.parse_position(title) != game.start())
        except InputError:
            # A board with a slip in it, or one that lost its layout, is still mostly not words.
            return not self._tags and sum(map(title.count, "/|.,_")) > 3

    def _has_moves(self, comments: tuple[str, ...], is_move: Vocabulary) -> bool:
        words = " ".join(comments)[:1000].replace(",", " ").split()
        return sum(is_move[word] for word in words) > 1

    def _result(self, moves: Movetext) -> str:
        claims = [(token.text, token.line) for token in moves.results]
        if tagged := plain(self._value("Result")):
            line = self._tags["Result"].line
            if not RESULT.fullmatch(tagged):
                raise MalformedError(
                    _("{text} is not a result; write 1-0, 0-1, 1/2-1/2 or *", text=quoted(tagged)), line
                )
            claims.append((tagged, line))
        result = result_text(moves.line)
        for written, line in claims:
            claim = _tidy_result(written)
            if result == UNFINISHED:
                result = claim
            elif claim not in (result, UNFINISHED) and not moves.line.outcome():
                raise AmbiguousError(
                    _(
                        "the result is {claim} here and {result} after the moves; keep one",
                        claim=claim,
                        result=result,
                    ),
                    line,
                )
            elif claim not in (result, UNFINISHED) and not moves.line.game.traits.solo:
                raise IllegalError(
                    _(
                        "the result is given as {claim}, but the moves end in {result}",
                        claim=claim,
                        result=result,
                    ),
                    line,
                )
        return result


def _tidy_result(text: str) -> str:
    text = plain(text).replace(" ", "").replace(":", "-").replace(",", ".").replace("0.5", "1/2")
    return _DRAUGHTS_RESULTS.get(text, text)
