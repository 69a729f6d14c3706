"""The effects, and two tunes of sixteen bars that each keep to one key."""

from pathlib import Path

from art.synth import Sound, band, echo, envelope, hertz, mix, noise, saw, tone, triangle, write
from art.tune import Instrument, Tune, bass, bell, flute, kick, pad, pluck, snare


def horn(pitch: float, seconds: float) -> Sound:
    return envelope(band(tone(pitch, seconds + 0.1, saw, vibrato=0.08), high=1100), attack=0.04, release=0.12)


def phrase(instrument: Instrument, score: str, beats_per_minute: float) -> Sound:
    tune = Tune(beats_per_minute)
    tune.play(instrument, score)
    return echo(tune.once(), 0.18, 0.25, 2)


def effects() -> dict[str, tuple[Sound, float]]:
    """Each with its peak, which sets the balance between them."""
    thud = envelope(tone(170, 0.2, to=55), half_life=0.05)
    clang = mix(*(envelope(tone(pitch, 0.25), half_life=0.03) for pitch in (1320, 1870, 2510)))
    whistle = envelope(band(noise(0.25, 3), 1500, 4000), attack=0.06, half_life=0.05)
    rattle = [(0.05 * n, envelope(band(noise(0.05, n), 500, 2600), half_life=0.01) * 0.8**n) for n in range(7)]
    return {
        "click": (envelope(tone(hertz("a5"), 0.07, triangle), half_life=0.02), 0.2),
        "select": (mix(pluck(hertz("d5"), 0.05), (0.06, pluck(hertz("a5"), 0.05))), 0.25),
        "step": (envelope(band(noise(0.07), 100, 700), half_life=0.015), 0.16),
        "shoot": (mix(pluck(hertz("d4"), 0.02), whistle), 0.3),
        "hit": (mix(thud, clang * 0.18, envelope(band(noise(0.15, 4), 400, 3500), half_life=0.025)), 0.5),
        "fall": (mix(envelope(tone(220, 0.45, triangle, to=55), half_life=0.15) * 0.4, *rattle), 0.4),
        "heal": (phrase(bell, "d5 f#5 a5 d6", 600), 0.3),
        "player_turn": (phrase(horn, "a3 d4+a4 - -", 320), 0.28),
        "enemy_turn": (phrase(horn, "a3 d3+a3 - -", 300), 0.28),
        "victory": (phrase(horn, "d4 f#4 a4 - | g4+b4 - a4+c#5 - | d4+f#4+d5", 300), 0.4),
        "defeat": (phrase(horn, "a4 - g4 - | f4 - e4 - | d3+a3+d4", 240), 0.35),
    }


def arrange(tune: Tune, chords: dict[str, str], order: str, figure: str, steps: str) -> None:
    """A chord is its bass note and three more. `figure` and `steps` pick from those by number, a bar at a time."""
    bars = [chords[name].split() for name in order.split()]

    def picked(pattern: str) -> str:
        return " | ".join(" ".join(notes[int(at)] if at.isdigit() else at for at in pattern) for notes in bars)

    tune.play(pad, " | ".join("+".join(notes[1:]) for notes in bars), volume=0.11)
    tune.play(pluck, picked(figure), volume=0.2)
    tune.play(bass, picked(steps), volume=0.38)


def summer() -> Sound:
    """D major, as a slow jig."""
    tune = Tune(beats_per_minute=62, beats_per_bar=2)
    chords = {"D": "d3 a3 d4 f#4", "G": "g2 g3 b3 d4", "A": "a2 a3 c#4 e4", "Bm": "b2 b3 d4 f#4", "Em": "e2 g3 b3 e4"}
    arrange(tune, chords, "D G D A D G A D Bm G D A Bm G A D", "123232", "0-.0-.")
    melody = """
        d5 - e5 f#5 - a5 | g5 - f#5 d5 - b4 | a4 - d5 f#5 - d5 | e5 - - - - . |
        d5 - e5 f#5 - a5 | b5 - a5 g5 - d5 | e5 - f#5 e5 - c#5 | d5 - - - - . |
        f#5 - - b5 - f#5 | g5 - - d5 - . | f#5 - - a5 - f#5 | e5 - - a4 - . |
        b4 - d5 f#5 - d5 | b4 - d5 g5 - f#5 | e5 - d5 c#5 - e5 | d5 - - - . .
    """
    tune.play(flute, melody, volume=0.33, echo_beats=2 / 3)
    tune.play(kick, "x . . x . x |" * 16, volume=0.14)
    return tune.loop()


def autumn() -> Sound:
    """D minor, as a slow march."""
    tune = Tune(beats_per_minute=100)
    chords = {"Dm": "d3 a3 d4 f4", "Bb": "bb2 bb3 d4 f4", "C": "c3 g3 c4 e4", "F": "f2 a3 c4 f4", "Am": "a2 a3 c4 e4"}
    arrange(tune, chords, "Dm Dm Bb C Dm F C Dm Bb F C Am Bb C Dm Dm", "1.231.32", "0-.0")
    tune.play(horn, """
        d4 - - e4 f4 - a4 - | a4 - g4 - f4 - - . | f4 - - d4 bb3 - d4 - | e4 - - - - - . . |
        d4 - - e4 f4 - a4 - | c5 - - a4 f4 - a4 - | g4 - f4 - e4 - c4 - | d4 - - - - - . .
    """, volume=0.3, echo_beats=0.75)
    tune.play(flute, ". |" * 8 + """
        d5 - - - f5 - d5 - | c5 - - - a4 - - . | g4 - c5 - e5 - g5 - | e5 - - - - - . . |
        f5 - - - d5 - f5 - | e5 - - - c5 - e5 - | d5 - - - - - - - | .
    """, volume=0.32, echo_beats=0.75)
    tune.play(kick, "x . x . |" * 16, volume=0.2)
    tune.play(snare, ". . x . . . x x |" * 16, volume=0.05)
    return tune.loop()


def write_all(folder: Path) -> None:
    for name, (sound, peak) in effects().items():
        write(folder / f"{name}.ogg", sound, peak=peak)
    for tune in (summer, autumn):
        write(folder / f"{tune.__name__}.ogg", tune(), peak=0.4, quality=0)
