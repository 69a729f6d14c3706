"""The music and the effects, all in C major or A minor so that they agree, and the GSND that names them."""

from pathlib import Path

from art.synth import Sound, Timbre, band, echo, envelope, hertz, mix, noise, square, tone, triangle, write
from art.tune import Tune, bass, bell, flute, hat, kick, pad, pluck
from definitions import sparse, write_document

ARPEGGIOS = {
    "C": "c4 g4 e4 g4 c5 g4",
    "Am": "a3 e4 c4 e4 a4 e4",
    "F": "f3 c4 a3 c4 f4 c4",
    "G": "g3 d4 b3 d4 g4 d4",
    "Em": "e3 b3 g3 b3 e4 b3",
    "Dm": "d3 a3 f3 a3 d4 a3",
}
MELODY = """
    e5 - g5 | c6 - b5 | a5 - e5 | g5 - - | a5 - c6 | g5 - e5 | d5 e5 f5 | d5 - . |
    e5 - g5 | c6 - d6 | e6 d6 c6 | a5 - - | f5 a5 c6 | b5 - g5 | c6 - - | - - .
"""
CHORDS = "C Em Am C F C Dm G C Em Am F F G C C".split()


def bars(chords: list[str], pattern: str) -> str:
    """A bar for each chord. The pattern picks notes of its arpeggio by their place."""
    return " | ".join(pattern.format(*ARPEGGIOS[chord].split()) for chord in chords)


def lowered(score: str) -> str:
    return "".join(str(int(letter) - 1) if letter.isdigit() else letter for letter in score)


def village() -> Sound:
    tune = Tune(beats_per_minute=112, beats_per_bar=3)
    tune.play(flute, lowered(MELODY), volume=0.6, echo_beats=1)
    tune.play(pluck, bars(CHORDS, "{0} {1} {2} {3} {4} {5}"), volume=0.22)
    tune.play(bass, lowered(bars(CHORDS, "{0} - .")), volume=0.4)
    return tune.loop()


def night() -> Sound:
    """The village's tune on a music box."""
    tune = Tune(beats_per_minute=100, beats_per_bar=3)
    tune.play(bell, MELODY, volume=0.5, echo_beats=1.5)
    tune.play(pad, bars(CHORDS, "{0}+{1}+{2}"), volume=0.2)
    return tune.loop()


def cave() -> Sound:
    tune = Tune(beats_per_minute=80)
    chords = "Am Am F Em Am Dm F Em".split()
    tune.play(pad, bars(chords, "{0}+{1}"), volume=0.4)
    melody = "a4 . e5 . | c5 b4 a4 . | . a4 c5 f5 | e5 . b4 . | a4 . e5 a5 | f5 . d5 . | c5 . a4 c5 | b4 . g4 ."
    tune.play(bell, melody, volume=0.35, echo_beats=0.75)
    return tune.loop()


def battle() -> Sound:
    tune = Tune(beats_per_minute=138)
    chords = "Am Am F G Am Am F Em".split()
    tune.play(bass, lowered(bars(chords, "{0} {0} {4} {0} {0} {4} {0} {1}")), volume=0.5)
    melody = """
        a4 - - c5 e5 - a4 - | g5 - e5 - c5 d5 e5 - | f5 - - e5 c5 - a4 - | b4 - d5 - g5 - - . |
        a5 - - g5 e5 - a4 - | c5 - e5 - a5 g5 e5 - | f5 - e5 - c5 - a4 - | b4 - g4 - e5 - - .
    """
    tune.play(pluck, melody, volume=0.5, echo_beats=0.75)
    tune.play(kick, "x . x . | " * 8, volume=0.5)
    tune.play(hat, ". x . x . x . x | " * 8, volume=0.12)
    return tune.loop()


def chime(notes: str, gap: float) -> Sound:
    return mix(*((index * gap, bell(hertz(note), gap)) for index, note in enumerate(notes.split())))


def hiss(seconds: float, low: float, high: float, half_life: float, attack: float = 0.004) -> Sound:
    return envelope(band(noise(seconds), low, high), attack=attack, half_life=half_life)


def slide(start: float, end: float, seconds: float, timbre: Timbre = triangle) -> Sound:
    return envelope(band(tone(start, seconds, timbre, to=end), high=3500), half_life=seconds / 2)


def effects() -> dict[str, tuple[Sound, float]]:
    """Each with its volume."""
    return {
        "swing": (hiss(0.16, 1200, 4000, 0.04, attack=0.05), 0.35),
        "hit": (mix(slide(330, 110, 0.1, square), hiss(0.08, 500, 3000, 0.02)), 0.5),
        "smash": (mix(hiss(0.25, 400, 3000, 0.05), 0.5 * slide(220, 660, 0.12)), 0.5),
        "hurt": (slide(440, 130, 0.28, square), 0.5),
        "slam": (mix(slide(110, 40, 0.4), 2 * hiss(0.4, 40, 400, 0.09)), 0.8),
        "leap": (slide(130, 440, 0.25), 0.45),
        "scrape": (hiss(0.28, 90, 600, 0.3, attack=0.03), 0.5),
        "fire": (hiss(0.4, 200, 1500, 0.12, attack=0.07), 0.5),
        "cluck": (mix(slide(700, 520, 0.06), (0.09, slide(700, 520, 0.06)), (0.2, slide(620, 1000, 0.16))), 0.4),
        "blip": (slide(hertz("g5"), hertz("g5"), 0.05), 0.25),
        "heart": (chime("e5 a5", 0.07), 0.4),
        "bell": (echo(chime("c5", 0.2), 0.12, repeats=2), 0.5),
        "solved": (chime("g4 c5 d5 g5 e5 c6", 0.1), 0.55),
        "treasure": (
            mix(chime("c5 e5 g5", 0.11), *((0.4, 0.6 * bell(hertz(n), 0.5)) for n in ("e5", "g5", "c6"))),
            0.6,
        ),
        "defeat": (chime("e5 c5 b4 a4 e4 a3", 0.22), 0.55),
    }


def write_all(folder: Path) -> None:
    resources = []
    for compose in (village, night, cave, battle):
        name = compose.__name__
        write(folder / f"{name}.ogg", compose(), quality=-1)
        resources.append(sparse(Key=name, FilePath=f"{name}.ogg", Volume=0.45, IsLooping=True))
    for name, (sound, volume) in effects().items():
        write(folder / f"{name}.ogg", sound, quality=0)
        resources.append(sparse(Key=name, FilePath=f"{name}.ogg", Volume=volume))
    write_document(folder / "sounds.gsnd", [{"Key": "sounds", "Resources": resources}])
