"""What stands on the ground. A picture's bottom edge lies ten pixels below its cell's centre."""

import math

from art.canvas import Canvas, grain, oval
from art.color import Ramp, shade
from palette import BLUE, EARTH, GLOOM, GLOW, GOLD, INK, PLASTER, RED, ROCK, WHEAT, WHITE, WOOD, Season

SIZE = 56
MIDDLE, GROUND = 28, 46
"""Where the cell's centre is."""


def placed(*parts: Canvas, shadows: tuple[tuple[float, float, float], ...] = ()) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for part in parts:
        canvas.paste(part)
    for x, y, radius in shadows:
        canvas.shadow(x + 2, y, radius, radius * 0.42, INK)
    return canvas


def pine(x: int, foot: int, height: int, colors: Ramp) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    canvas.rect(x - 1, foot - 3, 2, 3, WOOD[1])
    for tier in (2, 1, 0):
        top, rows = foot - height + round(tier * (height - 11) / 2), 8
        for row in range(rows):
            half = 0.6 + tier * 0.9 + row * (0.42 + tier * 0.07)
            for across in range(-round(half), round(half)):
                if row < rows - 1 or (across + tier) % 3:
                    light = 0.62 - across / half * 0.32 - (tier > 0 and row < 5) * 0.3 + (row == 6) * 0.1
                    canvas.dot(x + across, top + row, shade(colors[1:], light))
    canvas.outline(colors[0])
    return canvas


