"""Makes the gallery's pictures and sounds. Run it with `./dev art gallery`. `fonts.py` cuts its fonts."""

import shutil
from pathlib import Path

import midi
import pictures
import sounds

GAME = Path(__file__).resolve().parent.parent


def main() -> None:
    for name, picture in pictures.everything().items():
        picture.image().save(GAME / "images" / f"{name}.png", optimize=True)
    sounds.write_all(GAME / "sounds")
    (GAME / "sounds" / "tiny.sf2").write_bytes(midi.soundfont())
    (GAME / "sounds" / "waltz.mid").write_bytes(midi.waltz())
    for name in ("pixel.ttf", "pixel.ttf.LICENSE"):
        shutil.copyfile(GAME.parent / "art" / name, GAME / "fonts" / name)


if __name__ == "__main__":
    main()
