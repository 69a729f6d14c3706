"""The village in its cove: which ground lies at each cell corner, and where things stand."""

import math
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import cliffs
import nature
import terrain
from art.canvas import SIDES, grain
from definitions import Art, Record, Sheet, layer
from palette import BLOSSOM, DENIM, GOLD, WHITE
from placing import Point, Stage, inside, script
from terrain import Ground

Value = TypeVar("Value")

SIZE = (58, 39)
LAND = [(26, 12, 24, 17), (8, 20, 13, 12), (30, 24, 14, 8.4), (44, 25, 6.4, 5), (46, 4, 14, 9), (4, 4, 14, 14)]
HIGH = [(0, 4, 7, 5), (0, 18, 3.4, 14), (28, 2, 7, 3.6), (55, 3, 7, 9)]
PLAZA = (30, 19, 4.3, 2.7)
PATHS = [
    [(9, 19), (26, 19)],
    [(24, 16), (24, 19)],
    [(30, 19), (30, 29)],
    [(36, 16), (36, 19)],
    [(34, 19), (40, 19), (40, 22), (42, 22), (42, 25), (46, 25)],
    [(40, 19), (40, 13), (43, 13), (43, 7)],
    [(9, 19), (9, 16), (8, 16), (8, 14)],
]
THICKET = [(-1.2, -1.2), (0, -1.5), (1.2, -1.2), (-1.5, 0), (1.5, 0), (-1.2, 1.2), (0, 1.5), (1.2, 1.2)]
PIER_COLUMN, PIER_ROWS = 29, range(31, 36)
BRIDGE_COLUMNS, BRIDGE_ROW = range(14, 19), 18
PLANTS = {
    "daisies": nature.flowers(WHITE, GOLD[2], 1),
    "buttercups": nature.flowers(GOLD[3], GOLD[1], 2),
    "pinks": nature.flowers(BLOSSOM[3], BLOSSOM[5], 3),
    "bluebells": nature.flowers(DENIM[2], WHITE, 4),
    "tall_grass": nature.tall_grass(),
}
SCENERY: dict[str, list[Point]] = {
    "oak": [
        (21.4, 11.6),
        (12.6, 16),
        (5.4, 17.4),
        (36.4, 1.6),
        (25.6, 1.4),
        (49, 1.6),
        (12, 24.4),
        (5.6, 25.4),
        (38.4, 10.4),
        (46.4, 15),
        (34, 3.4),
        (12.4, 3),
    ],
    "apple_tree": [(28.6, 12.4), (37, 24.6), (33.4, 11.2)],
    "cherry_tree": [(20.6, 17), (39.2, 16.2), (33.6, 25.4)],
    "maple": [(4.8, 21.4), (12.8, 11.4), (44, 19.4), (23.6, 3.2), (9, 27), (46, 3.2)],
    "pine": [
        (5, 13),
        (11.6, 8.4),
        (47.4, 11),
        (39, 3.4),
        (41.6, 2.6),
        (50.6, 5),
        (55.4, 6),
        (56.6, 10),
        (54, 2.4),
        (52.4, 8.6),
        (28, 4.6),
        (30.4, 3.6),
    ]
    + [(20, 2.8), (9, 3.4), (6.4, 2.6), (4, 6), (1.4, 8), (1.6, 13), (0.8, 18), (1.8, 22.4), (1, 27), (2, 3)],
    "bush": [
        (27.4, 16.2),
        (32.6, 16.2),
        (19.8, 21.4),
        (47.8, 23.6),
        (25, 9.6),
        (36, 8.2),
        (11, 21.6),
        (26, 4.6),
        (43.6, 3.6),
    ],
    "rock": [(40.6, 30.2), (21.6, 30.2), (23.4, 8.4), (5, 29.6), (47.6, 18.6), (10.8, 17)],
    "sea_rock": [(24.6, 35.4), (43.4, 34), (52.6, 16.4), (11, 35.6), (51, 32)],
    "fence": [(x + 0.5, y) for x in range(21, 27) for y in (22.4, 26)],
    "pumpkin": [(21.4, 23.6), (22.7, 24), (21.5, 24.9)],
    "barrel": [(37.4, 21.6), (28, 31.2), (32.2, 30.8), (33, 31.2)],
    "lily": [(15.6, 10.6), (18.2, 11.2), (16.4, 15)],
    "reeds": [(14.2, 11.6), (19.8, 10), (18, 14), (14.8, 22.6), (17.6, 24.6)],
    "boat": [(32.6, 35.2)],
    "well": [(30, 18.6)],
    "stall": [(35.2, 22)],
}


def is_high(x: int, y: int) -> bool:
    return y <= 4 or inside(x, y, *HIGH)


def is_stream(x: int, y: int) -> bool:
    middle = 16.5 - (y > 21) - (y > 27)
    return abs(x - middle) < 1 or y > 6 and inside(x, y, (16.6, 9, 3.2, 2.8))