def oak(x: int, foot: int, height: int, colors: Ramp) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    canvas.rect(x - 1, foot - 6, 3, 6, WOOD[1])
    canvas.rect(x - 1, foot - 3, 1, 3, WOOD[2])
    top = foot - height
    for dx, dy, radius in ((3, 9.5, 4.6), (-3, 9.5, 4.6), (0, 5.5, 5.6)):
        for px, py, u, v in oval(x + 0.5 + dx, top + dy, radius, radius * 0.92):
            light = 0.55 - u * 0.25 - v * 0.36 - dy * 0.012 + (grain(px // 2, py // 2, x) - 0.5) * 0.3
            canvas.dot(px, py, shade(colors[1:], light))
    canvas.outline(colors[0])
    return canvas


def forest(season: Season, variant: int) -> Canvas:
    """The trees in front are the shortest, so that a unit behind can be seen."""
    feet = [(-6, -7), (6, -8), (-12, 1), (0, 1), (12, 2), (-6, 8), (7, 9)]
    trees, shadows = [], []
    for n, (dx, dy) in enumerate(feet):
        x, y = MIDDLE + dx + round(grain(n, variant) * 2 - 1), GROUND + dy - 1
        if n == 5 + variant % 2:
            continue
        if grain(n, variant, 4) < (0.85, 0.2, 0.6, 0.35)[variant]:
            trees.append(pine(x, y, (21, 19, 16)[(dy > -5) + (dy > 5)], season.pine))
        else:
            trees.append(oak(x, y, 18 - (dy > 5) * 2, season.leaves[(n + variant) % 2]))
        shadows.append((x, y, 6))
    return placed(*trees, shadows=tuple(shadows))


def peak(x: int, foot: int, height: int, half: int, seed: int) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for row in range(height):
        share = (row + 1) / height
        left, right = (half * share**0.85 + grain(row // 3, side, seed) * 1.8 * share for side in (0, 1))
        ridge = abs((row + seed * 3) % 10 - 5) * 0.7 * min(1, row / 6) + share * 2 - 1
        for across in range(-round(left), round(right) + 1):
            if row > height - 1 - (across / half) ** 2 * 6:
                continue
            is_lit = across < ridge
            gully = grain((across + (row if is_lit else -row) // 2) // 2, row // 6, seed)
            color = (ROCK[2] if gully < 0.3 else ROCK[3]) if is_lit else (ROCK[2] if gully > 0.85 else ROCK[1])
            if row < height - 19 + 3 * grain(across // 2, 0, seed) - (across % 2):
                color = WHITE if is_lit else (176, 190, 224, 255)
            canvas.dot(x + across, foot - height + row, color)
    canvas.outline(ROCK[0])
    return canvas


def mountain(season: Season, variant: int) -> Canvas:
    side = 1 if variant % 2 else -1
    return placed(
        peak(MIDDLE + side * 8, GROUND + 2, 22 + variant, 10, variant + 5),
        peak(MIDDLE - side * 2, GROUND + 7, (35, 30, 32, 38)[variant], 15, variant),
        peak(MIDDLE + side * 8, GROUND + 9, 13, 8, variant + 9),
        shadows=((MIDDLE, GROUND + 3, 17),),
    )


def house(left: int, foot: int, roof: Ramp) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    rows = """
        ...........cc... ....3333333cC... ...322222222222. ...322122212221. ..3b322222222221 ..3PP32122122121
        .3PPPP3222222222 .3PyPP3111111111 3PPPPPP3qqqqqqq. .PbbbbPqqyyqqyq. .PPddPPppyypppp. .PPddPPpppppppp.
        .PPddPPqqqqqqqq.
    """
    colors = {"1": roof[0], "2": roof[1], "3": roof[2], "c": ROCK[3], "C": ROCK[1], "b": WOOD[2], "d": WOOD[0]}
    canvas.stamp(left, foot - 13, rows, {**colors, "P": PLASTER[2], "p": PLASTER[1], "q": PLASTER[0], "y": GOLD[1]})
    canvas.outline(EARTH[0])
    return canvas


def village(season: Season, variant: int) -> Canvas:
    tiles = [(140, 66, 56, 255), (196, 104, 62, 255), (235, 156, 88, 255)]
    roofs = (tiles, WHEAT[:3]) if variant % 2 else (WHEAT[:3], tiles)
    return placed(
        oak(MIDDLE - 8, GROUND - 6, 17, season.leaves[1]),
        house(MIDDLE - 1, GROUND - 2, roofs[0]),
        house(MIDDLE - 17, GROUND + 6, roofs[1]),
        shadows=((MIDDLE + 7, GROUND - 2, 10), (MIDDLE - 9, GROUND + 6, 10)),
    )


def tower(x: int, foot: int, half: int, height: int, colors: Ramp, taper: float = 0) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for row in range(height):
        reach = half - taper * (1 - row / height)
        for across in range(-round(reach), round(reach)):
            brick = (grain((across + row // 2 % 2 * 2) // 3, row // 2, x) - 0.5) * 0.3
            canvas.dot(x + across, foot - height + row, shade(colors, 0.58 - across / half * 0.36 + brick))
    return canvas


def cone(canvas: Canvas, x: int, foot: int, half: int, height: int, colors: Ramp) -> None:
    for row in range(height):
        reach = round(half * (row + 1) / height + 0.3)
        for across in range(-reach, reach):
            canvas.dot(x + across, foot - height + row, shade(colors, 0.5 - across / reach * 0.4))


def windmill(step: int) -> Canvas:
    body, sails = tower(MIDDLE, GROUND + 4, 8, 21, PLASTER, 3), Canvas(SIZE, SIZE)
    cone(body, MIDDLE, GROUND - 16, 7, 8, WOOD[1:])
    body.rect(MIDDLE - 2, GROUND - 1, 3, 5, WOOD[0])
    body.outline(EARTH[0])
    for x, y in sails.points():
        for arm in range(4):
            turn, dx, dy = (arm + step / 8) * math.pi / 2, x - MIDDLE + 0.5, y - GROUND + 15.5
            along, across = dx * math.cos(turn) + dy * math.sin(turn), dy * math.cos(turn) - dx * math.sin(turn)
            if 0 <= along < 15 and abs(across) < 0.7:
                sails.dot(x, y, WOOD[2])
            elif 5 < along < 15 and 0 < across < 4.2:
                sails.dot(x, y, WHITE if along % 3.3 > 1 else PLASTER[1])
    sails.outline(EARTH[0])
    return placed(body, sails, shadows=((MIDDLE, GROUND + 3, 12),))


def stronghold(step: int, stone: Ramp, cloth: Ramp, window: tuple[int, int, int, int]) -> Canvas:
    keep = tower(MIDDLE, GROUND, 7, 25, stone)
    cone(keep, MIDDLE, GROUND - 25, 9, 10, cloth)
    keep.rect(MIDDLE - 1, GROUND - 44, 1, 10, WOOD[3])
    for along in range(8):
        wave = round(math.sin(along * 0.8 - step / 8 * math.tau) * min(1, along / 3))
        keep.rect(MIDDLE + along, GROUND - 44 + wave + along // 4, 1, 4 - along // 3, cloth[1 + (wave < 0)])
    for left in (-4, 1):
        keep.rect(MIDDLE + left, GROUND - 21, 2, 4, window)
    wall = tower(MIDDLE, GROUND + 7, 10, 12, stone[1:])
    for left in range(-8, 8, 4):
        wall.rect(MIDDLE + left + 1, GROUND - 7, 2, 2, stone[-1])
    wall.stamp(MIDDLE - 3, GROUND, ".kkkk. kkkkkk kwkkwk kwwwwk kwkkwk kwwwwk kwkkwk", {"k": INK, "w": WOOD[1]})
    parts = [keep, wall]
    for side in (-12, 12):
        turret = tower(MIDDLE + side, GROUND + 7, 4, 16, stone)
        cone(turret, MIDDLE + side, GROUND - 9, 5, 8, cloth)
        turret.rect(MIDDLE + side - 1, GROUND - 5, 1, 3, window)
        parts.append(turret)
    for part in parts:
        part.outline(INK)
    return placed(*parts, shadows=((MIDDLE, GROUND + 4, 18),))


def castle(step: int) -> Canvas:
    return stronghold(step, ROCK[1:], BLUE, GOLD[1])


def barrow(step: int) -> Canvas:
    return stronghold(step, [*GLOOM, ROCK[2]], RED, GLOW[1])
