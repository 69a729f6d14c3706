"""One short effect in each format, a loop and a piece of music."""

import subprocess
import tempfile
from pathlib import Path

from art.synth import Sound, band, echo, envelope, hertz, mix, noise, square, tone, write
from art.tune import Tune, bass, bell, flute, hat, kick, pad, pluck, snare

ENCODERS = {".mp3": ["lame", "--quiet", "-b", "64"], ".flac": ["flac", "--silent", "--force", "--no-padding"]}


def encode(path: Path, sound: Sound) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "source.wav"
        write(source, sound)
        subprocess.run([*ENCODERS[path.suffix], source, "-o", path], check=True)


def drums() -> Sound:
    tune = Tune(beats_per_minute=96)
    tune.play(kick, "x . . x . . x .")
    tune.play(snare, ". x . x", volume=0.5)
    tune.play(hat, "x x x x x x x x", volume=0.3)
    tune.play(pad, "a2+e3", volume=0.4)
    return tune.loop()


def music() -> Sound:
    """Twenty seconds, which is long enough to be decoded as it plays."""
    tune = Tune(beats_per_minute=96)
    melody = "e5 - - d5 c5 - a4 - | c5 - - - a4 - g4 - | e4 - g4 - c5 - e5 - | d5 - - - - - . . |"
    melody += "e5 - - g5 a5 - e5 - | f5 - e5 - c5 - a4 - | g4 - c5 - e5 - d5 - | b4 - - - g4 - . ."
    tune.play(flute, melody, volume=0.6, echo_beats=0.75)
    tune.play(pluck, "a3 e4 a4 e4 | f3 c4 f4 c4 | c4 e4 g4 e4 | g3 d4 g4 d4 |" * 2, volume=0.35)
    tune.play(bass, "a2 | f2 | c3 | g2 |" * 2, volume=0.5)
    return tune.loop()


def write_all(folder: Path) -> None:
    low, high = (envelope(tone(hertz(note), 0.25, square), half_life=0.04) for note in ("c6", "g6"))
    write(folder / "coin.wav", mix(low, (0.07, high)), peak=0.4)
    write(folder / "bell.ogg", echo(bell(hertz("a5"), 0.8), 0.2))
    encode(folder / "whoosh.mp3", envelope(band(noise(0.6), 500, 1800), attack=0.2, release=0.35))
    encode(folder / "pluck.flac", pluck(hertz("e4"), 0.3))
    write(folder / "drums.ogg", drums())
    write(folder / "valley.ogg", music(), quality=0)
