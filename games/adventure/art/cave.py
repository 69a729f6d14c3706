"""The cave: which cell corners can be walked on, and where things stand."""

from functools import cache

import cliffs
import terrain
import things
from definitions import Record, Sheet, layer
from placing import Stage, inside, script
from village import corners

SIZE = (48, 48)
CAVERNS = [(25, 39, 7.4, 3.6), (39, 37, 5.4, 3.4), (11, 15, 7.4, 4.5), (26, 22, 4.6, 3.4), (37, 10, 7.6, 5.2)]
STONE_ROOM = (5, 29, 14, 36)
PASSAGES = [(24, 42, 26, 52), (12, 38, 19, 40), (12, 36, 14, 39), (31, 37, 35, 39), (9, 19, 11, 29), (18, 14, 24, 16)]
PASSAGES += [(22, 16, 24, 21), (29, 21, 38, 23), (36, 15, 38, 22), STONE_ROOM]
POOLS = [(28, 37, 2.4, 1.3), (26.5, 24.5, 2.8, 1.2), (11, 15.5, 1.6, 1.1)]


def within(x: int, y: int, box: tuple[int, int, int, int]) -> bool:
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


@cache
def is_open(x: int, y: int) -> bool:
    return inside(x, y, *CAVERNS) or any(within(x, y, box) for box in PASSAGES)


def is_high(x: int, y: int) -> bool:
    return not any(is_open(x, y + drop) for drop in range(3))


def scene(tiles: Sheet) -> Record:
    walls = cliffs.cave_walls(is_high)

    def is_flooded(x: int, y: int) -> bool:
        return inside(x, y, *POOLS) and is_open(x, y)

    def is_paved(x: int, y: int) -> bool:
        return within(x, y, STONE_ROOM) or inside(x, y, (37, 10, 5, 3.7))

    def floor_tile(column: int, row: int) -> Record | None:
        if not any(corners(is_open, column, row)):
            return None
        flooded = corners(is_flooded, column, row)
        picture = things.cave_floor(column, row, corners(is_paved, column, row), flooded)
        return tiles.tile(picture, terrain.blocked_box([not wet for wet in flooded]))

    def wall_tile(column: int, row: int) -> Record | None:
        if all(corners(is_high, column, row)):
            return None
        return tiles.tile(walls.tile(column, row), terrain.blocked_box(corners(is_open, column, row)))

    layers = [layer("ground", 1, SIZE, floor_tile), layer("walls", 2, SIZE, wall_tile), layer("objects", 3, SIZE)]
    return {"ID": "cave", "Layers": layers}


def sprites(stage: Stage) -> dict[str, list[Record]]:
    put, each = stage.put, stage.each

    def cells(*places: tuple[int, int]) -> list[tuple[float, float]]:
        return [(column + 0.5, row + 1) for column, row in places]

    def glow(color: str, radius: int = 50) -> Record | str:
        return script("Glow", color=color, radius=radius)

    slime = (script("Health", hits=2, debris="jelly"), script("Harmful"), script("Chaser"))
    bat = (script("Health", debris="gloom"), script("Harmful"), script("Bat"))
    blue = [(30.6, 36.6), (19.6, 37.6), (5.2, 13.4), (29.4, 20.4), (42.6, 35.6), (23.4, 24.6), (13.6, 40.4)]
    violet = [(31.4, 7.6), (42.6, 7.6), (31.2, 13), (42.8, 13), (16.6, 12.6), (36, 35), (20.6, 14.2)]
    green = [(22, 36.4), (30, 41.8), (8, 19), (14, 11.4), (33, 21.4), (40, 40.2), (9.2, 24), (5.4, 29.4), (24, 17)]
    plates = enumerate(cells((6, 30), (12, 31), (6, 34)), 1)
    braziers = enumerate([(7.6, 17), (7, 13), (15, 14), (13.6, 17.2)], 1)
    stones = enumerate(cells((8, 31), (10, 33), (9, 34)), 1)
    return {
        "cave_scenery": [
            *each("blue_crystals", blue, glow("#40c8ff70")),
            *each("violet_crystals", violet, glow("#c060ff70")),
            *each("mushrooms", green, glow("#60ffa050", 32)),
            *each(
                "stalagmite",
                [(21, 41.8), (25, 36.2), (6.6, 17.8), (15.4, 18.4), (38, 34.6), (26, 19.6), (34, 6), (40, 6)],
            ),
            put(
                "daylight",
                (25, 48),
                script("Door", area="village", arrival="cliff"),
                glow("#fff0c060", 70),
                name="way_out",
            ),
            put("sign", (13.6, 29.6), script("Talker", topic="stone_sign")),
            put("sign", (12.4, 19.2), script("Talker", topic="fire_sign")),
        ],
        "cave_puzzles": [
            *(put("plate", foot, glow("#40c8ff40", 30), on="ground", name=f"plate_{n}") for n, foot in plates),
            *(put("stone", foot, script("Stone", plate=f"plate_{n}"), name=f"stone_{n}") for n, foot in stones),
            *each("stalagmite", cells((7, 30), (11, 33), (7, 34))),
            put("bell", (7.8, 29.2), script("Talker", topic="bell"), glow("#ffc06050", 40), name="bell"),
            *each("gate", [(9, 27), (10, 27), (11, 27)], script("Gate", opened_by="stones")),
            *(put("brazier", foot, script("Brazier"), name=f"brazier_{n}") for n, foot in braziers),
            *each("gate", [(22, 18.4), (23, 18.4), (24, 18.4)], script("Gate", opened_by="fires")),
            put("chest", (41, 36.4), script("Talker", topic="chest"), script("Chest"), name="cave_chest"),
        ],
        "cave_creatures": [
            put("stand_up", (25, 44.6), script("Hero"), name="hero"),
            stage.marker("entrance", (25, 44.6)),
            stage.marker("lair", (31, 22.4)),
            put(
                "king",
                (37, 8.6),
                script("Health", hits=18, debris="gloom", heart_chance=0, flinches=False),
                script("Harmful"),
                script("King"),
                name="king",
            ),
            *each("slime", [(21, 39), (30, 40), (38, 38), (40.6, 38.6), (15, 39.6), (27, 21.4)], *slime),
            *each("bat", [(37, 36), (8, 14), (14, 12.6), (22, 15), (10, 22)], *bat),
            *each(
                "pot",
                [
                    (23, 36.6),
                    (43.4, 37.6),
                    (34, 21.4),
                    (35, 21.6),
                    (34.4, 23.4),
                    (4.6, 15.6),
                    (30.4, 10.4),
                    (43.6, 10.4),
                ],
                script("Health", debris="shards", heart_chance=0.7),
            ),
        ],
    }
