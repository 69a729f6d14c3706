"""The plan of the island, in cells: which ground lies at each cell corner, and where things stand."""

import math
from enum import IntEnum
from functools import cache

from art.canvas import SIDES, grain

COLUMNS, ROWS = 48, 32
Point = tuple[float, float]
Oval = tuple[float, float, float, float]


class Ground(IntEnum):
    """Each kind up to grass lies on those before it. Meadow and path lie on grass."""

    DEEP = 0
    REEF = 1
    SHALLOWS = 2
    SAND = 3
    GRASS = 4
    MEADOW = 5
    PATH = 6


LAND: list[Oval] = [
    (22, 14.5, 14.5, 9.2),
    (12, 20, 7.4, 6.6),
    (35, 18, 7.2, 5.2),
    (31, 9, 8.4, 5.6),
    (14, 8.5, 7.6, 5.2),
    (41.5, 27.5, 2.3, 1.4),
]
POND: Oval = (29.5, 10.5, 3.4, 2.2)
PATHS: list[list[Point]] = [
    [(19, 16), (19, 18), (25, 18), (25, 21)],
    [(25, 18), (30, 18), (30, 19), (36, 19), (36, 18)],
    [(19, 18), (15, 18), (15, 19), (12, 19), (12, 20)],
    [(24, 18), (24, 11), (22, 11), (22, 8)],
]
PIER_COLUMN, PIER_ROWS = 24, range(23, 27)
STEPS_ROW = 21

HERO: Point = (25, 19.2)
STARS: list[Point] = [(30, 22.2), (25, 25.4), (38.6, 19.6), (35, 9), (22, 7.6), (12.5, 7.5), (9.2, 23), (18.4, 12.2)]
SMOKE: Point = (20.5, 11.9)
SCENERY: dict[str, list[Point]] = {
    "cottage": [(19, 16)],
    "lighthouse": [(36, 17.8)],
    "boat": [(27.6, 26.2)],
    "oak": [(14.6, 14.6), (27.4, 15.6), (10.5, 17), (25.5, 8), (33.5, 7.2), (18.5, 8.2), (11.6, 12), (9, 20.6)],
    "apple_tree": [(32.4, 16.4), (16.4, 10.6), (30, 6.8), (15, 22.8)],
    "cherry_tree": [(22.6, 14.2), (34.6, 12), (12.4, 15.4)],
    "pine": [(10, 7.6), (11.6, 6.2), (14, 5.8), (15.8, 6.9), (9.2, 10), (13.6, 9.8), (36.8, 9.2), (20.2, 7.4)],
    "bush": [(16, 16.3), (22.2, 16.5), (29.2, 16.2), (34.2, 17.9), (38, 17.6), (11.4, 24), (26, 13), (27.6, 7.2)],
    "rock": [(33.4, 22.2), (40.6, 17.8), (7, 21.6), (32.8, 13.4), (41.6, 27.9), (17.6, 23.4)],
    "sea_rock": [(20.6, 26.2), (35.4, 25.2), (3.4, 14), (43.4, 11)],
    "fence": [(x + 0.5, 20.9) for x in range(18, 23)],
    "pumpkin": [(18.7, 20), (20.6, 19.9), (22.3, 20.1)],
    "campfire": [(12, 21.9)],
    "sign": [(26.4, 20.2)],
    "lily": [(28.4, 10.6), (30.8, 11.8), (31, 10.2)],
}
CLOUDS: list[Point] = [(10, 17.5), (40.5, 30.4), (33, 7), (6, 6), (14, 31)]


def inside(x: float, y: float, shape: Oval) -> bool:
    return math.hypot((x - shape[0]) / shape[2], (y - shape[1]) / shape[3]) <= 1


def on_path(x: int, y: int) -> bool:
    return any(
        min(ax, bx) <= x <= max(ax, bx) and min(ay, by) <= y <= max(ay, by)
        for path in PATHS
        for (ax, ay), (bx, by) in zip(path, path[1:])
    )


def is_land(x: int, y: int) -> bool:
    return any(inside(x, y, shape) for shape in LAND)


def distance_to_coast(x: int, y: int) -> float:
    nearby = ((dx, dy) for dx in range(-5, 6) for dy in range(-5, 6))
    return min((math.hypot(dx, dy) for dx, dy in nearby if is_land(x + dx, y + dy) != is_land(x, y)), default=9)


def is_inland(x: int, y: int) -> bool:
    """Past the beach, which is wider in the south."""
    return is_land(x, y) and distance_to_coast(x, y) > (2.5 if y > 19 else 1.3)


@cache
def ground(x: int, y: int) -> Ground:
    """The ground at the top-left corner of a cell."""
    distance = distance_to_coast(x, y)
    drift = math.sin(x * 0.55 + y * 0.3) + math.sin(y * 0.7 - x * 0.25 + 1)
    if not is_land(x, y):
        if distance < 1.7 + drift * 0.25:
            return Ground.SHALLOWS
        return Ground.REEF if distance < 3.4 + drift * 0.4 else Ground.DEEP
    if inside(x, y, POND):
        return Ground.SHALLOWS
    # A lone corner of turf would make a spike.
    if not is_inland(x, y) or sum(is_inland(x + dx, y + dy) for dx, dy in SIDES) < 2:
        return Ground.SAND
    if on_path(x, y):
        return Ground.PATH
    return Ground.MEADOW if distance > 2.9 and drift + grain(x, y) * 0.5 > 0.65 else Ground.GRASS


def corners(column: int, row: int) -> tuple[Ground, ...]:
    """Top-left, top-right, bottom-left, bottom-right."""
    return tuple(ground(column + dx, row + dy) for dy in (0, 1) for dx in (0, 1))
