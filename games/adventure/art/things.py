"""What lies in the cave, and what the hero finds."""

import math

from art.canvas import Canvas, grain, oval
from art.color import Ramp, faded, shade
from definitions import TILE, Art
from palette import CAVE_FLOOR, CAVE_WALL, CRYSTAL, GOLD, INK, JELLY, MAPLE, RED, SEA, SHADE, STONE, WHITE, WOOD
from terrain import depth, facet

COLORS = {
    **dict(zip("odmlh", WOOD)),
    **dict(zip("uyYW", GOLD[1:])),
    **dict(zip("12345", STONE)),
    **dict(zip("RrL", RED[1:])),
    "e": INK,
    "w": WHITE,
}
HEART = ".rr.rr. rwLrrrr rLrrrrR rrrrrrR .rrrrR. ..rrR.. ...R..."
STAR = """
    .....W..... ....WWY.... ....WYY.... ...WWYYy... WWWWWYYYYyy .WYYWWYYyy. ..YYWYYyy.. ..YYYYyyy..
    ..YYyyyyu.. .YYyy.yyuu. .yy.....uu.
"""


def outlined(rows: str) -> Canvas:
    lines = rows.split()
    canvas = Canvas(max(map(len, lines)) + 2, len(lines) + 2)
    canvas.stamp(1, 1, rows, COLORS)
    canvas.outline(INK)
    return canvas


