"""The colours, type sizes and spacing scale. A test holds every text colour to WCAG AA."""

from dataclasses import dataclass

Colour = tuple[int, int, int] | tuple[int, int, int, int]

# Sizes are in design units, which Canvas.px() turns into pixels.
GAP = 8
PAD = 16
RADIUS = 8
ROW = 36
SMALL, BODY, HEADING, TITLE = 13, 15, 20, 34


@dataclass(frozen=True)
class Theme:
    background: Colour
    panel: Colour
    raised: Colour
    """Buttons and fields on a panel."""
    hover: Colour
    line: Colour
    """Quiet dividers."""
    outline: Colour
    """The edge of a control, which must be seen."""
    text: Colour
    muted: Colour
    accent: Colour
    on_accent: Colour
    accent_soft: Colour
    """Behind a selected row."""
    warning: Colour
    danger: Colour


THEMES = {
    "dark": Theme(
        background=(24, 22, 21),
        panel=(36, 34, 32),
        raised=(52, 49, 46),
        hover=(66, 62, 58),
        line=(60, 57, 53),
        outline=(138, 132, 124),
        text=(240, 236, 229),
        muted=(184, 177, 167),
        accent=(94, 206, 190),
        on_accent=(10, 36, 33),
        accent_soft=(36, 66, 62),
        warning=(242, 190, 92),
        danger=(255, 152, 138),
    ),
    "light": Theme(
        background=(243, 239, 231),
        panel=(253, 251, 247),
        raised=(231, 225, 213),
        hover=(218, 211, 198),
        line=(222, 216, 205),
        outline=(128, 120, 109),
        text=(38, 34, 30),
        muted=(88, 81, 72),
        accent=(6, 104, 96),
        on_accent=(255, 255, 255),
        accent_soft=(212, 236, 231),
        warning=(130, 80, 0),
        danger=(172, 36, 28),
    ),
}


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`share` of the way from the first colour to the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first[:3], second[:3], strict=True))
    return red, green, blue


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], round(255 * opacity)
