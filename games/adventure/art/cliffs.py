"""Cliffs and cave walls: high ground with a face two tiles tall beneath its southern edge."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from art.canvas import Canvas, grain, oval
from art.color import Color, Ramp, faded, shade
from definitions import TILE, Art
from palette import CAVE_WALL, CLIFF, GRASS, INK, SEA, SHADE, WHITE, WOOD
from terrain import depth, facet

FACE = 2 * TILE


@cache
def rock_light(x: int, y: int) -> float:
    """How bright a face is: each slab is lit on its top and left, and cracked from the next."""

    def slab(dx: int, dy: int) -> tuple[int, int]:
        return facet(x + dx, y + dy, 8, 16, 32, 3)

    here = slab(0, 0)
    if slab(1, 0) != here or slab(0, 1) != here:
        return 0.22
    edge = 0.2 if slab(-1, 0) != here or slab(0, -2) != here else -0.16 if slab(3, 0) != here else 0
    return 0.6 + 0.2 * grain(*here) + edge - 0.2 * (grain(x // 3, y, 4) < 0.07)


@dataclass
class Cliffs:
    is_high: Callable[[int, int], bool]
    """Whether a cell's top-left corner is on the high ground."""
    rock: Ramp
    rim: Ramp
    """The colours of the top, inward from its edge. The last goes on."""
    overhang: Color
    drawn: dict[tuple[int, ...], Canvas] = field(default_factory=dict)

    def is_blocked(self, x: int, y: int) -> bool:
        return any(self.is_high(x, y - rise) for rise in range(3))

    def inside(self, x: int, y: int) -> float:
        column, row = x // TILE, y // TILE
        corners = tuple(self.is_high(column + dx, row + dy) for dy in (0, 1) for dx in (0, 1))
        return depth(corners, x % TILE, y % TILE, 1.1) if any(corners) else -TILE

    def tile(self, column: int, row: int) -> Canvas:
        """Cells with the same corners in the rows that reach them look alike, so each kind is drawn once."""
        key = (column % 2, *(self.is_high(column + dx, row + dy) for dy in range(-3, 2) for dx in (0, 1)))
        if key not in self.drawn:
            self.drawn[key] = self.draw(column, row)
        return self.drawn[key]

    def draw(self, column: int, row: int) -> Canvas:
        tile = Canvas(TILE, TILE)
        for x in range(TILE):
            drop, across = math.inf, column * TILE + x
            for y in range(-FACE - 5, TILE):
                inside = self.inside(across, row * TILE + y)
                drop = 0 if inside > 0 else drop + 1
                if drop == 0:
                    inward = max(0, int(inside + (grain(x // 2, y // 2) - 0.5) * min(inside, 2.5)))
                    tile.dot(x, y, self.rim[min(inward, len(self.rim) - 1)])
                elif drop <= 1 + int(grain(x // 2, 0, 2) * 3):
                    tile.dot(x, y, self.overhang)
                elif drop <= FACE:
                    light = rock_light(across % 32, drop) - drop / 150 - (0.3 if drop < 6 or drop > FACE - 1 else 0)
                    tile.dot(x, y, shade(self.rock, light))
                elif inside > -2.5:
                    tile.dot(x, y, self.rock[0 if inside < -1.6 else 2])
                elif drop <= FACE + 5 or inside > -5:
                    tile.dot(x, y, faded(SHADE, 72 if drop <= FACE + 3 else 38))
        return tile


def sea_cliffs(is_high: Callable[[int, int], bool]) -> Cliffs:
    return Cliffs(is_high, CLIFF, [GRASS[1], GRASS[4], GRASS[4], GRASS[3], GRASS[3], GRASS[2]], GRASS[0])


def cave_walls(is_high: Callable[[int, int], bool]) -> Cliffs:
    return Cliffs(is_high, CAVE_WALL, [CAVE_WALL[n] for n in (4, 3, 2, 2, 1, 1, 0)], CAVE_WALL[2])


def waterfall() -> Art:
    frames = [Canvas(44, 60) for _ in range(4)]
    for step, canvas in enumerate(frames):
        for x in range(7, 37):
            for y in range(int(grain(x, step) * 2), 52):
                streak = (y - step * 4 + int(grain(x // 2, 1) * 16)) % 16
                light = 0.25 + 0.3 * grain(x // 2, 2) + (0.4 if streak < 5 else 0) + (0.25 if 9 < y < 14 else 0)
                canvas.dot(x, y, SEA[1] if x in (7, 36) else shade([*SEA[2:], WHITE], light))
        for puff in range(8):
            radius = 3.2 + 1.3 * math.sin(puff * 2.2 + step * math.pi / 2)
            for x, y, _, v in oval(6 + puff * 4.6, 52 + puff % 2 * 2, radius + 1, radius):
                canvas.dot(x, y, WHITE if v < 0.4 else SEA[4])
    return Art(frames, frame_time=0.09)


def cave_mouth() -> Art:
    canvas = Canvas(40, 34)
    for x, y, u, v in oval(20, 30, 17, 28):
        if y < 32:
            reach = u * u + v * v
            canvas.dot(
                x, y, shade(CLIFF, rock_light(y, x) + 0.1) if reach > 0.66 else INK if reach > 0.5 else CAVE_WALL[0]
            )
    timber = dict(zip("odml", WOOD))
    for x in (7, 29):
        canvas.stamp(x, 11, "olmo " * 22, timber)
    canvas.stamp(5, 8, " ".join(f"o{letter * 28}o" for letter in "olmo"), timber)
    return Art([canvas], (12, 26, 28, 34), "Trigger")
