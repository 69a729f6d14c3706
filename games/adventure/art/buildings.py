"""The cottage, the lighthouse and other things that people made."""

import math

from art.canvas import Canvas, grain, oval
from art.color import Ramp, faded, shade
from definitions import Art
from palette import BLOSSOM, DENIM, GOLD, INK, LEAF, PLASTER, RED, SEA, SHADE, SLATE, STONE, WOOD

TIMBER = dict(zip("odmlh", WOOD))


def masonry(canvas: Canvas, left: int, top: int, width: int, height: int) -> None:
    for y in range(height):
        for x in range(width):
            along = x + y // 3 * 3
            mortar = y % 3 == 2 or along % 6 == 5
            canvas.dot(left + x, top + y, STONE[1] if mortar else STONE[2 + (grain(along // 6, y // 3) > 0.5)])


def door(canvas: Canvas, cx: int, bottom: int, height: int) -> None:
    rows = "...oooooo... .ooddddddoo. " + "oddbbdbbdbdo " + "odlbbdlbdbdo " * (height - 4) + "oddddddddddo"
    canvas.stamp(cx - 6, bottom - height, rows, {"o": WOOD[0], "d": DENIM[0], "b": DENIM[1], "l": DENIM[2]})
    canvas.rect(cx + 2, bottom - height // 2, 1, 2, GOLD[3])


def window(canvas: Canvas, left: int, top: int) -> None:
    colors = TIMBER | {"y": GOLD[3], "w": GOLD[4], "a": GOLD[2], "g": LEAF[3], "p": BLOSSOM[3], "r": RED[2]}
    rows = """
        .ddddddddddd. .daaaadaaaad. .dywyydywyyd. .dwyyydwyyyd. .ddddddddddd. .dyyyydyyyyd.
        .dpyyrdypyrd. ggrgpggrggpgg llllllllllllm dmmmmmmmmmmmd
    """
    canvas.stamp(left, top, rows, colors)


def roof(canvas: Canvas, cx: int, top: int, height: int, colors: Ramp) -> None:
    for y in range(height):
        half = 26 + y * 9 // height
        for x in range(-half, half):
            along = x + y // 5 * 3
            tile = 2 + (grain(along // 6, y // 5, 3) > 0.5 + x / 70 + (y - 12) / 50)
            seam = y % 5 == 4 or (y % 5 == 3 and along % 6 in (0, 5)) or (y % 5 == 2 and along % 6 == 0)
            canvas.dot(cx + x, top + y, colors[tile - 1 if seam else tile])
        canvas.rect(cx - half, top + y, 2, 1, colors[4])
        canvas.rect(cx + half - 2, top + y, 2, 1, colors[1])
    canvas.rect(cx - 26, top - 2, 52, 2, colors[4])
    canvas.rect(cx - 26, top, 52, 1, colors[1])
    canvas.rect(cx - 34, top + height, 68, 2, colors[0])


def cottage(colors: Ramp) -> Art:
    canvas = Canvas(88, 76)
    canvas.rect(14, 40, 60, 24, PLASTER[2])
    canvas.rect(14, 40, 60, 3, PLASTER[0])
    canvas.rect(14, 43, 60, 2, PLASTER[1])
    for x in (14, 34, 52, 72):
        canvas.rect(x, 40, 2, 24, WOOD[2])
        canvas.rect(x + 1, 40, 1, 24, WOOD[1])
    masonry(canvas, 14, 62, 60, 6)
    window(canvas, 19, 47)
    window(canvas, 57, 47)
    door(canvas, 44, 67, 20)
    canvas.rect(36, 67, 16, 2, STONE[3])
    roof(canvas, 44, 8, 30, colors)
    canvas.rect(66, 9, 3, 9, colors[1])
    masonry(canvas, 58, 3, 8, 14)
    canvas.rect(57, 1, 10, 3, STONE[3])
    canvas.rect(59, 2, 6, 1, STONE[0])
    canvas.stamp(
        35,
        18,
        """
        ........hh........ ......hhrrhh...... ....hhrrssrrhh.... ..hhrrssppssrrhh.. hhrrssppppppssrrhh
        rrssppddddddppssrr ..ppppdyyyydppps.. ..ppppdyyyydppps.. ..ppppddddddppps.. ..ppppdyyyydppps..
        ..ppppddddddppps.. ..rrrrrrrrrrrrrr..
        """,
        {"h": colors[4], "r": colors[0], "s": PLASTER[0], "p": PLASTER[2], "d": WOOD[1], "y": GOLD[3]},
    )
    canvas.outline(INK)
    canvas.shadow(48, 66, 40, 9, SHADE)
    return Art([canvas], (13, 42, 75, 69))


def lighthouse(lit: bool) -> Art:
    canvas = Canvas(48, 88)
    for y in range(27, 82):
        half = 8 + (y - 27) * 5 // 54
        for x in range(-half, half):
            u = (x + 0.5) / half
            # The bands sag toward the viewer, which rounds the tower.
            height = y - 2.5 * math.sqrt(1 - u * u)
            light = 0.95 - 0.55 * abs(u + 0.35) - (0.35 if y < 32 else 0)
            if height < 78:
                band = STONE[1:3] if height > 73 else RED[1:4] if (height - 18) // 11 % 2 else [STONE[2], *PLASTER[1:]]
                canvas.dot(24 + x, y, shade(band, light))
    door(canvas, 24, 80, 14)
    canvas.stamp(22, 44, ".oo. oyyo oyyo oyyo oooo", {"o": WOOD[0], "y": GOLD[3]})
    glass = GOLD[2:] if lit else (DENIM[0], INK, INK)
    canvas.rect(18, 13, 12, 11, glass[0])
    canvas.ellipse(24, 18, 5, 5, glass[1])
    canvas.ellipse(24, 18, 2.5, 3, glass[2])
    for x in (17, 20, 27, 30):
        canvas.rect(x, 13, 1, 11, STONE[0])
    for x, y, u, v in oval(24, 13, 9, 9):
        if v < 0:
            canvas.dot(x, y, shade(RED[1:], 0.35 - 0.35 * u - 0.3 * v))
    canvas.rect(23, 1, 2, 3, GOLD[2])
    canvas.rect(12, 24, 24, 2, STONE[3])
    canvas.rect(13, 26, 22, 2, STONE[1])
    canvas.outline(INK)
    canvas.shadow(28, 79, 20, 7, SHADE)
    return Art([canvas], (11, 68, 37, 81))


def boat() -> Art:
    frames = []
    for bob in (0, 1):
        canvas = Canvas(40, 24)
        for rise, inset, color in ((4, 1, DENIM[0]), (3, 0, DENIM[1]), (1, 0, PLASTER[1]), (0, 0, WOOD[4])):
            for x, y, _, _ in oval(16, 9 + rise + bob, 20 - inset, 7):
                if x >= 4:
                    canvas.dot(x, y, color)
        for x, y, _, v in oval(16, 9 + bob, 17, 5.4):
            if x >= 6:
                canvas.dot(x, y, WOOD[0] if v < -0.6 else WOOD[1] if (y - bob) % 3 == 0 else WOOD[2])
        for x in (11, 21):
            canvas.rect(x, 4 + bob, 3, 10, WOOD[3])
            canvas.rect(x + 3, 5 + bob, 1, 9, WOOD[0])
        canvas.outline(INK)
        for x, y, u, v in oval(19, 16, 19 + bob, 7 + bob):
            if (x, y) not in canvas.pixels:
                canvas.dot(x, y, faded(SEA[4], 200) if u * u + v * v > 0.8 else faded(SHADE, 50))
        frames.append(canvas)
    return Art(frames, frame_time=0.9)


def campfire() -> Art:
    frames = [Canvas(24, 24) for _ in range(4)]
    for step, canvas in enumerate(frames):
        canvas.ellipse(12, 17, 7, 3.5, WOOD[0])
        for stone in range(9):
            angle = stone * 2 * math.pi / 9
            for x, y, u, v in oval(12 + 8 * math.sin(angle), 17 - 3.8 * math.cos(angle), 2.3, 2):
                canvas.dot(x, y, shade(STONE[1:4], 0.5 - 0.25 * u - 0.45 * v))
        canvas.outline(STONE[0])
        for color, radius, height in ((RED[2], 4.6, 15), (GOLD[1], 3.7, 12), (GOLD[3], 2.5, 8), (GOLD[4], 1.2, 4)):
            for rise in range(height - step % 2):
                lean = math.sin(rise * 0.6 - step * math.pi / 2) * rise / 7
                half = radius * math.sin(math.pi * ((rise + 1) / (height + 1)) ** 0.55)
                canvas.rect(round(12 + lean - half), 18 - rise, round(2 * half), 1, color)
        canvas.dot(8 + step * 5 % 9, 6 - step * 2, GOLD[3])
    return Art(frames, (3, 13, 21, 22), frame_time=0.13)


def fence() -> Art:
    canvas = Canvas(16, 16)
    canvas.rect(0, 12, 16, 3, faded(SHADE, 45))
    for y in (4, 8):
        canvas.stamp(0, y, "l" * 16 + " " + "d" * 16, TIMBER)
    for x in (2, 10):
        canvas.stamp(x, 1, ".dd. dhhd " + "dlmd " * 9 + "dmmo .oo.", TIMBER)
    return Art([canvas], (0, 10, 16, 14))


def sign() -> Art:
    canvas = Canvas(18, 20)
    board = "hhhhhhhhhhhh llllllllllll lddldddlddll llllllllllll ldddlddldlll llllllllllll mmmmmmmmmmmm"
    canvas.stamp(3, 2, board + " .....dd....." + " .....md....." * 6, TIMBER)
    canvas.outline(WOOD[0])
    canvas.shadow(10, 16.5, 7, 3, SHADE)
    return Art([canvas], (5, 13, 13, 17))


def pumpkin() -> Art:
    canvas = Canvas(20, 16)
    for x, y in ((4, 10), (15, 7)):
        canvas.ellipse(x, y, 3, 2, LEAF[3])
    for cx, rx in ((7, 3.5), (13, 3.5), (10, 2.6)):
        for x, y, u, v in oval(cx, 8.5, rx, 4.5):
            canvas.dot(x, y, shade([RED[2], GOLD[1], GOLD[2]], 0.5 - 0.3 * u - 0.3 * v))
    canvas.rect(9, 2, 2, 3, LEAF[2])
    canvas.outline(WOOD[0])
    canvas.shadow(11, 12.5, 9, 3.5, SHADE)
    return Art([canvas], (4, 8, 16, 13))


def well() -> Art:
    canvas = Canvas(36, 44)
    masonry(canvas, 7, 29, 22, 9)
    canvas.ellipse(18, 29, 11, 5, STONE[3])
    canvas.ellipse(18, 29, 8, 3, STONE[0])
    canvas.ellipse(18, 30.5, 6, 1.5, SEA[2])
    for x in (7, 27):
        canvas.stamp(x, 13, "ld " * 17, TIMBER)
    canvas.stamp(
        9, 17, "m" * 18 + " ........hh........ ........h......... .......dddd....... .......lmmd.......", TIMBER
    )
    for y in range(11):
        for x in range(-10 - y // 2, 10 + y // 2):
            seam = y % 4 == 3 or (x + y // 4 * 2) % 5 == 0
            canvas.dot(18 + x, 3 + y, RED[4 if y == 0 else 1 if y == 10 else 2 if seam else 3])
    canvas.outline(INK)
    canvas.shadow(20, 37, 16, 6, SHADE)
    return Art([canvas], (6, 27, 30, 39))


def lamp_post() -> Art:
    canvas = Canvas(16, 36)
    colors = {"d": STONE[0], "m": STONE[1], "y": GOLD[2], "l": GOLD[3], "w": GOLD[4]}
    rows = "..mm.. .mmdd. mmmddd .ylly. .lwwl. .lwwl. .ylly. .mddd. " + "..md.. " * 20
    canvas.stamp(5, 2, rows + ".mmdd. .mddd.", colors)
    canvas.outline(INK)
    canvas.shadow(9, 32, 7, 3, SHADE)
    return Art([canvas], (5, 28, 11, 33))


def barrel() -> Art:
    canvas = Canvas(18, 22)
    for y in range(5, 18):
        for x in range(-5 - (6 < y < 16), 5 + (6 < y < 16)):
            colors = STONE[:3] if y in (9, 15) else WOOD[1:4]
            canvas.dot(9 + x, y, shade(colors, 0.75 - abs(x + 2) / 11 - 0.2 * (x % 3 == 0)))
    canvas.ellipse(9, 5, 5.5, 3, WOOD[4])
    canvas.ellipse(9, 5, 4, 1.8, WOOD[2])
    canvas.outline(INK)
    canvas.shadow(10, 18, 8, 3.5, SHADE)
    return Art([canvas], (3, 11, 15, 19))


def stall() -> Art:
    canvas = Canvas(52, 46)
    for x in (7, 43):
        canvas.stamp(x, 14, "ld " * 26, TIMBER)
    for y, color in enumerate((*[WOOD[3]] * 5, WOOD[4], WOOD[1], *[WOOD[2]] * 3, WOOD[1], WOOD[2], WOOD[2])):
        canvas.rect(7, 26 + y, 38, 1, color)
    for crate, colors in enumerate((RED[1:], LEAF[2:], GOLD[1:])):
        for fruit in range(5):
            x, y = 10 + crate * 11 + fruit % 3 * 3 + (fruit < 2) * 2, 24 + (fruit >= 2) * 3
            canvas.stamp(x, y, "lm. mmd .d.", dict(zip("dml", colors)))
    for y in range(17):
        for x in range(-18 - min(y, 12) // 3, 18 + min(y, 12) // 3):
            if y < 16 or x % 6 not in (0, 5):
                colors = SLATE[2:] if x // 6 % 2 else PLASTER
                canvas.dot(26 + x, 2 + y, colors[0 if y > 12 else 2 if y in (0, 12) else 1])
    canvas.outline(INK)
    canvas.shadow(28, 39, 24, 6, SHADE)
    return Art([canvas], (6, 29, 46, 41))


def sailing_boat() -> Art:
    """Bound west."""
    frames = [Canvas(44, 46) for _ in range(2)]
    for bob, canvas in enumerate(frames):
        for y in range(25):
            belly = math.sin(math.pi * (y / 26) ** 1.3) * 3
            for x in range(round(y * 0.55 + belly) + 1):
                canvas.dot(21 + x, 5 + y + bob, RED[2] if 14 < y < 18 else PLASTER[1 + (x > 2)])
            canvas.rect(19 - y // 2, 6 + y + bob, y // 2, 1, PLASTER[2])
        canvas.rect(20, 2 + bob, 1, 31, WOOD[2])
        canvas.rect(21, 2 + bob, 4 - bob, 2, GOLD[2])
        for y, color in enumerate((WOOD[4], WOOD[2], PLASTER[1], DENIM[1], DENIM[1], DENIM[1], DENIM[0])):
            canvas.rect(4 + y, 33 + y + bob, 35 - y - y // 2, 1, color)
        canvas.outline(INK)
        for x, y, u, v in oval(23, 41, 19 + bob, 4):
            if (x, y) not in canvas.pixels and u * u + v * v > 0.5:
                canvas.dot(x, y, faded(SEA[4], 200))
    return Art(frames, frame_time=0.7)