def floating(rows: str) -> Art:
    frames = [Canvas(16, 22) for _ in range(3)]
    picture = outlined(rows)
    for rise, canvas in enumerate(frames):
        canvas.paste(picture, (16 - picture.width) // 2, 16 - picture.height - rise)
        canvas.shadow(7.5, 19, 5, 2, SHADE)
    return Art(frames, (1, 8, 15, 21), "Trigger", frame_time=0.14, order=(0, 0, 1, 2, 2, 1))


def items() -> dict[str, Art]:
    sword = (
        "........ww .......ww4 ......ww4. .....ww4.. .y..ww4... .yyww4.... ..yy4..... .ddyy..... dd..y..... d........."
    )
    lantern = "..222.. .2...2. ..uuu.. .uyyyu. .uYWYu. .uWWWu. .uYWYu. .uyYyu. uuuuuuu"
    big_heart = """
        .yyy...yyy. yLLry.yrrry yLwLryrrrRy yLLrrrrrrRy yrrrrrrrrRy .yrrrrrrRy. ..yrrrrRy.. ...yrrRy... ....yRy....
        .....y.....
    """
    return {
        "sword": Art([outlined(sword)]),
        "lantern": Art([outlined(lantern)]),
        "big_heart": Art([outlined(big_heart)]),
        "heart": floating(HEART),
        "star": floating(STAR),
    }


def chest() -> Art:
    shut = ".uyllllllllyu. uyhhhhhhhhhhyu uyllllllllllyu uymmmmmmmmmmyu uuuuuuYYuuuuuu "
    opened = ".uyddddddddyu. uyddddddddddyu uyddddddddddyu uuuuuuuuuuuuuu uyeeeeeeeeeeyu uyooooooooooyu uyyyyyyyyyyyyu "
    box = "uyddddYyddddyu uymmmmyummmmyu uymmmmmmmmmmyu uyddddddddddyu uuuuuuuuuuuuuu"
    frames = [Canvas(20, 20) for _ in range(2)]
    for canvas, lid in zip(frames, (shut, opened)):
        canvas.stamp(3, 11 - len(lid.split()), lid + box, COLORS)
        canvas.outline(INK)
        canvas.shadow(10, 16.5, 10, 3, SHADE)
    return Art(frames, (2, 8, 18, 17))


def pot() -> Art:
    canvas = Canvas(18, 20)
    for x, y, u, v in oval(9, 11, 6, 5.5):
        canvas.dot(x, y, MAPLE[5] if y == 11 and x % 2 else shade(MAPLE[1:5], 0.45 - 0.3 * u - 0.25 * v))
    canvas.ellipse(9, 5, 4.5, 2.4, MAPLE[4])
    canvas.ellipse(9, 5, 3, 1.2, MAPLE[0])
    canvas.outline(INK)
    canvas.shadow(10, 16, 8, 3, SHADE)
    return Art([canvas], (3, 9, 15, 17))


def spire(canvas: Canvas, cx: float, bottom: int, half: float, height: int, lean: float, colors: Ramp) -> None:
    for rise in range(height):
        reach = half * min(1, (height - rise) / (half * 1.6))
        for x in range(round(cx + lean * rise - reach), round(cx + lean * rise + reach)):
            u = (x + 0.5 - cx - lean * rise) / half
            light = (0.62 if u < -0.3 else 0.8 if u < 0.1 else 0.15) + 0.3 * (rise / height - 0.5)
            canvas.dot(x, bottom - rise, shade(colors[1:], light))


def crystals(colors: Ramp) -> Art:
    canvas = Canvas(28, 30)
    for shape in ((14, 24, 3.6, 21, 0.05), (9, 25, 2.6, 13, -0.35), (18, 25, 2.8, 15, 0.35), (13, 26, 2, 7, -0.1)):
        part = Canvas(28, 30)
        spire(part, *shape, colors)
        part.outline(colors[0])
        canvas.paste(part)
    canvas.shadow(14, 26, 12, 3.5, SHADE)
    return Art([canvas], (6, 20, 22, 28))


def stalagmite() -> Art:
    canvas = Canvas(22, 30)
    for cx, half, height in ((9, 6, 24), (15, 4, 12)):
        for rise in range(height):
            reach = half * (1 - rise / height) ** 0.8 + 0.5
            for x in range(round(cx - reach), round(cx + reach)):
                canvas.dot(x, 26 - rise, shade(CAVE_WALL[2:], 0.5 - 0.4 * (x - cx) / reach - 0.25 * (rise % 6 == 0)))
    canvas.outline(CAVE_WALL[1])
    canvas.shadow(12, 26, 10, 3.5, SHADE)
    return Art([canvas], (3, 20, 19, 28))


def mushrooms() -> Art:
    canvas = Canvas(18, 16)
    for cx, top, radius in ((6, 3, 4), (13, 7, 3)):
        canvas.rect(cx - 1, top + 2, 2, 11 - top, STONE[3])
        for x, y, u, v in oval(cx, top + radius - 1, radius, radius):
            if v < 0.2:
                canvas.dot(x, y, JELLY[4] if grain(x, y) < 0.2 else shade(JELLY[1:4], 0.4 - 0.3 * u - 0.4 * v))
    canvas.outline(JELLY[0])
    return Art([canvas])


def stone() -> Art:
    """Fills one cell, so that it is pushed from cell to cell."""
    canvas = Canvas(16, 22)
    top = ".555555555554. 54444444444443 " + "54444444444443 " * 8 + "43333333333332 "
    canvas.stamp(
        1,
        1,
        top + "32222222222221 " * 3 + "32212222221221 " + "32222222222221 " * 3 + "21111111111111 .111111111111.",
        COLORS,
    )
    canvas.stamp(4, 3, "...cc... ..cCCc.. cccCCccc .cCCCCc. ..cccc.. .cc..cc.", {"c": CRYSTAL[1], "C": CRYSTAL[2]})
    canvas.outline(INK)
    return Art([canvas], (0, 6, 16, 22))


def plate() -> Art:
    canvas = Canvas(16, 16)
    canvas.rect(0, 0, 16, 16, CAVE_WALL[1])
    canvas.rect(1, 1, 14, 14, CRYSTAL[2])
    canvas.rect(2, 2, 12, 12, CRYSTAL[0])
    canvas.stamp(4, 5, "...cc... ..cCCc.. cccCCccc .cCCCCc. ..cccc.. .cc..cc.", {"c": CRYSTAL[2], "C": CRYSTAL[4]})
    return Art([canvas])


def gate() -> Art:
    """Spikes, which sink into the floor."""
    frames = [Canvas(16, 30) for _ in range(5)]
    for canvas, height in zip(frames, (24, 19, 12, 6, 0)):
        for cx in (4, 12):
            spire(canvas, cx, 26, 3, height, 0, STONE)
        canvas.outline(INK)
        for cx in (4, 12):
            canvas.shadow(cx, 27, 4, 2.4, INK)
    return Art(frames, (0, 14, 16, 29), frame_time=0.09, repeats=False)


def brazier(lit: bool) -> Art:
    frames = [Canvas(20, 32) for _ in range(4 if lit else 1)]
    for step, canvas in enumerate(frames):
        bowl = ".uyYYyyyyyuu. uyeeeeeeeeeuu uyYYyyyyyyuuu .uyyyyyyuuuu. ..uuuuuuuuu.. "
        canvas.stamp(3, 15, bowl + "....43321.... " * 5 + "..444333221.. ..333222111..", COLORS)
        canvas.outline(INK)
        canvas.shadow(10, 27, 9, 3.5, SHADE)
        layers = ((RED[2], 4.6, 15), (GOLD[1], 3.7, 12), (GOLD[3], 2.5, 8), (GOLD[4], 1.2, 4))
        for color, radius, height in layers if lit else ():
            for rise in range(height - step % 2):
                lean = math.sin(rise * 0.6 - step * math.pi / 2) * rise / 7
                half = radius * math.sin(math.pi * ((rise + 1) / (height + 1)) ** 0.55)
                canvas.rect(round(9.5 + lean - half), 16 - rise, round(2 * half), 1, color)
    return Art(frames, (4, 20, 16, 28), frame_time=0.11)


def bell() -> Art:
    canvas = Canvas(22, 28)
    canvas.stamp(2, 2, "h" * 18 + " " + "m" * 18, COLORS)
    for x in (3, 17):
        canvas.stamp(x, 4, "ld " * 20, COLORS)
    canvas.stamp(7, 4, "...uu... ..YYyu.. .YWYyyu. .YWYyyu. .YYyyyu. .YYyyuu. YYyyyyuu uuuuuuuu ...oo...", COLORS)
    canvas.outline(INK)
    canvas.shadow(11, 24, 11, 3, SHADE)
    return Art([canvas], (2, 18, 20, 25))


def daylight() -> Art:
    """The way out of the cave."""
    canvas = Canvas(48, 40)
    for x, y in canvas.points():
        if abs(x - 23.5) < 24 - (39 - y) // 6:
            canvas.dot(x, y, faded(GOLD[4], 14 + y // 5 * 22))
    return Art([canvas], (0, 28, 48, 40), "Trigger")


def cave_floor(column: int, row: int, paved: list[bool], flooded: list[bool]) -> Canvas:
    """Worn rock that repeats every two cells, with flagstones and pools where the corners have them."""
    tile = Canvas(TILE, TILE)
    for x, y in tile.points():
        across, down = x + column % 2 * TILE, y + row % 2 * TILE
        here = facet(across, down, 16, 8, 32, 9)
        tone = 2 + (grain(*here) > 0.6)
        if facet(across, down + 1, 16, 8, 32, 9) != here or facet(across + 1, down, 16, 8, 32, 9) != here:
            tone = 1 if grain(across // 4, down // 4) < 0.7 else 2
        if all(paved):
            tone = 1 if 15 in (x, y) else 4 if 0 in (x, y) and (column + row) % 2 else 2 + (column + row) % 2
        color = CAVE_FLOOR[tone - (tone > 1 and grain(across, down) < 0.04)]
        if (water := depth(flooded, x, y)) > 0:
            ripple = grain(across // 4, down, 6) < 0.05
            color = CRYSTAL[2] if water < 1.2 else SEA[2] if ripple or water < 3 + (x + y) % 2 else SEA[0]
            color = CAVE_WALL[1] if depth(flooded, x, y - 3) <= 0 else color
        elif water > -1.3:
            color = CAVE_FLOOR[4]
        tile.dot(x, y, color)
    return tile
