"""The tiles of the ground, and of what grows on it, in any theme."""

import math
import random
from collections.abc import Callable, Iterator, Sequence

from art.canvas import Canvas, grain
from art.color import blend
from palette import BURR, INK, WHITE, WOOD, Theme

TILE = 16
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""Clockwise from the top, as Tiled's terrain sets count."""
Neighbors = tuple[bool, ...]
Point = tuple[float, float]

BORDER_STONES = ((1, 1.5), (9.5, 0), (-0.5, 9.5))
"""The middles of the stones that cross from tile to tile, and so are the same in each."""
INNER_STONES = (((6, 7), (11.5, 9)), ((8.5, 8.5),), ((7, 10), (10.5, 6.5)))

Slope = tuple[int, int]
"""How far down its tile the surface is, at the left edge and at the right."""
SLOPES: dict[str, tuple[Slope, ...]] = {
    "/": ((16, 0),),
    "\\": ((0, 16),),
    "<": ((16, 8), (8, 0)),
    ">": ((0, 8), (8, 16)),
}
"""By the letters of `levels.py`, the tiles that rise or fall by one row."""


def significant(solid: Neighbors) -> Neighbors:
    """A corner counts only between two solid sides, which leaves 47 kinds of tile."""
    return tuple(on and (at % 2 == 0 or (solid[at - 1] and solid[(at + 1) % 8])) for at, on in enumerate(solid))


SHAPES = sorted({significant(tuple(bool(bits >> at & 1) for at in range(8))) for bits in range(256)})


def depth(x: float, y: float, solid: Neighbors) -> float:
    """How far a point is from the air."""
    gaps = (
        math.hypot(max(dx * TILE - x, 0, x - (dx + 1) * TILE), max(dy * TILE - y, 0, y - (dy + 1) * TILE))
        for (dx, dy), on in zip(AROUND, solid)
        if not on
    )
    return min(gaps, default=99)


def stones(variant: int) -> Iterator[tuple[int, int, Point, bool, float]]:
    """Each pixel, the middle of its stone, whether it is in a crack, and how far it lies toward the shaded side."""
    middles = [(x + i * TILE, y + j * TILE) for x, y in BORDER_STONES for i in (-1, 0, 1) for j in (-1, 0, 1)]
    middles += INNER_STONES[variant]
    for x, y in Canvas(TILE, TILE).points():
        reaches = sorted((math.hypot(x + 0.5 - mx, (y + 0.5 - my) * 1.15), (mx, my)) for mx, my in middles)
        (near, (mx, my)), (second, _) = reaches[:2]
        yield x, y, (mx, my), second - near < 0.9, (x + 0.5 - mx) * 0.5 + (y + 0.5 - my)


def cave_wall(theme: Theme, variant: int, open_side: int) -> Canvas:
    """Hazy, so that it reads as behind the hero. It ends raggedly on the left (-1) or right (1)."""
    canvas, edge = Canvas(TILE, TILE), 8 + 8 * open_side
    tones = [blend(color, theme.woods[0], 0.4) for color in (theme.soil[0], theme.soil[1], theme.soil[2])]
    for x, y, (mx, _), is_crack, slant in stones(variant):
        if not open_side or abs(mx - edge) > 1.2 or abs(x + 0.5 - edge) > 2:
            canvas.dot(x, y, tones[0 if is_crack else 1 + (slant < 0.5)])
    return canvas


def earth(theme: Theme, variant: int, depth_at: Callable[[float, float], float]) -> Canvas:
    """Stones that are bright at the surface and sink into darkness."""
    canvas, soil = Canvas(TILE, TILE), theme.soil
    for x, y, middle, is_crack, slant in stones(variant):
        deep = depth_at(*middle)
        tone = 4 if deep < 5 else 3 if deep < 11 else 2 if deep < 16.5 else 0
        if is_crack:
            canvas.dot(x, y, soil[2 if depth_at(x, y) < 4 else 1 if tone else 0])
        elif tone:
            canvas.dot(x, y, soil[tone + (slant < -2.2 and tone > 2) - (slant > 1.8)])
        else:
            stands_out = variant > 0 and middle == INNER_STONES[variant][0]
            canvas.dot(x, y, blend(soil[0], soil[1], (0.5, 1.25)[stands_out] * (1 if slant < 1 else 0.5)))
    return canvas


