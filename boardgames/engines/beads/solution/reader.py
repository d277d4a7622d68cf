"""Looks positions up in the layers that `boardgames solve` has left in a folder."""

from pathlib import Path

from boardgames.engines.beads.solution import files, header
from boardgames.engines.beads.solution._layout import MOST_BEADS
from boardgames.engines.beads.solution._probe import UNKNOWN, Probe
from boardgames.engines.beads.solution.files import LayerFile, Plane, Summary
from boardgames.games.errors import InputError
from boardgames.games.text import with_stop
from boardgames.language import _


class Solution:
    """Results for the mover, whose beads are `us`, with a fresh move counter and no earlier positions.

    Opening it reads only headers. Damage further in is noticed when a look-up meets it, and that look-up
    has no answer.
    """

    def __init__(self, rules: str, folder: Path | None = None) -> None:
        self.rules = rules
        self._layers: list[LayerFile] = []
        self._faults: list[str] = []
        self._reported: set[str] = set()
        folder = files.rules_folder(rules, folder)
        self._largest = max((int(path.stem) for path in folder.glob(f"[0-9][0-9].{Plane.WINS}")), default=0)
        for beads in range(1, min(self._largest, MOST_BEADS) + 1):
            try:
                layer = LayerFile(folder, rules, beads, Plane.WINS)
            except header.NewerFormatError as fault:
                self._faults.append(str(fault))
                break
            except InputError as fault:
                self._faults.append(self._with_remedy(str(fault)))
                break
            except OSError as error:
                path = files.layer_path(folder, beads, Plane.WINS)
                self._faults.append(self._with_remedy(header.unreadable(path, error)))
                break
            layer.expect_scattered_reads()
            self._layers.append(layer)
        self.probe = Probe(rules, self._layers)
        """The same look-ups for compiled code, and for whole arrays."""

    @property
    def beads(self) -> int:
        """Every position of up to so many beads is held."""
        return len(self._layers)

    def summary(self, beads: int) -> Summary:
        return self._layers[beads - 1].summary

    def value(self, us: int, them: int) -> int | None:
        """1 for a win, 0 for a draw and -1 for a loss."""
        value = self.probe.value(us, them)
        return None if value == UNKNOWN else value

    def most_plies(self, us: int, them: int) -> int | None:
        """A win or a loss needs at most so many plies to reach a capture or the end of the game."""
        plies = self.probe.most_plies(us, them)
        return None if plies == UNKNOWN else plies

    def notices(self) -> list[str]:
        """Warnings for the player. Each is returned once."""
        damaged = (self._layers[beads - 1] for beads in self.probe.damaged_layers())
        damage = (header.damage(layer.path, _("a block fails its checksum")) for layer in damaged)
        faults = [*self._faults, *(self._with_remedy(str(each)) for each in damage)]
        fresh = [fault for fault in faults if fault not in self._reported]
        self._reported.update(fresh)
        return fresh

    def _with_remedy(self, fault: str) -> str:
        part = f" --beads {max(self._largest, 2)}" if self._largest < MOST_BEADS else ""
        command = f"boardgames solve --rules {self.rules}{part}"
        return " ".join((with_stop(fault), _("To mend it, run: {command}", command=command)))
