"""Colours, and ramps of them that run from shade to light."""

Color = tuple[int, int, int, int]
Ramp = list[Color]

CLEAR = (0, 0, 0, 0)


def ramp(codes: str) -> Ramp:
    """The colours of a string such as `"33283f f8fdf4"`."""
    return [(int(code[:2], 16), int(code[2:4], 16), int(code[4:], 16), 255) for code in codes.split()]


def faded(color: Color, alpha: int) -> Color:
    return (color[0], color[1], color[2], alpha)


def blend(first: Color, second: Color, share: float) -> Color:
    """The colour `share` of the way from the first to the second."""
    red, green, blue, alpha = (round(a + (b - a) * share) for a, b in zip(first, second))
    return (red, green, blue, alpha)


def shade(colors: Ramp, light: float) -> Color:
    """The colour `light` of the way up a ramp, from 0 to 1."""
    return colors[max(0, min(len(colors) - 1, int(light * len(colors))))]
