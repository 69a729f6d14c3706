"""Enemies, pickups and whatever else the hero can touch. Each stands on the bottom centre of its frame."""

import math

from art.canvas import Canvas, grain, oval
from art.color import Ramp, faded, shade
from palette import BERRY, BURR, CREAM, FIRE, INK, MORNING, SHELL, STONE, WHITE, WOOD

HEART = ".bbb.bbb. bddbbbbbb bdbbbbbba bbbbbbbba .bbbbbba. ..bbbba.. ...bba... ....a...."


def ball(canvas: Canvas, cx: float, cy: float, rx: float, ry: float, colors: Ramp, floor: float = math.inf) -> None:
    for x, y, u, v in oval(cx, cy, rx, ry):
        if y < floor:
            canvas.dot(x, y, shade(colors, 0.95 - 0.58 * math.hypot(u + 0.3, v + 0.55)))


def flame(canvas: Canvas, cx: float, base: float, radius: float, height: float, phase: float) -> None:
    """Teardrops inside each other, whose tips waver."""
    for color, scale in zip(FIRE, (1, 0.82, 0.6, 0.34)):
        for step in range(16):
            share = step / 15
            width = max(0.6, radius * scale * (1 - share**1.3))
            sway = math.sin(phase - share * 4.5) * share * radius * 0.4
            rise = share * (height - radius) * scale * (1 + 0.12 * math.sin(phase * 2))
            canvas.ellipse(cx + sway, base - radius * (0.5 + scale / 2) - rise, width, width, color)


def phases(count: int) -> list[float]:
    return [2 * math.pi * step / count for step in range(count)]


def ember(phase: float) -> Canvas:
    canvas, bob = Canvas(32, 32), round(math.sin(phase))
    for radius, alpha in ((8, 26), (6, 52)):
        canvas.ellipse(16, 24 + bob, radius - 1, radius - 1, faded(FIRE[2], alpha))
    flame(canvas, 16, 28 + bob, 3.6, 10, phase)
    return canvas


def heart(phase: float) -> Canvas:
    canvas, bob = Canvas(32, 32), round(1.4 * math.sin(phase))
    canvas.stamp(12, 20 + bob, HEART, {"a": BERRY[1], "b": BERRY[2], "d": WHITE})
    canvas.outline(INK)
    return canvas


def legs(canvas: Canvas, places: tuple[int, ...], phase: float) -> None:
    for index, x in enumerate(places):
        turn = phase + index * math.pi
        canvas.line(x, 28, x + round(1.4 * math.cos(turn)), 31 - (math.sin(turn) < -0.5), INK)


def beetle(phase: float) -> Canvas:
    canvas, bob = Canvas(32, 32), int(math.sin(2 * phase) > 0.1)
    ball(canvas, 14.5, 27 + bob, 7.5, 8, SHELL, floor=28)
    canvas.rect(8, 28, 13, 1, SHELL[0])
    canvas.stamp(11, 21 + bob, ".ww w..", {"w": WHITE})
    face = {"a": STONE[1], "w": WHITE, "e": INK, "h": CREAM[1], "s": CREAM[0]}
    canvas.stamp(19, 19 + bob, ".....h .....h ....hs .aaas. aaaaaa awwwaa awweaa awweaa .aaaa.", face)
    canvas.outline(INK)
    legs(canvas, (10, 14, 18), phase)
    return canvas


def burr(phase: float) -> Canvas:
    """Too prickly to jump on."""
    canvas, bob = Canvas(32, 32), int(math.sin(2 * phase) > 0.1)
    for spike in range(7):
        angle = math.radians(-8 + spike * 31)
        for reach, size, color in ((6, 1.7, BURR[2]), (7.5, 1.2, BURR[3]), (8.7, 0.75, WHITE), (9.6, 0.7, WHITE)):
            canvas.ellipse(15.5 - reach * math.cos(angle), 25.5 + bob - reach * math.sin(angle), size, size, color)
    ball(canvas, 15.5, 25 + bob, 6.2, 5.5, BURR, floor=30)
    canvas.stamp(15, 23 + bob, "ee..ee wee.ew wwe.ww", {"w": FIRE[3], "e": INK})
    canvas.outline(INK)
    legs(canvas, (12, 18), phase)
    return canvas