def on_path(x: int, y: int) -> bool:
    return any(
        min(ax, bx) <= x <= max(ax, bx) and min(ay, by) <= y <= max(ay, by)
        for path in PATHS
        for (ax, ay), (bx, by) in zip(path, path[1:])
    )


@cache
def is_land(x: int, y: int) -> bool:
    """A lone corner of land would make a spike."""
    return y < 8 or inside(x, y, *LAND) and sum(inside(x + dx, y + dy, *LAND) for dx, dy in SIDES) > 1


def distance_to_coast(x: int, y: int) -> float:
    nearby = ((dx, dy) for dx in range(-5, 6) for dy in range(-5, 6))
    return min((math.hypot(dx, dy) for dx, dy in nearby if is_land(x + dx, y + dy) != is_land(x, y)), default=9)


def is_inland(x: int, y: int) -> bool:
    """Past the beach, which is wider in the south."""
    return is_land(x, y) and distance_to_coast(x, y) > (3.6 if y > 26 else 1.3)


@cache
def ground(x: int, y: int) -> Ground:
    """The ground at the top-left corner of a cell."""
    distance = distance_to_coast(x, y)
    drift = math.sin(x * 0.55 + y * 0.3) + math.sin(y * 0.7 - x * 0.25 + 1)
    if not is_land(x, y):
        if distance < 1.7 + drift * 0.25:
            return Ground.SHALLOWS
        return Ground.REEF if distance < 3.4 + drift * 0.4 else Ground.DEEP
    if is_stream(x, y):
        return Ground.SHALLOWS
    # A lone corner of turf would make a spike.
    if not is_inland(x, y) or sum(is_inland(x + dx, y + dy) for dx, dy in SIDES) < 2:
        return Ground.SAND
    if inside(x, y, PLAZA):
        return Ground.PAVING
    if 21 <= x <= 23 and 23 <= y <= 25:
        return Ground.SOIL
    if on_path(x, y):
        return Ground.PATH
    return Ground.MEADOW if distance > 2.9 and drift + grain(x, y) * 0.5 + (x < 14) > 0.65 else Ground.GRASS


def corners(at: Callable[[int, int], Value], column: int, row: int) -> list[Value]:
    """What a function gives at a cell's top-left, top-right, bottom-left and bottom-right."""
    return [at(column + dx, row + dy) for dy in (0, 1) for dx in (0, 1)]


def deck(column: int, row: int) -> Art | None:
    """The part of the pier or the bridge that is in a cell. The water under it does not block."""
    if column - PIER_COLUMN in (0, 1) and row in PIER_ROWS:
        return terrain.pier(east=column > PIER_COLUMN, end=row == PIER_ROWS[-1])
    if column in BRIDGE_COLUMNS and row - BRIDGE_ROW in (0, 1):
        return terrain.bridge(south=row > BRIDGE_ROW)
    return None


