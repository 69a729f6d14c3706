"""Ground, surf and sea tiles. A tile is drawn from the ground at its four corners, so neighbours always join."""

import math
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from art.canvas import Canvas, grain
from art.color import Color, faded
from definitions import TILE, Art, Box
from palette import GRASS, PLASTER, SAND, SEA, SHADE, WHITE, WOOD

TURN = 2 * math.pi


class Ground(IntEnum):
    """Each kind up to grass lies on those before it. The rest lie on grass."""

    DEEP = 0
    REEF = 1
    SHALLOWS = 2
    SAND = 3
    GRASS = 4
    MEADOW = 5
    PATH = 6
    PAVING = 7
    SOIL = 8


@cache
def facet(x: int, y: int, width: int, height: int, period: int, seed: int = 0) -> tuple[int, int]:
    """Which stone of an irregular paving holds a pixel. The stones are about that size, and repeat."""

    def distance(stone: tuple[int, int]) -> float:
        column, row = stone[0] % (period // width), stone[1] % (period // height)
        cx = stone[0] + 0.2 + 0.6 * grain(column, row, seed) + row % 2 * 0.4
        cy = stone[1] + 0.2 + 0.6 * grain(column, row, seed + 1)
        return abs(x / width - cx) ** 3 + abs(y / height - cy) ** 3

    column, row = min(((x // width + dx, y // height + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)), key=distance)
    return column % (period // width), row % (period // height)


def paving_color(x: int, y: int, seed: int) -> Color:
    along = x + y // 4 % 2 * 4
    if y % 4 == 3 or along % 8 == 7 or (along % 8 in (0, 6) and y % 4 == 2):
        return GRASS[2] if grain(x // 3, y // 2, seed) < 0.12 else PLASTER[0]
    tone = grain(along // 8 % 2, y // 4, seed if along % 16 >= 8 else 0)
    return PLASTER[2] if y % 4 == 0 and along % 8 < 4 and tone > 0.4 else SAND[1] if tone < 0.25 else PLASTER[1]


def depth(covered: Sequence[bool], x: float, y: float, roughness: float = 1, seed: int = 0) -> float:
    """Roughly how many pixels a point lies inside the shape that covers these corners; negative outside."""
    u, v = (min(1, max(0, (value + 0.5) / TILE)) for value in (x, y))
    top_left, top_right, bottom_left, bottom_right = covered
    level = (top_left * (1 - u) + top_right * u) * (1 - v) + (bottom_left * (1 - u) + bottom_right * u) * v
    # The ripple repeats with the tile, and the seed's bulge fades out at its edges.
    ripple = 0.5 * math.sin(TURN * (u + v) + 1) + 0.4 * math.sin(TURN * (u - 2 * v))
    bulge = 2 * math.sin(seed * 2.4) * math.sin(math.pi * u) * math.sin(math.pi * v)
    return (level - 0.5) * TILE + (ripple + bulge) * roughness


def water_color(corners: Sequence[Ground], x: int, y: int, seed: int) -> Color | None:
    """Translucent, so that the sea's animation shows through."""
    dither = 0.8 if (x + y) % 2 else -0.8
    if depth([kind >= Ground.SAND for kind in corners], x, y, 0.6) + dither > -5.5:
        return faded(SEA[4], 190)
    if depth([kind >= Ground.SHALLOWS for kind in corners], x, y, 1, seed) + dither > 0:
        return faded(SEA[3], 190)
    if depth([kind >= Ground.REEF for kind in corners], x, y, 1, seed) + dither > 0:
        return faded(SEA[3], 84)
    return None


def turf_color(corners: Sequence[Ground], x: int, y: int, seed: int) -> Color:
    speck = grain(x, y, seed)
    paved = [kind == Ground.PAVING for kind in corners]
    if depth(paved, (x + y // 4 % 2 * 4) // 4 * 4 + 1 - y // 4 % 2 * 4, y // 4 * 4 + 2, 1, seed) > 0:
        return paving_color(x, y, seed)
    if (soil := depth([kind == Ground.SOIL for kind in corners], x, y, 0.5)) > -1:
        furrow = (3, 2, 2, 2, 2, 1, 1, 2)[(y + (grain(x // 3, y // 8) < 0.3)) % 8]
        return GRASS[1] if soil < 0 else WOOD[1] if soil < 1 or speck < 0.04 else WOOD[furrow]
    trodden = [kind in (Ground.PATH, Ground.PAVING) for kind in corners]
    path = depth(trodden, x, y, 0.8, seed) + 1.5 + (grain(x // 2, y // 2, seed) - 0.5) * 1.6
    if path > 0:
        if depth(trodden, x, y - 1, 0.8, seed) < -0.9:
            return WOOD[3]
        return SAND[2] if speck > 0.97 else SAND[0] if speck < 0.06 or path < 1 else SAND[1]
    if path > -1:
        return GRASS[2]
    meadow = depth([kind == Ground.MEADOW for kind in corners], x, y, 1, seed) + (grain(x, y // 2, seed) - 0.5) * 5
    return GRASS[2] if meadow > 0 else GRASS[3]


def ground_color(corners: Sequence[Ground], x: int, y: int, seed: int) -> Color | None:
    grassy = [kind >= Ground.GRASS for kind in corners]

    def turf(rise: int) -> bool:
        return depth(grassy, x, y - rise, 0.7, seed) + (grain(x // 2, 0, seed) - 0.5) > 1

    if turf(0):
        if not turf(-1):
            return GRASS[1]
        if not turf(1) or depth(grassy, x, y, 0.7, seed) < 1.7:
            return GRASS[1]
        return GRASS[4] if not turf(-2) or not turf(2) else turf_color(corners, x, y, seed)
    # The turf stands above the beach, so a bank of earth shows on its south side.
    for rise, color in enumerate((GRASS[0], WOOD[1], WOOD[2], WOOD[2], SAND[0]), start=1):
        if turf(rise):
            return WOOD[1] if color == WOOD[2] and grain(x, y // 2, seed) < 0.25 else color
    sand = depth([kind >= Ground.SAND for kind in corners], x, y, 0.6)
    if sand < -1:
        return water_color(corners, x, y, seed)
    if sand < 3.4 + (x + y) % 2:
        return SAND[1]
    speck = grain(x, y, seed)
    return SAND[3] if speck > 0.965 else SAND[1] if speck < 0.025 else SAND[2]


@cache
def ground_tile(corners: Sequence[Ground], seed: int) -> Canvas:
    tile = Canvas(TILE, TILE)
    for x, y in tile.points():
        if color := ground_color(corners, x, y, seed):
            tile.dot(x, y, color)
    if all(kind in (Ground.GRASS, Ground.MEADOW) for kind in corners):
        for tuft in range(seed % 3):
            x, y = 1 + int(grain(tuft, 1, seed) * 10), 1 + tuft * 7 + int(grain(tuft, 2, seed) * 4)
            below = GRASS.index(tile.pixels[x + 2, y + 1])
            blades = "l.l.. d.d.l .dd.d" if (seed + tuft) % 2 else "..l. l.d. d.d."
            tile.stamp(x, y, blades, {"d": GRASS[below - 1], "l": GRASS[below + 1]})
    return tile


def blocked_box(land: Sequence[bool]) -> Box | None:
    """The smallest box around the quarters of a tile that cannot be walked on, if it has any."""
    if all(land):
        return None
    half = TILE // 2
    xs, ys = zip(*((index % 2 * half, index // 2 * half) for index, dry in enumerate(land) if not dry))
    return min(xs), min(ys), max(xs) + half, max(ys) + half


def surf(land: Sequence[bool]) -> Art:
    """A wave that runs up the beach and back."""
    frames = []
    for step in range(6):
        tile, phase = Canvas(TILE, TILE), step / 6
        front = -0.6 + 3.4 * (1 - math.cos(TURN * phase)) / 2
        follower = -6.6 + 4.5 * ((phase + 0.9) % 1)
        for x, y in tile.points():
            shore = depth(land, x, y, 0.6)
            if front - 1.4 < shore <= front:
                tile.dot(x, y, faded(WHITE, 240))
            elif front - 2.6 < shore <= front and grain(x, y, step // 2) < 0.4:
                tile.dot(x, y, faded(WHITE, 170))
            elif -1 <= shore <= front:
                tile.dot(x, y, faded(SEA[4], 170))
            elif abs(shore - follower) < 0.5 and grain(x // 3, y // 3) < 0.7:
                tile.dot(x, y, faded(WHITE, 70 + int(120 * ((phase + 0.9) % 1))))
        frames.append(tile)
    return Art(frames, frame_time=0.3)


def bank(land: Sequence[bool]) -> Art:
    """The stream's edge: ripples that run south."""
    frames = [Canvas(TILE, TILE) for _ in range(4)]
    for step, tile in enumerate(frames):
        for x, y in tile.points():
            shore = depth(land, x, y, 0.6)
            if shore < -1 and grain(x, (y - step * 4 + x * 5) % TILE // 4, 3) < (0.4 if shore > -2.5 else 0.06):
                tile.dot(x, y, faded(WHITE, 130))
    return Art(frames, frame_time=0.16)


def calm_sea() -> Canvas:
    tile = Canvas(TILE, TILE)
    tile.rect(0, 0, TILE, TILE, SEA[1])
    return tile


def wavelet(seed: int) -> Art:
    """A crest that rises, glints and sinks; each seed has its own place and moment."""
    shapes = [
        "....... ..mmm..",
        "..mmm.. .mdddm.",
        "..lll.. mmdddmm",
        "..lwl.. mldddlm",
        "...ll.. mm.ddmm",
        "....... .m...mm",
        ".",
        ".",
    ]
    colors = {"d": SEA[0], "m": SEA[2], "l": SEA[4], "w": WHITE}
    frames = [calm_sea() for _ in shapes]
    for step, tile in enumerate(frames):
        x, y = int(grain(seed, 0) * 9), 1 + int(grain(seed, 1) * 12)
        tile.stamp(x, y, shapes[(step + seed * 3) % len(shapes)], colors)
        tile.rect((x + 7) % 11 + step // 4, (y + 7) % 15, 4, 1, SEA[2])
    return Art(frames, frame_time=0.24 + seed % 3 * 0.03)


def pier(east: bool, end: bool) -> Art:
    """Half of the pier's width. The outer edge blocks, and so does the whole of the last row."""
    tile = Canvas(TILE, TILE)
    if end:
        tile.rect(0, 0, TILE, 9, faded(SHADE, 70))
        tile.rect(0, 0, TILE, 3, WOOD[1])
        tile.rect(0, 3, TILE, 1, WOOD[0])
        tile.stamp(0, 0, "oddo oddo oddo oddo oddo oddo oddo wwww", {"o": WOOD[0], "d": WOOD[1], "w": SEA[4]})
    else:
        for x, y in tile.points():
            worn = grain(x // 5, y, east) < 0.2
            tile.dot(x, y, (WOOD[3] if worn else WOOD[4], WOOD[3], WOOD[3], WOOD[2])[y % 4])
        tile.rect(0, 0, 1, TILE, WOOD[0])
        tile.stamp(0, 3, ".oo. ollo ommo oddo oddo .oo.", dict(zip("odml", (WOOD[0], WOOD[1], WOOD[2], WOOD[4]))))
    edge = (TILE - 3, 0, TILE, TILE) if east else (0, 0, 3, TILE)
    return Art([tile.mirrored() if east else tile], (0, 0, TILE, TILE) if end else edge)


def bridge(south: bool) -> Art:
    """Half of the bridge's width, with a rail that blocks."""
    tile = Canvas(TILE, TILE)
    for x, y in tile.points():
        if y < 13 if south else y > 3:
            worn = grain(x, y // 5, south) < 0.2
            tile.dot(x, y, (WOOD[3] if worn else WOOD[4], WOOD[3], WOOD[3], WOOD[2])[x % 4])
    top = 8 if south else 1
    tile.rect(0, top + 3, TILE, 2, WOOD[2] if south else WOOD[1])
    for y, color in enumerate((WOOD[0], WOOD[4], WOOD[2], WOOD[0])):
        tile.rect(0, top + y, TILE, 1, color)
    if south:
        tile.rect(0, 13, TILE, 1, WOOD[0])
        tile.rect(0, 14, TILE, 2, faded(SHADE, 90))
    tile.stamp(6, top - 1, ".oo. ollo ommo oddo oddo oddo .oo.", dict(zip("odml", (*WOOD[:3], WOOD[4]))))
    return Art([tile], (0, 11, TILE, TILE) if south else (0, 0, TILE, 5))
