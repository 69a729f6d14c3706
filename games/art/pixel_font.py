"""Makes pixel.ttf, beside this file: a proportional pixel font with capitals 7 px high, on an em of 8 px.

The font is our own work, under the project's MIT licence. Run `python games/art/pixel_font.py`.
"""

import unicodedata
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

UNITS_IN_A_PIXEL = 128
EM, ASCENT, DESCENT, CAP_HEIGHT, X_HEIGHT = 8, 9, 2, 7, 5
SPACE_WIDTH = 3

# Rows run from the top of a capital down; the eighth and ninth hang below the baseline.
TALL = {
    "A": ".###. #...# #...# ##### #...# #...# #...#",
    "B": "####. #...# #...# ####. #...# #...# ####.",
    "C": ".###. #...# #.... #.... #.... #...# .###.",
    "D": "####. #...# #...# #...# #...# #...# ####.",
    "E": "#### #... #... ###. #... #... ####",
    "F": "#### #... #... ###. #... #... #...",
    "G": ".###. #...# #.... #..## #...# #...# .####",
    "H": "#...# #...# #...# ##### #...# #...# #...#",
    "I": "### .#. .#. .#. .#. .#. ###",
    "J": "...# ...# ...# ...# ...# #..# .##.",
    "K": "#...# #..#. #.#.. ##... #.#.. #..#. #...#",
    "L": "#... #... #... #... #... #... ####",
    "M": "#...# ##.## #.#.# #.#.# #...# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...# #...# #...#",
    "O": ".###. #...# #...# #...# #...# #...# .###.",
    "P": "####. #...# #...# ####. #.... #.... #....",
    "Q": ".###. #...# #...# #...# #.#.# #..#. .##.#",
    "R": "####. #...# #...# ####. #..#. #...# #...#",
    "S": ".###. #...# #.... .###. ....# #...# .###.",
    "T": "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    "U": "#...# #...# #...# #...# #...# #...# .###.",
    "V": "#...# #...# #...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #...# #.#.# #.#.# ##.## #...#",
    "X": "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
    "Y": "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..",
    "Z": "##### ....# ...#. ..#.. .#... #.... #####",
    "b": "#... #... ###. #..# #..# #..# ###.",
    "d": "...# ...# .### #..# #..# #..# .###",
    "f": ".## #.. ### #.. #.. #.. #..",
    "h": "#... #... ###. #..# #..# #..# #..#",
    "i": "# . # # # # #",
    "j": ".# .. .# .# .# .# .# .# #.",
    "k": "#... #... #..# #.#. ##.. #.#. #..#",
    "l": "#. #. #. #. #. #. .#",
    "t": "... .#. ### .#. .#. .#. ..#",
    # Digits are all as wide, so that a score does not jitter.
    "0": ".##. #..# #..# #..# #..# #..# .##.",
    "1": "..#. .##. ..#. ..#. ..#. ..#. .###",
    "2": ".##. #..# ...# ..#. .#.. #... ####",
    "3": ".##. #..# ...# .##. ...# #..# .##.",
    "4": "#..# #..# #..# #### ...# ...# ...#",
    "5": "#### #... ###. ...# ...# #..# .##.",
    "6": ".##. #... #... ###. #..# #..# .##.",
    "7": "#### ...# ...# ..#. .#.. .#.. .#..",
    "8": ".##. #..# #..# .##. #..# #..# .##.",
    "9": ".##. #..# #..# .### ...# ...# .##.",
    "!": "# # # # # . #",
    '"': "#.# #.#",
    "#": "..... .#.#. ##### .#.#. ##### .#.#.",
    "$": "..#.. .#### #.#.. .###. ..#.# ####. ..#..",
    "%": "##..# ##..# ...#. ..#.. .#... #..## #..##",
    "&": ".##.. #..#. #.#.. .#... #.#.# #..#. .##.#",
    "'": "# #",
    "(": ".# #. #. #. #. #. #. .#",
    ")": "#. .# .# .# .# .# .# #.",
    "*": "..... ..#.. #.#.# .###. #.#.# ..#..",
    "+": "..... ..#.. ..#.. ##### ..#.. ..#..",
    "-": "... ... ... ###",
    "/": "..# ..# .#. .#. .#. #.. #..",
    "<": "... ..# .#. #.. .#. ..#",
    "=": ".... .... #### .... ####",
    ">": "... #.. .#. ..# .#. #..",
    "?": ".##. #..# ...# ..#. .#.. .... .#..",
    "@": ".####. #....# #.##.# #.##.# #.###. #..... .####.",
    "[": "## #. #. #. #. #. #. ##",
    "\\": "#.. #.. .#. .#. .#. ..# ..#",
    "]": "## .# .# .# .# .# .# ##",
    "^": "..#.. .#.#. #...#",
    "`": "#. .#",
    "{": "..# .#. .#. #.. .#. .#. .#. ..#",
    "|": "# # # # # # # #",
    "}": "#.. .#. .#. ..# .#. .#. .#. #..",
    "~": "..... ..... .#... #.#.# ...#.",
    "£": "..##. .#..# .#... ###.. .#... .#... #####",
    "€": "..### .#... ####. .#... ####. .#... ..###",
    "©": ".#####. #.....# #..##.# #.#...# #..##.# #.....# .#####.",
    "°": ".#. #.# .#.",
    "·": ". . . #",
    "•": "... ... ### ### ###",
    "×": "..... #...# .#.#. ..#.. .#.#. #...#",
    "÷": "..... ..#.. ..... ##### ..... ..#..",
    "–": "..... ..... ..... #####",
    "—": "....... ....... ....... #######",
    "‘": ".# #. #.",
    "’": ".# .# #.",
    "“": ".#.# #.#. #.#.",
    "”": ".#.# .#.# #.#.",
    "«": "..... ..#.# .#.#. #.#.. .#.#. ..#.#",
    "»": "..... #.#.. .#.#. ..#.# .#.#. #.#..",
    "Æ": ".###### #..#... #..#... ######. #..#... #..#... #..####",
    "Œ": ".###### #..#... #..#... #..###. #..#... #..#... .######",
    "Ø": ".###. #...# #..## #.#.# ##..# #...# .###.",
    "ß": ".##. #..# #..# #.#. #..# #..# #.#.",
    "←": "....... ..#.... .#..... ####### .#..... ..#....",
    "→": "....... ....#.. .....#. ####### .....#. ....#..",
    "↑": "..#.. .###. #.#.# ..#.. ..#.. ..#.. ..#..",
    "↓": "..#.. ..#.. ..#.. ..#.. #.#.# .###. ..#..",
    "▲": "..... ..... ..#.. .###. #####",
    "▼": "..... ..... ##### .###. ..#..",
    "◀": "... ..# .## ### .## ..#",
    "▶": "... #.. ##. ### ##. #..",
    "♥": "....... .##.##. ####### ####### .#####. ..###.. ...#...",
    "♡": "....... .##.##. #..#..# #.....# .#...#. ..#.#.. ...#...",
    "★": "...#... ...#... ####### .#####. ..###.. .##.##. .#...#.",
    "✓": "...... .....# ....#. #..#.. .##... .#....",
}

