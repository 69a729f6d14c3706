"""Ground, surf and sea tiles. A tile is drawn from the ground at its four corners, so neighbours always join."""

import math
from collections.abc import Sequence

from art.canvas import Canvas, grain
from art.color import Color, faded
from definitions import Art, Box
from layout import Ground
from palette import GRASS, SAND, SEA, SHADE, STONE, WHITE, WOOD

TILE = 16
TURN = 2 * math.pi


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
    trodden = [kind == Ground.PATH for kind in corners]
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


def water_body(land: Sequence[bool]) -> Box:
    """The smallest box around the quarters of a tile that are water."""
    half = TILE // 2
    xs, ys = zip(*((index % 2 * half, index // 2 * half) for index, dry in enumerate(land) if not dry))
    return min(xs), min(ys), max(xs) + half, max(ys) + half


def surf(land: Sequence[bool]) -> Art:
    """A wave that runs up the beach and back. Its body keeps the hero out of the water."""
    frames = []
    for step in range(8):
        tile, phase = Canvas(TILE, TILE), step / 8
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
    return Art(frames, water_body(land), frame_time=0.26)


def bank(land: Sequence[bool]) -> Art:
    """The pond's edge: a still ripple, and a body as the surf has."""
    tile = Canvas(TILE, TILE)
    for x, y in tile.points():
        if abs(depth(land, x, y, 0.6) + 5.5) < 0.5 and grain(x // 3, y // 3) < 0.5:
            tile.dot(x, y, faded(WHITE, 130))
    return Art([tile], water_body(land))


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


def steps(east: bool) -> Art:
    """Half of the steps that lead down the bank."""
    tile = Canvas(TILE, TILE)
    for y in range(3, 15):
        tile.rect(7, y, 9, 1, (STONE[4], STONE[3], STONE[3], STONE[1])[(y - 3) % 4])
    tile.rect(6, 4, 1, 11, STONE[1])
    tile.rect(6, 15, 10, 1, SAND[0])
    return Art([tile.mirrored() if east else tile])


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
