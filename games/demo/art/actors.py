"""The hero and the stars."""

import math

from art.canvas import Canvas
from art.color import faded, shade
from definitions import Art
from palette import BLOSSOM, DENIM, GOLD, INK, RED, SHADE, SKIN, WHITE, WOOD

COLORS = {
    "Y": GOLD[3],
    "y": GOLD[2],
    "u": GOLD[1],
    "r": RED[2],
    "R": RED[1],
    "h": WOOD[1],
    "s": SKIN[1],
    "S": SKIN[0],
    "p": BLOSSOM[3],
    "e": INK,
    "w": WHITE,
    "b": DENIM[1],
    "B": DENIM[0],
}
HAT = """
    ....YYYYYy....
    ...YYYYYyyy...
    ...rrrrrrRR...
    .YYYYYYYYYyyy.
    .uyyyyyyyyyyu.
"""
BODIES = {
    "down": """
        ..hhhhhhhhhh..
        ..hhSSShSShh..
        ..hsesssseSh..
        ...sesssseS...
        ...pssssssp...
        ....rrrrRR....
        ....wbwrbw....
        ....bbbbbB....
        ....bbbbBB....
    """,
    "up": """
        ..uuuuuuuuuu..
        ..hhhhhhhhhh..
        ..hhhhhhhhhh..
        ...hhhhhhhh...
        ...ShhhhhhS...
        ....rrrrRR....
        ....wbrRbw....
        ....bbbbbB....
        ....bbbbBB....
    """,
    "right": """
        ..hhhhhhhhh...
        ..hhhhSShSS...
        ..hhhsssses...
        ...hhSsssess..
        ....hssspss...
        ...rRrrrrR....
        ..r..bbwb.....
        .....bbbbb....
        .....Bbbbb....
    """,
}
FEET = (4, 16, 12, 22)


def hero_frame(facing: str, stride: int) -> Canvas:
    """`stride` is 1 or -1 with one foot or the other forward, and 0 with the feet together."""
    canvas = Canvas(16, 24)
    top = 4 - abs(stride)
    if facing == "right":
        canvas.stamp(7 - 2 * stride, 17, "BB BB hh hhh" if stride == 0 else "BB BB hhh", COLORS)
        canvas.stamp(7 + 2 * stride, 17, "bb bb bb hhh", COLORS)
    else:
        for x, lifted in ((5, stride == 1), (9, stride == -1)):
            canvas.stamp(x, 17, "BB hh" if lifted else "bB bB hh hh", COLORS)
    canvas.stamp(1, top, HAT, COLORS)
    canvas.stamp(1, top + 5, BODIES[facing], COLORS)
    if facing == "right":
        canvas.stamp(7 - stride, top + 11, "ww ww", COLORS)
        canvas.stamp(7 - 2 * stride, top + 13, "ss", COLORS)
    else:
        for x, swing in ((4, stride), (11, -stride)):
            canvas.stamp(x, top + 11, "w " * (1 + (swing > 0)) + "s " * (2 - (swing < 0)), COLORS)
    canvas.outline(INK)
    canvas.shadow(8, 21.5, 7, 2.6, SHADE)
    return canvas


def hero() -> dict[str, Art]:
    poses = {}
    for facing in ("down", "up", "right", "left"):
        for action, strides, frame_time in (("stand", (0,), 1.0), ("walk", (1, 0, -1, 0), 0.11)):
            frames = [
                hero_frame("right", stride).mirrored() if facing == "left" else hero_frame(facing, stride)
                for stride in strides
            ]
            poses[f"{action}_{facing}"] = Art(frames, FEET, frame_time=frame_time)
    return poses


STAR = """
    .....#.....
    ....###....
    ....###....
    ...#####...
    ###########
    .#########.
    ..#######..
    ..#######..
    ..#######..
    .####.####.
    .##.....##.
""".split()


def draw_star(canvas: Canvas, left: int, top: int, gleam: float) -> None:
    for y, row in enumerate(STAR):
        for x, letter in enumerate(row):
            if letter == "#":
                lit = abs(x + y - gleam) < 1.5
                canvas.dot(left + x, top + y, GOLD[4] if lit else shade(GOLD[1:4], 1.25 - (x + y * 1.3) / 19))
    canvas.outline(GOLD[0])


def twinkle(canvas: Canvas, x: int, y: int, reach: int) -> None:
    canvas.rect(x - reach, y, 2 * reach + 1, 1, GOLD[3])
    canvas.rect(x, y - reach, 1, 2 * reach + 1, GOLD[3])
    canvas.dot(x, y, WHITE)


def star() -> Art:
    frames = [Canvas(24, 28) for _ in range(12)]
    for step, canvas in enumerate(frames):
        top = 6 + round(1.5 * math.sin(step / 12 * 2 * math.pi))
        glow = Canvas(24, 28)
        for radius, alpha in ((10.5, 36), (8.5, 72)):
            glow.ellipse(12.5, top + 6, radius, radius, faded(GOLD[4], alpha))
        draw_star(canvas, 7, top, step * 4 - 2)
        canvas.shadow(12.5, 25, 5.5, 2.2, SHADE)
        canvas.pixels = glow.pixels | canvas.pixels
        if step % 6 < 3:
            twinkle(canvas, *((20, 5), (4, 16))[step // 6], (1, 2, 0)[step % 6])
    return Art(frames, (5, 14, 20, 27), "Trigger", frame_time=0.1)


def sparkle() -> Art:
    frames = [Canvas(24, 28) for _ in range(6)]
    for step, canvas in enumerate(frames):
        for ray in range(5):
            angle, radius = ray * 2 * math.pi / 5, 4.5 + 2.8 * math.sqrt(step)
            twinkle(canvas, round(12 + radius * math.sin(angle)), round(12 - radius * math.cos(angle)), 2 - step // 2)
    return Art(frames, frame_time=0.06, repeats=False)


def icon() -> Art:
    canvas = Canvas(13, 13)
    draw_star(canvas, 1, 1, 7)
    return Art([canvas])