# Rows run from the top of a small letter down.
SHORT = {
    "a": ".##. ...# .### #..# .###",
    "c": ".### #... #... #... .###",
    "e": ".##. #..# #### #... .###",
    "g": ".### #..# #..# #..# .### ...# .##.",
    "m": "####. #.#.# #.#.# #.#.# #.#.#",
    "n": "###. #..# #..# #..# #..#",
    "o": ".##. #..# #..# #..# .##.",
    "p": "###. #..# #..# #..# ###. #... #...",
    "q": ".### #..# #..# #..# .### ...# ...#",
    "r": "#.## ##.. #... #... #...",
    "s": ".### #... .##. ...# ###.",
    "u": "#..# #..# #..# #..# .###",
    "v": "#...# #...# .#.#. .#.#. ..#..",
    "w": "#...# #...# #.#.# #.#.# .#.#.",
    "x": "#...# .#.#. ..#.. .#.#. #...#",
    "y": "#..# #..# #..# #..# .### ...# .##.",
    "z": "#### ...# .##. #... ####",
    "ı": ".#. .#. .#. .#. .#.",
    "æ": ".##.##. ...#..# .###### #..#... .##.###",
    "œ": ".##.##. #..#..# #..#### #..#... .##.###",
    "ø": ".###. #..## #.#.# ##..# .###.",
    ",": ".. .. .. .. .# #.",
    ".": ". . . . #",
    ":": "# . . . #",
    ";": ".# .. .. .. .# #.",
    "_": "..... ..... ..... ..... ..... #####",
    "…": "..... ..... ..... ..... #.#.#",
    "¡": "# . # # # # #",
    "¿": "..#. .... ..#. .#.. #... #..# .##.",
}

# By combining character: the mark for letters of an odd width, and for those of an even one.
MARKS = {
    "\u0300": ("#.. .#.", "#. .#"),
    "\u0301": ("..# .#.", ".# #."),
    "\u0302": (".#. #.#", ".##. #..#"),
    "\u0303": (".##.# #.##.", ".#.# #.#."),
    "\u0308": ("#.#", "#..#"),
    "\u030a": ("### #.#", ".##. .##."),
    "\u030c": ("#.# .#.", "#..# .##."),
    "\u0327": (".#. #..", ".# #."),
}
CEDILLA = "\u0327"
ACCENTED = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝŸĆČĚŃŇŘŚŠŞŹŽàáâãäåçèéêëìíîïñòóôõöùúûüýÿćčěńňřśšşźž"
MISSING = "##### #...# #...# #...# #...# #...# #####"