def wasp(phase: float) -> Canvas:
    canvas, top = Canvas(32, 32), 21 + round(math.sin(phase))
    colors = {"y": FIRE[2], "l": FIRE[3], "o": FIRE[1], "k": BURR[0], "w": WHITE, "e": INK}
    body = "....lkkl...lll. ..klykkyk.lyyyy .kkyykkykkyywwy wkkyykkykkyywey ..kookkok.oywey ....okko...ooo."
    canvas.stamp(8, top + 1, body, colors)
    canvas.outline(INK)
    canvas.line(21, top, 23, top - 2, INK)
    wings, is_up = Canvas(32, 32), round(phase / (math.pi / 2)) % 2
    for cx, color in ((17.5, SHELL[3]), (14.5, WHITE)):
        wings.ellipse(
            cx - (0 if is_up else 2), top - (2 if is_up else 0), 2 if is_up else 3.5, 3.5 if is_up else 1.6, color
        )
    wings.outline(faded(INK, 150))
    canvas.paste(wings)
    return canvas


def mushroom(squash: int) -> Canvas:
    canvas, rim = Canvas(32, 32), 26 + squash
    canvas.rect(13, rim, 6, 32 - rim, CREAM[1])
    canvas.rect(17, rim, 2, 32 - rim, CREAM[0])
    canvas.rect(9, rim, 14, 1, CREAM[0])
    width, height = 10.5 + squash * 0.6, 8 - squash * 0.6
    ball(canvas, 16, rim, width, height, [BERRY[1], BERRY[1], BERRY[2], BERRY[2], BERRY[2], BERRY[3]], floor=rim)
    for u, v, size in ((-0.55, 0.35, 1.5), (0.05, 0.68, 1.9), (0.6, 0.3, 1.4)):
        canvas.ellipse(16 + u * width, rim - v * height, size * 1.2, size * 0.8, WHITE)
    canvas.outline(INK)
    return canvas


def lantern(phase: float | None) -> Canvas:
    canvas, wood = Canvas(32, 32), dict(zip("abcde", WOOD))
    canvas.stamp(8, 3, "dc " * 29, wood)
    canvas.stamp(7, 3, "edddddddddddd ccccccccccccb ...cb.....a.. ...b......a..", wood)
    canvas.stamp(6, 29, ".cddc. bccccb bbbbbb", dict(zip("abcde", STONE)))
    glass = {"a": STONE[1], "b": STONE[2], "g": STONE[0] if phase is None else FIRE[1]}
    canvas.stamp(13, 7, "...bba... .bbbbaaa. bbbbaaaaa " + ".aggggga. " * 6 + ".bbbaaaa. ...aaa...", glass)
    if phase is None:
        canvas.line(15, 13, 17, 11, STONE[2])
    else:
        canvas.ellipse(17.5, 13.5, 2.6, 2.9 + 0.4 * math.sin(phase), FIRE[2])
        canvas.ellipse(17.5 + 0.4 * math.cos(phase), 14, 1.4, 2 + 0.5 * math.sin(phase), WHITE)
    canvas.outline(INK)
    return canvas


def sign() -> Canvas:
    canvas, wood = Canvas(32, 32), dict(zip("abcde", WOOD))
    canvas.stamp(15, 16, "cb " * 16, wood)
    rows = "eeeeeeeeeeeee.. dddddddddddddd. ddbbbdbbdbbdddd ddddddddddddddc ddbbdbbbbddddc. ccccccccccccc.."
    canvas.stamp(9, 18, rows, wood)
    canvas.outline(INK)
    return canvas


