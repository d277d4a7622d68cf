"""Explains Twelve Beads moves by the beads that they win and lose."""

from boardgames.coach.explanation import Explainer, Line, Reason
from boardgames.coach.survey import Survey
from boardgames.coach.wording import sentences
from boardgames.games.beads import Beads, BeadsMove, BeadsState, captured, is_capture
from boardgames.games.beads_board import NAMES
from boardgames.games.text import with_stop
from boardgames.language import _, ngettext

BeadsLine = Line[BeadsState, BeadsMove]

_QUIET_PLIES = 4  # shown of a line in which nothing is won or lost
_CENTRE = NAMES.index("c3")


def _taken(line: BeadsLine) -> tuple[int, int]:
    """By the side that starts the line, and by the other."""
    counts = [len(captured(move)) for move in line.moves]
    return sum(counts[::2]), sum(counts[1::2])


def _net(line: BeadsLine) -> int:
    won, lost = _taken(line)
    return won - lost


def _it_wins(beads: int) -> str:
    return ngettext("It wins a bead.", "It wins {count} beads.", beads)


def _names(*points: int) -> tuple[str, ...]:
    return tuple(NAMES[point] for point in points)


class BeadsExplainer(Explainer[BeadsState, BeadsMove]):
    game: Beads
    plies = 12

    def caption(self, state: BeadsState, move: BeadsMove) -> str:
        if not is_capture(move):
            return super().caption(state, move)
        # Translators: in the explanations of Twelve Beads, {side} is White or Black, and "It" is a move.
        return ngettext(
            "{side} takes a bead with {move}.",
            "{side} takes {count} beads with {move}.",
            len(captured(move)),
            side=self.mover(state),
            move=self._word(state, move),
        )

    def trim(self, line: BeadsLine) -> BeadsLine:
        """Never in the middle of an exchange, where the count of beads would mislead."""
        if self.game.outcome(line.states[-1]):
            return line
        quiet = [not is_capture(move) for move in line.moves]
        pauses = [ply for ply in range(2, len(quiet)) if quiet[ply]]
        settled = [line.cut(ply) for ply in pauses if all(quiet[ply : ply + 2])] or [line]
        shortest = next(cut for cut in settled if _net(cut) == _net(settled[-1]))
        if any(_taken(shortest)) or not all(quiet[: _QUIET_PLIES + 1]):
            return shortest
        return line.cut(_QUIET_PLIES)

    def merit(self, line: BeadsLine) -> Reason:
        state, move, (won, lost) = line.states[0], line.moves[0], _taken(line)
        side, outcome = self.mover(state), self.game.outcome(line.states[-1])
        if outcome and outcome.winner is self.game.turn(state):
            return Reason(_("{side} wins the game in this line.", side=side))
        if won and not lost:
            if won == len(captured(move)):
                return Reason(
                    ngettext(
                        "It takes a bead, and loses none.", "It takes {count} beads, and loses none.", won
                    )
                )
            return Reason(_it_wins(won))
        if won > lost:
            return Reason(sentences(_it_wins(won - lost), self._tally(line)))
        if lost > won:
            return self._refutation(line)
        if lost:
            return Reason(self._tally(line))
        if in_danger := self.game.threatened(state):
            if not self._captures(line.states[1]):
                return Reason(_("It meets the threat: nothing can be taken now."), _names(move[-1]))
            return Reason(_("{side} loses nothing in this line.", side=side), _names(*in_danger - {move[0]}))
        return Reason(
            _("It takes the centre, and gives nothing away.")
            if move[-1] == _CENTRE
            else _("It gives nothing away.")
        )

    def fault(
        self, line: BeadsLine, better: BeadsLine, survey: Survey[BeadsMove]
    ) -> tuple[Reason, BeadsLine]:
        state, move, best = line.states[0], line.moves[0], better.moves[0]
        word, net, better_net = self._word(state, best), _net(line), _net(better)
        outcome = self.game.outcome(line.states[-1])
        if outcome and outcome.winner is None:
            return Reason(_("It lets the game end in a draw.")), line
        if best[: len(move)] == move:
            words = ngettext(
                "The chain stops too soon: {move} takes a bead.",
                "The chain stops too soon: {move} takes {count} beads.",
                len(captured(best)),
                move=word,
            )
            return Reason(words, _names(*captured(best)[len(move) - 1 :])), line
        if net < min(better_net, 0) or (outcome and outcome.winner is not self.game.turn(state)):
            return self._refutation(line), line
        if better_net > net > 0:
            words = ngettext(
                "It wins only a bead, where {move} wins {more}.",
                "It wins only {count} beads, where {move} wins {more}.",
                net,
                move=word,
                more=better_net,
            )
            return Reason(words), line
        if better_net > net:
            missed = ngettext(
                "It misses {move}, which wins a bead.",
                "It misses {move}, which wins {count} beads.",
                better_net,
                move=word,
            )
            taken_back = self._refutation(line) if is_capture(move) and any(_taken(line)[1:]) else Reason("")
            return Reason(sentences(taken_back.words, missed), taken_back.spots), line
        return self._quiet_fault(line, better), line

    def objection(self, line: BeadsLine, *, to_win: bool) -> str:
        """Why a move fails to win, or to draw. It names no better one, so that a puzzle stays unsolved."""
        state, (won, lost), outcome = line.states[0], _taken(line), self.game.outcome(line.states[-1])
        if len(line.moves) == 1:
            return with_stop(outcome.reason) if outcome else ""
        if won > lost and not (outcome and outcome.winner is self.game.turn(state).opponent):
            return ngettext(
                "It wins a bead, but that is not enough.",
                "It wins {count} beads, but that is not enough.",
                won - lost,
            )
        if lost > won or outcome:
            return self._refutation(line).words
        foe, reply = self.mover(line.states[1]), self._word(line.states[1], line.moves[1])
        if to_win and not lost:
            return _("It wins no bead, and {side} has time for {move}.", side=foe, move=reply)
        later = "" if to_win else _("The harm shows only later.")
        return sentences(
            _("{side} answers {move}.", side=foe, move=reply), self._tally(line) if lost else "", later
        )

    def _refutation(self, line: BeadsLine) -> Reason:
        """For a line in which the other side takes something, or wins."""
        (state, after), (move, reply, *later) = line.states[:2], line.moves
        foe, (won, lost) = self.mover(after), _taken(line)
        if not is_capture(reply):
            answer = self._word(after, reply)
            if lost <= won:
                return Reason(
                    _("{side} has a strong answer in {move}.", side=foe, move=answer), _names(reply[0])
                )
            if later and reply[-1] in captured(later[0]):
                words = _("{side} offers a bead with {move}, and gets more back.", side=foe, move=answer)
                return Reason(sentences(words, self._tally(line)), _names(reply[0]))
            words = ngettext(
                "{side} answers {move}, and goes on to win a bead.",
                "{side} answers {move}, and goes on to win {count} beads.",
                lost - won,
                side=foe,
                move=answer,
            )
            return Reason(words, _names(reply[0]))
        victims = captured(reply)
        tally = self._tally(line) if (won, lost) != (0, len(victims)) else ""
        opened = [
            point for point in reply[1:] if (state.white | state.black) >> point & 1 and point != reply[0]
        ]
        opened = [point for point in opened if not (after.white | after.black) >> point & 1]
        if reply in self._captures(BeadsState(state.white, state.black, after.white_to_move)):
            spots = victims
            words = ngettext(
                "It ignores a threat, and {side} takes a bead.",
                "It ignores a threat, and {side} takes {count} beads.",
                len(victims),
                side=foe,
            )
        elif opened:
            spots = opened[:1]
            words = ngettext(
                "{point} is left open, and {side} takes a bead.",
                "{point} is left open, and {side} takes {count} beads.",
                len(victims),
                side=foe,
                point=NAMES[opened[0]],
            )
        elif move[-1] in victims:
            spots = [move[-1]]
            words = ngettext(
                "The bead on {point} can be jumped, and {side} takes a bead.",
                "The bead on {point} can be jumped, and {side} takes {count} beads.",
                len(victims),
                side=foe,
                point=NAMES[move[-1]],
            )
        else:
            spots = victims
            words = ngettext(
                "{side} answers by taking a bead.",
                "{side} answers by taking {count} beads.",
                len(victims),
                side=foe,
            )
        return Reason(sentences(words, tally), _names(*spots))

    def _quiet_fault(self, line: BeadsLine, better: BeadsLine) -> Reason:
        """For a move that costs no more beads than the better one, as far as the lines go."""
        state, end, better_end = line.states[0], line.states[-1], better.states[-1]
        foe = self.mover(line.states[1])

        def foe_holds_centre(position: BeadsState) -> bool:
            return bool((position.black if state.white_to_move else position.white) >> _CENTRE & 1)

        if foe_holds_centre(end) and not foe_holds_centre(better_end):
            return Reason(
                sentences(self._tally(line), _("{side} ends up holding the centre.", side=foe)),
                _names(_CENTRE),
            )
        return Reason(sentences(self._tally(line), _("The harm shows only later.")))

    def _tally(self, line: BeadsLine) -> str:
        side, (won, lost) = self.mover(line.states[0]), _taken(line)
        if not (won or lost):
            return _("No bead is lost at once.")
        if not won:
            return ngettext(
                "In all, {side} loses a bead.", "In all, {side} loses {count} beads.", lost, side=side
            )
        if won == lost:
            # Translators: {won} and {lost} are numbers of beads.
            return _("The trade is even, {won} for {lost}.", won=won, lost=lost)
        return _("In all, {side} takes {won} and loses {lost}.", side=side, won=won, lost=lost)

    def _captures(self, state: BeadsState) -> list[BeadsMove]:
        return [move for move in self.game.board_moves(state) if is_capture(move)]

    def _word(self, state: BeadsState, move: BeadsMove) -> str:
        return self.game.format_move(state, move)


EXPLAINER = BeadsExplainer