Pixels = set[tuple[int, int]]


def pixels_of(rows: list[str], top: int, left: int = 0) -> Pixels:
    """The lower-left corner of each pixel, with y up from the baseline."""
    return {(left + x, top - 1 - y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}


def drawn(rows: str, top: int) -> tuple[Pixels, int]:
    """A glyph's pixels and its width."""
    return pixels_of(rows.split(), top), len(rows.split()[0])


def shortened(rows: list[str]) -> list[str]:
    """A capital with one row less, which leaves room for its accent."""
    repeats = [y for y in range(1, len(rows)) if rows[y] == rows[y - 1]]
    dropped = repeats[-1] if repeats else len(rows) - 2
    return rows[:dropped] + rows[dropped + 1 :]


def accented(letter: str) -> tuple[Pixels, int]:
    base, accent = unicodedata.normalize("NFD", letter)
    shapes, top = (TALL, CAP_HEIGHT) if base.isupper() else (SHORT, X_HEIGHT)
    rows = shapes[base.replace("i", "ı")].split()
    if base.isupper() and accent != CEDILLA:
        rows, top = shortened(rows), top - 1
    width = len(rows[0])
    mark = MARKS[accent][width % 2 == 0].split()
    mark_top = 0 if accent == CEDILLA else top + 1 + len(mark)
    return pixels_of(rows, top) | pixels_of(mark, mark_top, (width - len(mark[0])) // 2), width


def outline(pixels: Pixels):
    """Traces the edges between ink and paper, clockwise around the ink."""
    edges = set()
    for x, y in pixels:
        corners = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)]
        edges |= set(zip(corners, corners[1:] + corners[:1]))
    edges -= {(end, start) for start, end in edges}
    pen = TTGlyphPen(None)
    while edges:
        ring, edge = [], min(edges)
        while edge:
            edges.remove(edge)
            ring.append(edge[0])
            edge = min((other for other in edges if other[0] == edge[1]), default=None)
        neighbours = zip(ring[-1:] + ring, ring, ring[1:] + ring[:1])
        turns = [at for before, at, after in neighbours if before[0] != after[0] and before[1] != after[1]]
        for index, (x, y) in enumerate(turns):
            (pen.lineTo if index else pen.moveTo)((x * UNITS_IN_A_PIXEL, y * UNITS_IN_A_PIXEL))
        pen.closePath()
    return pen.glyph()


def build(path: Path) -> None:
    letters = {space: (set(), SPACE_WIDTH - 1) for space in " \u00a0"}
    letters |= {letter: drawn(rows, CAP_HEIGHT) for letter, rows in TALL.items()}
    letters |= {letter: drawn(rows, X_HEIGHT) for letter, rows in SHORT.items()}
    letters |= {letter: accented(letter) for letter in ACCENTED}
    names = {ord(letter): f"uni{ord(letter):04X}" for letter in sorted(letters)}
    glyphs = {".notdef": drawn(MISSING, CAP_HEIGHT)} | {name: letters[chr(code)] for code, name in names.items()}

    def units(pixels: int) -> int:
        return pixels * UNITS_IN_A_PIXEL

    font = FontBuilder(units(EM), isTTF=True)
    # Fixed dates, so that the same script gives the same file.
    font.updateHead(created=0xE0000000, modified=0xE0000000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names | {ord("❤"): names[ord("♥")]})
    font.setupGlyf({name: outline(pixels) for name, (pixels, _) in glyphs.items()})
    font.setupHorizontalMetrics(
        {
            name: (units(width + 1), units(min((x for x, _ in pixels), default=0)))
            for name, (pixels, width) in glyphs.items()
        }
    )
    font.setupHorizontalHeader(ascent=units(ASCENT), descent=-units(DESCENT))
    font.setupNameTable(
        {
            "familyName": "Gondwana Pixel",
            "styleName": "Regular",
            "psName": "GondwanaPixel-Regular",
            "licenseDescription": "MIT, as the Gondwana engine",
        }
    )
    font.setupOS2(
        sTypoAscender=units(ASCENT),
        sTypoDescender=-units(DESCENT),
        usWinAscent=units(ASCENT),
        usWinDescent=units(DESCENT),
        sCapHeight=units(CAP_HEIGHT),
        sxHeight=units(X_HEIGHT),
        fsType=0,
    )
    font.setupPost(keepGlyphNames=False)
    font.save(path)


if __name__ == "__main__":
    build(Path(__file__).with_name("pixel.ttf"))
