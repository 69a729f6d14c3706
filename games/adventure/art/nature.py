"""Trees, flowers, rocks and clouds."""

import math

from art.canvas import Canvas, grain, oval
from art.color import Color, Ramp, faded, shade
from definitions import Art, Box
from palette import BLOSSOM, GOLD, GRASS, LEAF, PINE, RED, SAND, SEA, SHADE, STONE, WHITE, WOOD


def foliage(canvas: Canvas, cx: float, cy: float, rx: float, ry: float, colors: Ramp, seed: int) -> None:
    """A dome of leafy clumps, each lit as a whole by its place, and again by its own curve."""
    count = int(rx * ry / 7)
    clumps = []
    for index in range(count):
        reach, angle = math.sqrt((index + 0.5) / count), index * 2.39996 + seed
        clumps.append((reach * math.cos(angle), reach * math.sin(angle), 3.8 + 1.6 * grain(index, seed)))
    # Upper clumps overlap lower ones, as seen from above.
    for across, down, radius in sorted(clumps, key=lambda clump: -clump[1]):
        x0, y0 = cx + across * (rx - 4), cy + down * (ry - 3.5)
        for x, y, _, _ in oval(x0 + 0.5, y0 + 1.4, radius, radius * 0.85):
            if canvas.pixels.get((x, y)) in colors[2:]:
                canvas.dot(x, y, colors[colors.index(canvas.pixels[x, y]) - 1])
        for x, y, u, v in oval(x0, y0, radius, radius * 0.85):
            if u * u + v * v < 0.7 or grain(x, y, seed) > 0.3:
                light = 0.58 - 0.17 * across - 0.27 * down - 0.1 * u - 0.12 * v + (grain(x // 2, y, seed) - 0.5) * 0.14
                canvas.dot(x, y, shade(colors[1:], light))


def trunk(canvas: Canvas, cx: int, bottom: int) -> None:
    rows = ".oddddo. " * 6 + ".omdddo. .ommddo. .olmddo. .olmmdo. .olmddo. ollmmddo lmomdodd"
    canvas.stamp(cx - 4, bottom - 13, rows, dict(zip("odml", (WOOD[1], WOOD[1], WOOD[2], WOOD[3]))))


def swaying(canvas: Canvas, crown: int, body: Box, frame_time: float) -> Art:
    """A gust passes down the rows above `crown`, and moves them by a pixel."""
    frames = [canvas]
    for reach in (crown // 2, crown):
        frames.append(Canvas(canvas.width, canvas.height))
        for (x, y), color in canvas.pixels.items():
            frames[-1].dot(x + (y < reach), y, color)
    return Art(frames, body, frame_time=frame_time, order=(0, 0, 0, 1, 2, 2, 1))


def broadleaf(colors: Ramp, seed: int, fruit: bool = False) -> Art:
    canvas = Canvas(48, 56)
    trunk(canvas, 24, 50)
    foliage(canvas, 24, 22, 19, 18, colors, seed)
    if fruit:
        for x, y in ((13, 22), (20, 13), (30, 16), (23, 25), (33, 26), (17, 31), (28, 32)):
            canvas.stamp(x, y, "lm. mmd .d.", {"l": RED[4], "m": RED[2], "d": RED[1]})
    canvas.outline(colors[0])
    canvas.shadow(26, 49, 19, 7, SHADE)
    return swaying(canvas, 30, (19, 44, 29, 51), 0.3 + seed * 0.03)


def pine() -> Art:
    canvas = Canvas(36, 58)
    trunk(canvas, 18, 53)
    for top, height, spread in ((26, 19, 15), (17, 18, 12.5), (9, 16, 9.5), (1, 14, 6.5)):
        for x, y in canvas.points():
            u, v = (x + 0.5 - 18) / spread, (y - top) / height
            hem = 1 - 0.22 * u * u - (0, 0.06, 0.12, 0.06)[x % 4]
            if 0 <= v <= hem and abs(u) <= v * 1.1 + 0.06:
                canvas.dot(x, y, shade(PINE[1:], 0.16 + 0.5 * v - 0.36 * u + (grain(x, y // 2) - 0.5) * 0.2))
            elif hem < v <= hem + 0.14 and canvas.pixels.get((x, y)) in PINE:
                canvas.dot(x, y, PINE[1])
    canvas.outline(PINE[0])
    canvas.shadow(20, 52, 15, 6, SHADE)
    return Art([canvas], (13, 47, 23, 54))


def bush() -> Art:
    canvas = Canvas(26, 22)
    foliage(canvas, 12.5, 10.5, 10, 8, LEAF, 4)
    for x, y in ((7, 9), (13, 6), (16, 11), (10, 13)):
        canvas.stamp(x, y, "lm", {"l": BLOSSOM[5], "m": BLOSSOM[3]})
    canvas.outline(LEAF[0])
    canvas.shadow(14, 17.5, 12, 4.5, SHADE)
    return Art([canvas], (5, 12, 21, 19))


def boulder() -> Canvas:
    canvas = Canvas(26, 20)
    for shape in ((11, 10, 8, 7.5), (18, 13, 5, 4)):
        for x, y, u, v in oval(*shape):
            if y < 16:
                facet = 0.75 if v < -0.15 + 0.3 * u and u < 0.45 else 0.4 if u < 0.15 else 0.15
                canvas.dot(x, y, shade(STONE[1:], facet - 0.1 * u - 0.1 * v - 0.12))
    canvas.outline(STONE[0])
    return canvas


def rock() -> Art:
    canvas = boulder()
    canvas.shadow(14, 16, 12, 4, SHADE)
    return Art([canvas], (4, 10, 22, 17))


def sea_rock() -> Art:
    frames = [boulder() for _ in range(4)]
    for canvas, swell in zip(frames, (0, 0.8, 1.5, 0.8)):
        for x, y, u, v in oval(13, 15, 11.5 + swell, 3.5 + swell):
            if (x, y) not in canvas.pixels:
                canvas.dot(x, y, faded(WHITE, 210) if u * u + v * v > 0.6 else faded(SEA[4], 170))
    return Art(frames, frame_time=0.45)


def flowers(petal: Color, heart: Color, seed: int) -> Art:
    frames = [Canvas(16, 16) for _ in range(2)]
    colors = {"p": petal, "h": heart, "g": GRASS[1], "d": GRASS[0]}
    for sway, canvas in enumerate(frames):
        for index, (x, y) in enumerate(((1, 3), (9, 0), (7, 9))[: 2 + seed % 2]):
            x, y = x + int(grain(index, seed) * 3), y + int(grain(seed, index) * 2)
            canvas.stamp(x, y + 3, "gdg .d.", colors)
            canvas.stamp(x + (sway + index) % 2, y, ".p. php .p.", colors)
    return Art(frames, frame_time=0.6 + 0.11 * seed)


def tall_grass() -> Art:
    frames = [Canvas(16, 16) for _ in range(2)]
    colors = {"l": GRASS[4], "g": GRASS[1], "d": GRASS[0]}
    for canvas, tips in zip(frames, ("...l... l..g..l", "....l.. .l.g..l")):
        canvas.stamp(4, 5, tips + " g.lg.lg .ggg.g. .gdgdg. ..ddd..", colors)
    return Art(frames, frame_time=0.8)


def shell() -> Art:
    canvas = Canvas(16, 16)
    canvas.stamp(5, 6, ".www. wpwpw wpwpw spwps .sss.", {"w": WHITE, "p": BLOSSOM[3], "s": SAND[0]})
    return Art([canvas])


def lily() -> Art:
    canvas = Canvas(16, 16)
    colors = {"g": LEAF[3], "l": LEAF[4], "d": SEA[2], "p": BLOSSOM[3], "w": BLOSSOM[5], "y": GOLD[2]}
    canvas.stamp(1, 6, "..llll... .llgggg.. llgggg... lgggggggg dgggggggd .ddggggd. ...dddd..", colors)
    canvas.stamp(3, 5, ".w.w. pwywp .ppp.", colors)
    canvas.stamp(10, 2, ".lll. lgg.. dgggd .ddd.", colors)
    return Art([canvas])


def reeds() -> Art:
    frames = [Canvas(16, 20) for _ in range(2)]
    for sway, canvas in enumerate(frames):
        for x, height in ((4, 11), (7, 16), (10, 13), (12, 8)):
            canvas.line(x, 18, x + sway + (x - 8) // 3, 19 - height, LEAF[2 + x % 2])
            if height > 10:
                canvas.stamp(x + sway + (x - 8) // 3, 17 - height, "lm md md", dict(zip("dml", WOOD[1:])))
    return Art(frames, frame_time=0.9)


def bramble() -> Art:
    canvas = Canvas(20, 22)
    foliage(canvas, 10, 11, 8, 8, PINE, 7)
    for x, y, to_x, to_y in ((2, 13, 9, 4), (9, 4, 16, 9), (4, 8, 13, 16), (13, 16, 17, 12), (3, 16, 8, 12)):
        canvas.line(x, y + 1, to_x, to_y + 1, BLOSSOM[0])
        canvas.line(x, y, to_x, to_y, BLOSSOM[1])
        canvas.dot((x + to_x) // 2, (y + to_y) // 2 - 1, BLOSSOM[4])
    canvas.outline(PINE[0])
    canvas.shadow(10, 18, 10, 4, SHADE)
    return Art([canvas], (2, 6, 18, 20))


def cloud_shadow() -> Art:
    canvas = Canvas(168, 72)
    puffs = ((20, 31, 18, 9), (90, 31, 19, 9), (72, 23, 18, 14), (48, 19, 20, 17), (32, 28, 15, 12), (58, 33, 28, 12))
    cover = {(x, y) for puff in puffs for x, y, _, _ in oval(*(1.5 * value for value in puff))}
    for x, y in cover:
        rim = any((x + dx, y + dy) not in cover for dx, dy in ((4, 0), (-4, 0), (0, 3), (0, -3)))
        canvas.dot(x, y, faded(SHADE, 14 if rim else 28))
    return Art([canvas])