def scene(tiles: Sheet) -> Record:
    heights = cliffs.sea_cliffs(is_high)

    def sea_tile(column: int, row: int) -> Record | None:
        seed = int(grain(column, row, 5) * 10)
        if seed < 5:
            return tiles.showing(f"wave_{seed}", lambda: terrain.wavelet(seed))
        return tiles.tile(terrain.calm_sea())

    def ground_tile(column: int, row: int) -> Record | None:
        kinds = corners(ground, column, row)
        if all(corners(is_high, column, row)):
            kinds = [Ground.SHALLOWS if wet else Ground.MEADOW for wet in corners(is_stream, column, row)]
        variants = 6 if len(set(kinds)) == 1 else 2
        land = [kind >= Ground.SAND for kind in kinds]
        body = terrain.blocked_box(land) if any(land) and not deck(column, row) else None
        return tiles.tile(terrain.ground_tile(tuple(kinds), int(grain(column, row) * variants)), body)

    def wall_tile(column: int, row: int) -> Record | None:
        if not all(corners(is_high, column, row)) and (cliff := heights.tile(column, row)).pixels:
            free = [not rock for rock in corners(heights.is_blocked, column, row)]
            return tiles.tile(cliff, terrain.blocked_box(free))
        return still(planks) if (planks := deck(column, row)) else None

    def plant(column: int, row: int) -> Record | None:
        if (chance := grain(column, row, 7)) > 0.24:
            return None
        # Neighbours share a kind, so that flowers grow in drifts.
        kind = list(PLANTS)[int(grain(column // 3, row // 2, 8) * len(PLANTS))] if chance < 0.18 else "tall_grass"
        return tiles.showing(kind, lambda: PLANTS[kind])

    def object_tile(column: int, row: int) -> Record | None:
        """Plants, shells and foam, none of which blocks."""
        kinds = corners(ground, column, row)
        land = [kind >= Ground.SAND for kind in kinds]
        if all(corners(is_high, column, row)) and not any(corners(is_stream, column, row)):
            return plant(column, row) if grain(column, row, 9) < 0.4 else None
        if wall_tile(column, row):
            return None
        if any(land) and not all(land):
            draw = terrain.bank if max(kinds) >= Ground.GRASS else terrain.surf
            return tiles.showing(draw.__name__ + "".join(str(int(dry)) for dry in land), lambda: draw(land))
        if all(kind == Ground.SAND for kind in kinds) and grain(column, row, 7) < 0.12:
            return still(nature.shell())
        return plant(column, row) if all(kind in (Ground.GRASS, Ground.MEADOW) for kind in kinds) else None

    def still(art: Art) -> Record | None:
        return tiles.tile(art.frames[0], art.body)

    layers = [
        layer("sea", 0, (9, 7), sea_tile, WrapHorizontally=True, WrapVertically=True),
        layer("ground", 1, SIZE, ground_tile),
        layer("walls", 2, SIZE, wall_tile),
        layer("objects", 3, SIZE, object_tile),
        layer("clouds", 4, SIZE, WrapHorizontally=True),
    ]
    return {"ID": "village", "Layers": layers}


def sprites(stage: Stage) -> dict[str, list[Record]]:
    put, each = stage.put, stage.each

    def talker(topic: str) -> Record | str:
        return script("Talker", topic=topic)

    def lamp(radius: int, rise: int) -> Record | str:
        return script("Glow", radius=radius, rise=rise)

    home = (lamp(58, -12), script("Emitter", effect="smoke", shift=[18, -38]))
    beast = (script("Health", hits=2, debris="jelly"), script("Harmful"))
    return {
        "village_scenery": [
            *(sprite for region, feet in SCENERY.items() for sprite in each(region, feet)),
            put("red_cottage", (24, 15.8), *home),
            put("blue_cottage", (36, 15.6), *home),
            put("lighthouse", (46, 24.4), talker("lighthouse"), name="lighthouse"),
            put(
                "waterfall",
                (16.5, 7.6),
                script("Emitter", effect="spray", shift=[0, 22]),
                script("Glow", color="#60c0ff60", radius=70, rise=-30),
            ),
            put("campfire", (25.6, 30.6), script("Glow", radius=56), script("Emitter", effect="embers")),
            *each(
                "lamp_post",
                [(26.4, 18), (33.6, 18), (31.6, 26.6), (19.6, 18.2), (41.4, 21.2), (41.6, 12.2)],
                lamp(52, 10),
            ),
            put("sign", (20, 20.4), talker("wood_sign")),
            put("sign", (44.8, 12.6), talker("cave_sign")),
            put(
                "cave_mouth",
                (43, 6.7),
                script("Door", area="cave", arrival="entrance", needs_lantern=True),
                name="cave_mouth",
            ),
            *each("cloud_shadow", [(8, 14), (30, 8), (44, 22), (20, 30)], script("Drift"), on="clouds"),
        ],
        "village_folk": [
            put("keeper", (43.6, 24.2), talker("keeper"), name="keeper"),
            put("gran", (27.6, 23.6), talker("gran"), name="gran"),
            put("fisher", (30.3, 34.4), talker("fisher"), name="fisher"),
            put("kid", (32, 20.4), talker("kid"), script("Wander", speed=2.2, range=2), name="kid"),
            put("cat", (37.4, 16.6), talker("cat"), name="cat"),
            *each(
                "butterfly", [(23, 20), (35, 9.6), (10, 13), (39, 23), (27, 27)], script("Wander", speed=1.6), ZOrder=2
            ),
        ],
        "village_boats": each("sailing_boat", [(59.4, 22.4), (61.6, 25.4), (59.8, 28)], script("Glow", radius=34)),
        "village_quest": [
            put("stand_down", (30, 23), script("Hero"), name="hero"),
            stage.marker("square", (30, 23)),
            stage.marker("cliff", (43, 8.2)),
            *(stage.marker(f"roost_{n}", foot) for n, foot in enumerate([(24.4, 23.8), (25.8, 24.6), (24.6, 25.2)], 1)),
            *(
                put("hen", foot, script("Wander", speed=1), script("Hen", roost=f"roost_{n}"), name=f"hen_{n}")
                for n, foot in enumerate([(31, 10), (8.6, 24), (38, 29.6)], 1)
            ),
            put("chest", (8, 10.8), talker("chest"), script("Chest"), name="wood_chest"),
            *each("bramble", [(8 + dx, 11 + dy) for dx, dy in THICKET], script("Health", debris="leaves")),
            *each(
                "bramble",
                [(41.4, 7.6), (42, 8.8), (43, 9.4), (44, 8.8), (44.6, 7.6)],
                script("Health", debris="leaves"),
            ),
            *each("pot", [(26.6, 15.2), (33.2, 15), (39, 21)], script("Health", debris="shards", heart_chance=0.5)),
            *each("slime", [(10.4, 13.6), (6.6, 17.6), (10, 22.6), (45, 11)], *beast, script("Chaser")),
            *each(
                "crab",
                [(36, 30.6), (42.6, 28.8), (19.6, 29)],
                script("Health", hits=2, debris="shards"),
                script("Harmful"),
                script("Wander", speed=2.4, range=2),
            ),
        ],
    }
