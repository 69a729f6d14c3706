"""Gathers the pictures into Tiled tilesets, with their classes, bodies and animations."""

import fox
import scenery
import terrain
import things
from palette import Theme
from things import phases
from tiled import Tileset, add

VARIANTS = 3
TUFTS = 6
VINES = 3


def ground_tiles(theme: Theme) -> Tileset:
    tiles = Tileset(f"{theme.name}_ground", 16, holds_objects=False)
    for variant in range(VARIANTS):
        for shape in terrain.SHAPES:
            tiles.add((shape, variant), [terrain.ground(theme, shape, variant)])
        tiles.end_row()
    for ends in ((True, False), (False, False), (False, True)):
        tiles.add(("plank", *ends), [terrain.plank(*ends)], collision="one_way")
    tiles.add("post", [terrain.post()])
    tiles.add("thorns", [terrain.thorns()], kind="thorns", body=(3, 9, 10, 7), collision="trigger")
    surface = [terrain.water(theme, phase) for phase in phases(8)]
    tiles.add("surface", surface, kind="water", body=(0, 10, 16, 6), milliseconds=130, collision="trigger")
    tiles.add("depths", [terrain.water(theme, None)], collision=False)
    tiles.add("abyss", [terrain.abyss(theme)], collision=False)
    tiles.add("waterfall", [terrain.waterfall(theme, step) for step in range(4)], milliseconds=80)
    tiles.add("foam", [terrain.foam(theme, step) for step in range(4)], milliseconds=80)
    for side in (-1, 0, 1):
        for variant in range(VARIANTS):
            tiles.add(("wall", side, variant), [terrain.cave_wall(theme, variant, side)])
    for seed in range(TUFTS):
        tiles.add(("tuft", seed), [terrain.tuft(theme, seed, sway) for sway in (0, 1)], milliseconds=500 + seed * 70)
    for seed in range(VINES):
        tiles.add(("vine", seed), [terrain.vine(theme, seed)])
    tiles.add("ladder", [terrain.ladder(False)], collision="trigger", ladder=True)
    tiles.add("ladder top", [terrain.ladder(True)], collision="one_way", ladder=True)
    slopes = [slope for run in terrain.SLOPES.values() for slope in run]
    for slope in slopes:
        tiles.add(("slope", slope), [terrain.hillside(theme, slope, 0)], polygon=terrain.outline(slope))
    for slope in slopes:
        tiles.add(("under", slope), [terrain.hillside(theme, slope, 1)])
    for slope in slopes:
        tiles.add(("tuft", slope), [terrain.hill_tuft(theme, slope, sway) for sway in (0, 1)], milliseconds=600)

    # With this, Tiled's terrain brush picks the edges and corners.
    brush = add(add(tiles.details, "wangsets"), "wangset", name="Ground", type="mixed", tile=-1)
    add(brush, "wangcolor", name="Ground", color="#52ab4a", tile=-1, probability=1)
    for variant in range(VARIANTS):
        for shape in filter(any, terrain.SHAPES):
            add(brush, "wangtile", tileid=tiles.ids[shape, variant], wangid=",".join(str(int(on)) for on in shape))
    return tiles


def scenery_tiles(theme: Theme) -> list[Tileset]:
    large, small = Tileset(f"{theme.name}_trees", 5), Tileset(f"{theme.name}_shrubs", 5)
    for tiles, keys, frames in ((large, "TtYIA", scenery.large(theme)), (small, "0123f", scenery.small(theme))):
        for key, frame in zip(keys, frames):
            tiles.add(key, [frame])
    return [large, small]


def actor_tiles() -> list[Tileset]:
    """The keys are the letters of `levels.py`."""
    tiles, trigger = Tileset("things", 8), {"collision": "trigger"}
    tiles.add("@", fox.idle(), kind="hero", body=(11, 16, 10, 15), milliseconds=160)
    tiles.add("run", fox.run())
    tiles.add("air", fox.jump() + fox.fall() + fox.hurt())
    tiles.add("climb", fox.climb())
    tiles.end_row()
    tiles.add("cheer", fox.cheer())
    tiles.end_row()
    lanterns = [things.lantern(None), *map(things.lantern, phases(4))]
    tiles.add("L", lanterns, kind="lantern", body=(8, -48, 16, 80), **trigger)
    tiles.add("?", [things.sign()], kind="sign", body=(-8, -16, 48, 48), **trigger, text="")
    tiles.end_row()
    mushrooms = [things.mushroom(squash) for squash in (0, 3, -4, -2, 1)]
    tiles.add("m", mushrooms, kind="mushroom", body=(7, 21, 18, 11), **trigger)
    tiles.end_row()
    for key, draw, count, body, milliseconds, properties in (
        ("o", things.ember, 8, (10, 17, 12, 14), 90, {}),
        ("+", things.heart, 8, (10, 18, 12, 12), 110, {}),
        ("b", things.beetle, 8, (9, 21, 14, 11), 70, {"speed": 1.5}),
        ("x", things.burr, 8, (10, 20, 12, 12), 60, {"speed": 2.0}),
        ("w", things.wasp, 4, (10, 20, 12, 9), 60, {"seconds": 1.5}),
    ):
        frames = [draw(phase) for phase in phases(count)]
        tiles.add(key, frames, kind=draw.__name__, body=body, milliseconds=milliseconds, **trigger, **properties)
    beacon, raft = Tileset("beacon", 9), Tileset("raft", 1)
    beacon.add(
        "B", [things.beacon(None), *map(things.beacon, phases(8))], kind="beacon", body=(0, -48, 48, 128), **trigger
    )
    raft.add("R", [things.raft()], kind="raft", body=(0, 0, 48, 8), collision="one_way", seconds=2.5)
    return [tiles, beacon, raft]
