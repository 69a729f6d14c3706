"""Cuts the fonts down to the characters that the pages show: `python fonts.py /usr/share/fonts`.

It is apart from `build.py` because it needs Debian's fonts-cantarell, fonts-noto-core and fonts-noto-cjk.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

GAME = Path(__file__).resolve().parent.parent
ASCII = set(range(0x20, 0x7F))
LATIN_1 = ASCII | set(range(0xA0, 0x100))
SHOWN = {ord(letter) for page in GAME.glob("pages/*.lua") for letter in page.read_text(encoding="utf-8")}
FONTS = {
    "sans.otf": ("opentype/cantarell/Cantarell-Regular.otf", LATIN_1 | SHOWN),
    "display.ttf": ("truetype/noto/NotoSerifDisplay-BoldItalic.ttf", ASCII),
    "cjk.otf": ("opentype/noto/NotoSansCJK-Regular.ttc", {code for code in SHOWN if code >= 0x3000}),
    "arabic.ttf": ("truetype/noto/NotoNaskhArabic-Regular.ttf", {code for code in SHOWN if code >= 0x600} | {0x20}),
}


def main() -> None:
    for name, (source, characters) in FONTS.items():
        font = TTFont(Path(sys.argv[1]) / source, fontNumber=0, recalcTimestamp=False)
        cutter = subset.Subsetter(subset.Options(hinting=False, desubroutinize=True, notdef_outline=True))
        cutter.populate(unicodes=characters)
        cutter.subset(font)
        font.save(GAME / "fonts" / name)


if __name__ == "__main__":
    main()
