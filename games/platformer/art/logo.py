"""The game's name, in letters of fire."""

from art.canvas import Canvas, oval
from art.color import shade
from palette import BERRY, FIRE, INK, WHITE
from things import flame

Stroke = list[tuple[float, float]]
STEM: Stroke = [(0, 10), (0, 28)]
LETTERS: list[tuple[int, list[Stroke]]] = [
    (21, [[(16, 0), (0, 0), (0, 28)], [(0, 14), (10, 14)]]),
    (25, [[(5, 10), (10, 10), (15, 14), (15, 24), (10, 28), (5, 28), (0, 24), (0, 14), (5, 10)]]),
    (26, [[(0, 10), (15, 28)], [(15, 10), (0, 28)]]),
    (21, [[(12, -1), (7, -1), (3, 3), (3, 28)], [(-1, 11), (10, 11)]]),
    (11, [[(0, 13), (0, 28)]]),
    (21, [STEM, [(0, 17), (7, 11), (12, 11)]]),
    (0, [[(13, 28), (5, 28), (0, 24), (0, 14), (5, 9), (11, 9), (15, 13), (15, 18.5), (0, 18.5)]]),
]
"""How far each letter moves the pen on, and its strokes."""
TOP, HEIGHT, DEPTH = 18, 28, 3


def logo() -> Canvas:
    face, left = set(), 8
    for advance, strokes in LETTERS:
        for stroke in strokes:
            for (x, y), (to_x, to_y) in zip(stroke, stroke[1:]):
                for share in (step / 40 for step in range(41)):
                    down = y + (to_y - y) * share
                    across = left + x + (to_x - x) * share + (HEIGHT - down) * 0.12
                    face |= {(px, py) for px, py, _, _ in oval(across, TOP + down, 3.6, 3.1)}
        left += advance
    canvas = Canvas(160, 56)
    for x, y in face:
        canvas.rect(x, y + 1, 1, DEPTH, BERRY[0])
    for x, y in face:
        warmth = shade(FIRE, 1.05 - (y - TOP + (x + y) % 2) / (HEIGHT + 6) * 0.8)
        canvas.dot(x, y, WHITE if (x, y - 1) not in face else FIRE[0] if (x, y + 1) not in face else warmth)
    flame(canvas, 104.5, TOP + 7, 5.5, 20, 1)
    canvas.outline(INK)
    canvas.outline(INK)
    return canvas
