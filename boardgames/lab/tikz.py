"""A drawing as TikZ."""

from collections.abc import Callable, Hashable, Sequence

from boardgames.lab.pen import BASELINE, Box, Drawing, Pen, Point, Rgb

UNIT = 0.6  # points to a unit of the drawing, which brings its labels to about 8 points

# The conditionals make one file serve both as a document and as a figure in another.
_FILE = r"""% Compile this file as it is, or \input it in a document that loads tikz.
% There, \resizebox{\linewidth}{!}{\input{...}} fits it to the text.
\ifdefined\tikz\def\searchlabend{}\else
\documentclass{article}
\usepackage[papersize={WIDTHpt,HEIGHTpt},margin=0pt]{geometry}
\usepackage{tikz}
\def\searchlabend{\end{document}}
\begin{document}\pagestyle{empty}\noindent
\fi
\begin{tikzpicture}[x=UNITpt, y=-UNITpt, line cap=round, line join=round,
  every node/.style={inner sep=0pt, font=\normalsize\sffamily}]
BODY
\end{tikzpicture}%
\searchlabend
"""
_MATHS = {
    "α": r"\alpha",
    "β": r"\beta",
    "∞": r"\infty",
    "−": "-",
    "≤": r"\leq",
    "≥": r"\geq",
    "≈": r"\approx",
    "×": r"\times",
    "√": r"\surd",
    "›": r"\rangle",
    "′": "'",
    "~": r"\sim",
    "<": "<",
    ">": ">",
    "|": "|",
}
_ESCAPES = str.maketrans(
    {sign: rf"\ensuremath{{{{{code}}}}}" for sign, code in _MATHS.items()}
    | {sign: "\\" + sign for sign in "#$%&_{}"}
    | {sign: rf"\texttt{{\char{ord(sign)}}}" for sign in '\\^"'}
    | {sign: sign + "{}" for sign in "-`'!?"}  # pairs of these would become other characters
    | {"…": r"\dots{}", "\u00a0": "~"}
    | dict.fromkeys(map(chr, range(32)), " ")
)


def to_tikz(drawing: Drawing) -> str:
    pen = _TikzPen()
    drawing.paint(pen)
    width, height = (_number(side * UNIT + 2) for side in drawing.size)
    colours = [rf"\definecolor{{{name}}}{{RGB}}{{{r},{g},{b}}}" for (r, g, b), name in pen.colours.items()]
    frame = _FILE.replace("WIDTH", width).replace("HEIGHT", height).replace("UNIT", str(UNIT))
    return frame.replace("BODY", "\n".join([*colours, *pen.commands]))


def beyond_latin(text: str) -> bool:
    """Whether the text has letters that pdfLaTeX cannot set."""
    return any(letter.isalpha() and letter > "\u017f" for letter in text.translate(_ESCAPES))


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


class _TikzPen:
    def __init__(self) -> None:
        self.commands: list[str] = []
        self.colours: dict[Rgb, str] = {}
        self._origin: Point = (0, 0)
        self._scale = 1.0

    def _at(self, point: Point) -> str:
        return "({},{})".format(
            *(_number(o + p * self._scale) for o, p in zip(self._origin, point, strict=True))
        )

    def _length(self, length: float) -> str:
        return f"{_number(length * self._scale * UNIT)}pt"

    def _colour(self, colour: Rgb) -> str:
        return self.colours.setdefault(colour, f"lab{len(self.colours)}")

    def _stroke(self, colour: Rgb | None, width: float) -> str:
        return f"draw={self._colour(colour)}, line width={self._length(width)}" if colour else "draw=none"

    def line(self, start: Point, end: Point, colour: Rgb, width: float) -> None:
        self.commands.append(rf"\path[{self._stroke(colour, width)}] {self._at(start)} -- {self._at(end)};")

    def polygon(self, points: Sequence[Point], fill: Rgb, outline: Rgb, width: float) -> None:
        style = f"fill={self._colour(fill)}, {self._stroke(outline, width)}"
        self.commands.append(rf"\path[{style}] {' -- '.join(map(self._at, points))} -- cycle;")

    def box(self, box: Box, radius: float, fill: Rgb, outline: Rgb | None = None, width: float = 0) -> None:
        x, y, across, down = box
        corners = f"rounded corners={self._length(radius)}"
        style = f"fill={self._colour(fill)}, {self._stroke(outline, width)}, {corners}"
        self.commands.append(
            rf"\path[{style}] {self._at((x, y))} rectangle {self._at((x + across, y + down))};"
        )

    def text(
        self, at: Point, words: str, size: float, colour: Rgb, bold: bool = False, left: bool = False
    ) -> None:
        if words.strip():
            scale, anchor = _number(size * self._scale * UNIT / 10), "base west" if left else "base"
            style = f"text={self._colour(colour)}, scale={scale}, anchor={anchor}"
            content = r"\bfseries " * bold + words.translate(_ESCAPES)
            self.commands.append(
                rf"\node[{style}] at {self._at((at[0], at[1] + BASELINE * size))} {{{content}}};"
            )

    def sprite(
        self, key: Hashable, centre: Point, size: Point, scale: float, paint: Callable[[Pen], None]
    ) -> None:
        self._origin, self._scale = centre, scale
        paint(self)
        self._origin, self._scale = (0, 0), 1.0