def ground(theme: Theme, solid: Neighbors, variant: int) -> Canvas:
    canvas, soil = earth(theme, variant, lambda x, y: depth(x, y, solid)), theme.soil
    north, _, east, _, south, _, west, _ = solid
    if not north:
        cap(canvas, theme, variant)
    for x, y in list(canvas.pixels):
        across = min(TILE if west else x, TILE if east else TILE - 1 - x)
        above, below = TILE if north else y, TILE if south else TILE - 1 - y
        corner = min(across + above - 1, across + below - 3)
        if corner < 0:
            del canvas.pixels[x, y]
        elif corner == 0 or across == 0 or below == 0:
            canvas.dot(x, y, theme.grass[0] if above < 6 else soil[0])
    return canvas


def hillside(theme: Theme, slope: Slope, rows_below: int) -> Canvas:
    """A slope, or the tile under it, into which its grass and its light reach."""
    left, right = slope

    def surface(x: float) -> float:
        return left + (right - left) * x / TILE - rows_below * TILE

    variant, tops = (left // 8 + rows_below) % 3, [math.floor(surface(x + 0.5)) for x in range(TILE)]
    canvas = earth(theme, variant, lambda x, y: y - surface(x))
    canvas.pixels = {(x, y): color for (x, y), color in canvas.pixels.items() if y >= tops[x]}
    cap(canvas, theme, left // 8, tops)
    return canvas


def outline(slope: Slope) -> list[tuple[int, int]]:
    """The corners of a slope's body."""
    return list(dict.fromkeys([(0, slope[0]), (TILE, slope[1]), (TILE, TILE), (0, TILE)]))


def cap(canvas: Canvas, theme: Theme, variant: int, tops: Sequence[int] = (0,) * TILE) -> None:
    """Grass, from each column's top down."""
    hems = ("5677654567876545", "5678876545566545", "5665456788765455")[variant % 3]
    for x, hem in enumerate(map(int, hems)):
        for y in range(hem):
            bright = y < 2 + (grain(x, variant) < 0.45)
            tone = 4 if y == 0 else 3 if bright else 1 if y == hem - 1 else 2
            canvas.dot(x, tops[x] + y, theme.grass[tone])
        canvas.dot(x, tops[x] + hem, theme.grass[0])
        canvas.dot(x, tops[x] + hem + 1, theme.soil[2])


def plank(left_end: bool, right_end: bool) -> Canvas:
    canvas = Canvas(TILE, TILE)
    for x in range(left_end, TILE - right_end):
        for y, tone in enumerate((4, 3, 3, 2, 1)):
            canvas.dot(x, y, WOOD[max(0, tone - 2 * (x % 8 == 7 and x < TILE - right_end - 1))])
    canvas.dot(3, 2, WOOD[1])
    canvas.dot(11, 2, WOOD[1])
    canvas.outline(INK)
    return canvas


def ladder(is_top: bool) -> Canvas:
    """Its top hangs from a plank."""
    canvas, colors = Canvas(TILE, TILE), dict(zip("abcde", WOOD)) | {"k": INK}
    rails, edge = "kdck........kdck ", "kdckkkkkkkkkkdck "
    canvas.stamp(0, 0, (rails * 2 + edge + "kdbeeedeeeeddbck kdbccccccbcccbck " + edge + rails * 2) * 2, colors)
    if is_top:
        canvas.paste(plank(False, False))
        for x in (0, 12):
            canvas.stamp(x, 0, "keek kdck kbbk kdck kbbk kdck", colors)
    return canvas


def post() -> Canvas:
    canvas = Canvas(TILE, TILE)
    canvas.stamp(6, 0, "acba " * 6 + "adda acca " + "acba " * 8, dict(zip("abcd", WOOD)))
    return canvas


def thorns() -> Canvas:
    canvas = Canvas(TILE, TILE)
    for x, height in ((3, 9), (8, 11), (13, 8)):
        for row in range(height):
            half = row * 2.4 / height
            for column in range(round(x - half), round(x + half) + 1):
                color = WHITE if row < 3 else BURR[3 if column < x else 2 if column == x else 1]
                canvas.dot(column, TILE - height + row, color)
    canvas.outline(INK)
    return canvas


def water(theme: Theme, phase: float | None) -> Canvas:
    """The surface at a moment of its ripple, or with no phase, the depths."""
    canvas = Canvas(TILE, TILE)
    for x, y in canvas.points():
        if phase is None:
            canvas.dot(x, y, theme.water[int(y < 3 or (y < 8 and y % 2 == 0))])
            continue
        below = y - round(4 + math.sin(x * math.pi / 8 + phase))
        glint = y in (9, 13) and (x + y * 3 + round(phase * 8 / math.pi) * (1 if y == 9 else -1)) % 16 < 4
        if below >= 0:
            canvas.dot(x, y, theme.water[4 if below == 0 else 3 if below == 1 else (2 if y < 11 else 1) + glint])
    return canvas


def abyss(theme: Theme) -> Canvas:
    canvas = Canvas(TILE, TILE)
    canvas.rect(0, 0, TILE, TILE, theme.water[0])
    return canvas


def waterfall(theme: Theme, step: int) -> Canvas:
    canvas = Canvas(TILE, TILE)
    for x, y in canvas.points():
        streak = int("1221233212112332"[x])
        is_lit = (y - step * 4 + x * 5) % 16 < (0, 3, 7, 5)[streak]
        canvas.dot(x, y, blend(theme.water[streak], theme.water[streak + 1], 1 if is_lit else 0.55))
    return canvas


def foam(theme: Theme, step: int) -> Canvas:
    canvas = Canvas(TILE, TILE)
    for tone, rise in ((3, 1), (4, 0)):
        for index, x in enumerate((3, 8, 13)):
            size = 3 + math.sin(step * math.pi / 2 + index * 2.2)
            canvas.ellipse(x, 4 + rise * 1.5, 3.4, size, theme.water[tone])
    return canvas


def tuft(theme: Theme, seed: int, sway: int) -> Canvas:
    """Blades along the top of the ground. The higher seeds are taller, and the highest have flowers."""
    canvas, rng = Canvas(TILE, TILE), random.Random(seed)
    for _ in range(7):
        x, height = rng.randrange(2, 14), rng.randint(1, (2, 3, 6, 4, 4, 4)[seed])
        lean = rng.choice((-1, 0, 1)) + sway if height > 2 else 0
        canvas.line(x, 15, x + lean * (height > 2), 16 - height, theme.grass[rng.choice((2, 3, 3, 4))])
    for x in (4, 11) if seed > 2 else ():
        top = rng.randint(7, 11)
        canvas.line(x, 15, x + sway, top, theme.grass[2])
        canvas.stamp(x + sway - 1, top - 2, ".p. pcp .p.", {"p": theme.petals[seed - 3], "c": theme.petals[seed % 2]})
    return canvas


def hill_tuft(theme: Theme, slope: Slope, sway: int) -> Canvas:
    """Short blades along a slope, in its own cell."""
    canvas, (left, right) = Canvas(TILE, TILE), slope
    for x in range(1, TILE - 1):
        foot, height = math.floor(left + (right - left) * (x + 0.5) / TILE), int(grain(x, left, right) ** 2 * 5)
        if 1 < height <= foot:
            canvas.line(x, foot, x + sway * (height > 2), foot - height, theme.grass[2 + x % 2])
    return canvas


def vine(theme: Theme, seed: int) -> Canvas:
    canvas, rng = Canvas(TILE, TILE), random.Random(seed)
    for x in rng.sample((3, 7, 12), 2):
        for y in range(rng.randint(6, 15)):
            bend = x + round(math.sin(y * 0.6 + x) * 0.7)
            canvas.dot(bend, y, theme.grass[1])
            if y % 3 == 2:
                canvas.rect(bend + (1 if y % 2 else -2), y, 2, 1, theme.grass[2 + y % 2])
    return canvas
