"""The hero, posed from parts."""

import math

from art.canvas import Canvas, oval
from palette import BERRY, CREAM, FIRE, FUR, INK, SCARF, WHITE

COLORS = {"k": FUR[0], "d": FUR[1], "o": FUR[2], "l": FUR[3], "s": CREAM[0], "w": CREAM[1], "e": INK, "g": WHITE}
HEAD = """
    .k.......k....
    .kk.....kk....
    .dsk...dsk....
    .dsso..dsso...
    .doolllllloo..
    .ooolllllllo..
    dooooooooooo..
    dooooooooooo..
    wwooooooooowwe
    .wwwwwwwwwwwww
    ..sswwwwwwss..
"""
BACK_OF_HEAD = """
    .k........k.
    .kk......kk.
    .ddk....kdd.
    .dooo..oood.
    .doollllood.
    .oolllllloo.
    dooolllloood
    dooooooooood
    wwdoooooodww
    .wsddoooosw.
"""
EYES = {"open": "e...e e...e", "shut": "...... ee..ee", "glad": "ee..ee", "hurt": "ee..ee .e..e."}
Point = tuple[float, float]


def tail(canvas: Canvas, root: Point, lift: float, curl: float) -> None:
    """A brush with a flame for its tip. It leaves the body `lift` radians above level, and bends by `curl`."""
    (x, y), steps = root, 12
    for step in range(steps):
        share = step / (steps - 1)
        radius = 1.2 + 2.1 * math.sin(math.pi * share**1.15)
        colors = (FIRE[2], WHITE) if share > 0.75 else FUR[1:3]
        for px, py, u, v in oval(x, y, radius, radius):
            canvas.dot(px, py, colors[v - 0.5 * u < 0.55])
        x, y = x - math.cos(lift + curl * share), y - math.sin(lift + curl * share)


def pose(
    *,
    bob: int = 0,
    lean: int = 0,
    feet: tuple[Point, Point] = ((-2, 0), (2, 0)),
    hand: Point = (0, 2),
    brush: tuple[float, float] = (0.2, 1.2),
    scarf: Point = (-2, 3),
    eyes: str = "open",
) -> Canvas:
    canvas, x, hip = Canvas(32, 32), 15, 28 + bob
    for (dx, dy), side, color in zip(feet, (-1, 1), (FUR[2], FUR[1])):
        for width in (0, 1):
            canvas.line(x + side + width, hip, x + dx + width, 30 + dy, color)
        canvas.rect(round(x + dx), round(30 + dy), 3, 1, FUR[0])
    canvas.stamp(x - 2, hip - 4, "doowwo doowww doowww doowws .ddss.", COLORS)
    canvas.line(x - 1, hip - 3, x - 1 + hand[0], hip - 3 + hand[1], FUR[1])
    canvas.rect(round(x - 1 + hand[0]), round(hip - 3 + hand[1]), 2, 1, FUR[0])
    for row in (0, 1):
        canvas.line(x - 3, hip - 5 + row, x - 3 + scarf[0], hip - 5 + row + scarf[1], SCARF[2 - row])
    canvas.stamp(x - 3, hip - 5, "abbbbbba .abccba.", dict(zip("abc", SCARF)))
    left, top = x - 5 + lean, hip - 16
    canvas.stamp(left, top, HEAD, COLORS)
    canvas.stamp(left + 6 - (eyes != "open"), top + 6, EYES[eyes], COLORS)
    canvas.dot(left + 4, top + 8, BERRY[3])
    canvas.outline(INK)
    whole = Canvas(32, 32)
    tail(whole, (x - 2, hip - 1), *brush)
    whole.outline(INK)
    whole.paste(canvas)
    return whole


def idle() -> list[Canvas]:
    sway = [math.sin(frame * math.pi / 4) for frame in range(8)]
    return [
        pose(bob=int(frame % 4 > 1), brush=(0.12 * wag, 1.5 + 0.3 * wag), eyes="shut" if frame == 7 else "open")
        for frame, wag in enumerate(sway)
    ]


def run() -> list[Canvas]:
    def frame(phase: float) -> Canvas:
        def foot(turn: float) -> Point:
            return round(4 * math.cos(turn)), -round(max(0, -2.4 * math.sin(turn)) + abs(math.cos(turn)) * 0.9)

        return pose(
            bob=-round(abs(math.cos(phase))),
            lean=1,
            feet=(foot(phase), foot(phase + math.pi)),
            hand=(round(-2 * math.cos(phase)), 1),
            brush=(0.15 + 0.12 * math.sin(2 * phase), 0.35 * math.cos(2 * phase)),
            scarf=(-4, round(math.sin(2 * phase + 1)) - 2),
        )

    return [frame(step * math.pi / 4) for step in range(8)]


def jump() -> list[Canvas]:
    return [pose(bob=-2, lean=1, feet=((-3, 0), (3, -3)), hand=(-2, 2), brush=(-0.1, -0.3), scarf=(-5, 2))]


def fall() -> list[Canvas]:
    return [
        pose(bob=-1, feet=((-3, -2), (3, -1)), hand=(-3, 0), brush=(0.3, 0.8 + flap / 3), scarf=(-5, -3 - flap))
        for flap in (0, 1)
    ]


def hurt() -> list[Canvas]:
    return [pose(bob=-1, lean=-1, feet=((1, -1), (5, -3)), hand=(3, 0), brush=(0.1, -0.6), eyes="hurt")]


def climb() -> list[Canvas]:
    """From behind. A paw reaches up as the foot across from it does."""

    def frame(reach: int) -> Canvas:
        canvas, brush = Canvas(32, 32), Canvas(32, 32)
        for side, arm, leg in ((-1, 9, 12), (1, 21, 18)):
            paw, foot = 19 + 2 * side * reach, 29 - side * reach
            canvas.rect(arm, paw, 2, 24 - paw, FUR[1])
            canvas.rect(arm - side, 23, 2, 2, FUR[1])
            canvas.rect(arm, paw - 1, 2, 2, FUR[0])
            canvas.rect(leg, 26, 2, foot - 26, FUR[1])
            canvas.rect(leg, foot, 2, 1, FUR[0])
        canvas.stamp(12, 23, "dooooood .dollod. .dooood. .dooood. .dddddd.", COLORS)
        canvas.stamp(10, 12, BACK_OF_HEAD, COLORS)
        canvas.stamp(12, 22, "abbccbba ...bc... ...ab...", dict(zip("abc", SCARF)))
        canvas.outline(INK)
        tail(brush, (15, 27), -0.55, 1.5 + 0.35 * reach)
        brush.outline(INK)
        brush.paste(canvas)
        return brush

    return [frame(reach) for reach in (-1, 0, 1, 0)]


def cheer() -> list[Canvas]:
    return [
        pose(
            bob=-up,
            feet=((-2, -max(up, 0)), (2, -max(up, 0))),
            hand=(-3, -up / 2),
            brush=(0.1, 1 + up / 7),
            eyes="glad",
        )
        for up in (-1, 1, 3, 4, 3, 1)
    ]