def beacon(phase: float | None) -> Canvas:
    canvas = Canvas(48, 80)
    for y in range(42, 80):
        half = 14 if y > 74 else 11 if y > 71 or y < 46 else 8
        for x in range(24 - half, 24 + half):
            course, along = (y - 42) // 5, x + (y - 42) // 5 % 2 * 4
            is_joint = (y - 42) % 5 == 4 or along % 8 == 0
            light = 0.75 - (x - 24 + half) / half * 0.22 + 0.16 * grain(along // 8, course) - 0.25 * is_joint
            canvas.dot(x, y, shade(STONE, light - 0.25 * (y in (46, 47))))
    canvas.stamp(
        21,
        55,
        "..a... ..aa.. .aaa.a aabaaa abbbaa abbbba .abba.",
        dict(zip("ab", STONE if phase is None else FIRE[1:3])),
    )
    for x, y in canvas.pixels.copy():
        if y > 66 + 9 * math.sin(x * 0.35) + 5 * grain(x // 2, 0) and grain(x // 2, y // 2, 3) < 0.55:
            canvas.dot(x, y, MORNING.leaves[1 + (grain(x, y) < 0.4)])
    for x in (15, 21, 27):
        for width in range(3):
            canvas.line(x + width, 34, x + 4 + width - (x > 24) * 1, 29 + abs(x - 21) // 3, WOOD[2 - width // 2])
    canvas.outline(INK)
    if phase is not None:
        for x, radius, height, lag in ((17, 5, 17, 2), (31, 5, 15, 4), (24, 9, 31, 0)):
            flame(canvas, x, 38, radius, height, phase + lag)
    bowl = Canvas(48, 80)
    for x, y, u, _ in oval(24, 34, 14, 8):
        if y >= 34:
            bowl.dot(x, y, shade(WOOD[1:], 0.6 - u * 0.35 + 0.3 * (y == 34) - 0.3 * (y == 36) - 0.2 * (y > 39)))
    bowl.outline(INK)
    canvas.paste(bowl)
    return canvas


def raft() -> Canvas:
    canvas = Canvas(48, 16)
    for x in range(1, 47):
        for y, tone in enumerate((4, 3, 3, 2, 2, 1), 1):
            if not (x in (1, 46) and y in (1, 6)):
                canvas.dot(x, y, WOOD[tone - (tone in (2, 3) and grain(x // 4, y) < 0.25)])
    for x in (6, 39):
        canvas.stamp(x, 1, "eed ddc dec ddc ccb ccb bba", dict(zip("abcde", STONE)))
    canvas.stamp(19, 7, "bbbbbbbbbb .accdccba. ..acdcba.. ...acba... ....aa....", dict(zip("abcd", SHELL)))
    canvas.outline(INK)
    return canvas


def panel() -> Canvas:
    """What the menus stretch."""
    canvas = Canvas(16, 16)
    for inset, color in enumerate((INK, WOOD[3], WOOD[1], INK, faded(INK, 240))):
        canvas.rect(inset, inset, 16 - 2 * inset, 16 - 2 * inset, color)
    canvas.line(1, 1, 14, 1, WOOD[4])
    for x in (0, 11):
        for y in (0, 11):
            canvas.stamp(x, y, "kkkkk keddk kdcbk kdbbk kkkkk", {"k": INK, **dict(zip("bcde", FIRE))})
    return canvas


def icons() -> list[Canvas]:
    """A full heart, an empty one, and an ember."""
    full, empty, spark = (Canvas(12, 12) for _ in range(3))
    full.stamp(1, 2, HEART, {"a": BERRY[1], "b": BERRY[2], "d": WHITE})
    empty.stamp(1, 2, HEART, {"a": STONE[0], "b": STONE[1], "d": STONE[1]})
    flame(spark, 6, 11, 3.6, 10, 1)
    for icon in (full, empty, spark):
        icon.outline(INK)
    return [full, empty, spark]
