"""The effects, and a tune for each theme. Each tune is twelve bars that keep to one key."""

from pathlib import Path

from art.synth import Sound, band, echo, envelope, hertz, mix, noise, square, tone, triangle, write
from art.tune import Instrument, Tune, bass, bell, flute, hat, kick, pad, pluck


def run_of(instrument: Instrument, notes: str, step: float) -> Sound:
    return mix(*((index * step, instrument(hertz(note), step)) for index, note in enumerate(notes.split())))


def effects() -> dict[str, tuple[Sound, float]]:
    """Each with its peak, which sets the balance between them."""
    rush = envelope(band(noise(1.1, 5), 150, 1200), attack=0.15, half_life=0.25, release=0.3)
    drops = [(0.08 + 0.07 * n, 0.25 * envelope(tone(300 + 90 * n, 0.05, to=700 + 150 * n))) for n in (0, 2, 3)]
    return {
        "jump": (envelope(tone(280, 0.14, triangle, to=620), half_life=0.07), 0.3),
        "land": (envelope(band(noise(0.08), 80, 600) + 0.2 * tone(110, 0.08, to=60), half_life=0.02), 0.22),
        "ember": (
            mix(
                *((n * 0.05, envelope(tone(hertz(note), 0.22), half_life=0.05)) for n, note in enumerate(("d6", "a6")))
            ),
            0.25,
        ),
        "stomp": (envelope(band(tone(420, 0.13, square, to=110), high=1800), half_life=0.06), 0.35),
        "spring": (envelope(tone(130, 0.35, triangle, to=700, vibrato=2), half_life=0.15), 0.4),
        "hurt": (envelope(band(tone(380, 0.28, square, to=120) + 0.6 * noise(0.28), high=2200), half_life=0.1), 0.4),
        "splash": (mix(envelope(band(noise(0.5, 3), 400, 3500), attack=0.01, half_life=0.1), *drops), 0.35),
        "chime": (run_of(bell, "d5 g5 a5 d6", 0.07), 0.3),
        "beacon": (mix(rush * 3, (0.2, echo(run_of(bell, "g4 d5 g5 a5 d6 g6", 0.11), 0.3, repeats=2))), 0.45),
        "lose": (run_of(flute, "a4 g4 e4 d4", 0.26), 0.35),
        "select": (envelope(tone(hertz("a5"), 0.07, triangle), half_life=0.025), 0.2),
    }


def accompany(tune: Tune, chords: dict[str, str], order: str, figure: str, steps: str, volume: float) -> None:
    """A chord is its bass note and three more. `figure` and `steps` pick from those by number, a bar at a time."""
    bars = [chords[name].split() for name in order.split()]

    def picked(pattern: str) -> str:
        return " | ".join(" ".join(notes[int(at)] if at.isdigit() else at for at in pattern) for notes in bars)

    tune.play(pad, " | ".join("+".join(notes[1:]) for notes in bars), volume=0.1)
    tune.play(pluck, picked(figure), volume=volume)
    tune.play(bass, picked(steps), volume=0.42)


def morning() -> Sound:
    """G major."""
    tune = Tune(beats_per_minute=108)
    chords = {"G": "g2 g3 b3 d4", "C": "c3 g3 c4 e4", "D": "d3 a3 d4 f#4", "Em": "e2 g3 b3 e4", "Am": "a2 a3 c4 e4"}
    accompany(tune, chords, "G C G D Em C G D C Am D G", "13231323", "0-.00-..", 0.2)
    melody = """
        b4 - d5 - g5 - d5 b4 | c5 - e5 - g5 - - . | d5 - b4 d5 g5 - b5 g5 | a5 - - f#5 d5 - - . |
        e5 - g5 - b5 - g5 e5 | g5 - e5 - c5 - e5 g5 | d5 - - b4 g4 - b4 d5 | f#5 - e5 - d5 - - . |
        e5 - - g5 e5 - c5 . | c5 - - e5 c5 - a4 . | a4 - d5 e5 f#5 - a5 - | g5 - - - - - . .
    """
    tune.play(flute, melody, volume=0.36, echo_beats=0.75)
    tune.play(kick, "x . x . |" * 12, volume=0.25)
    tune.play(hat, ". x . x . x . x |" * 12, volume=0.07)
    return tune.loop()


def sunset() -> Sound:
    """D major, as a waltz."""
    tune = Tune(beats_per_minute=84, beats_per_bar=3)
    chords = {"D": "d3 a3 d4 f#4", "G": "g2 g3 b3 d4", "A": "a2 a3 c#4 e4", "Bm": "b2 b3 d4 f#4", "Em": "e2 g3 b3 e4"}
    accompany(tune, chords, "D Bm G A D Bm Em A G A D D", "123232", "0-.", 0.22)
    melody = """
        f#5 - - e5 d5 - | d5 - b4 - d5 - | g5 - - f#5 d5 - | e5 - - - - . |
        f#5 - a5 - f#5 - | b5 - - a5 f#5 - | g5 - e5 - b4 - | c#5 - e5 - - . |
        b4 - d5 - g5 - | e5 - - d5 c#5 - | d5 - - - - - | .
    """
    tune.play(flute, melody, volume=0.36, echo_beats=1)
    return tune.loop()


def night() -> Sound:
    """E minor."""
    tune = Tune(beats_per_minute=92)
    chords = {"Em": "e2 g3 b3 e4", "C": "c3 g3 c4 e4", "G": "g2 g3 b3 d4", "D": "d3 f#3 a3 d4", "Am": "a2 a3 c4 e4"}
    accompany(tune, chords, "Em C G D Em C Am D C D Em Em", "1.23.2..", "0-----0-", 0.17)
    melody = """
        b5 - - - g5 - e5 - | g5 - - - e5 - . . | d5 - g5 - b5 - d6 - | a5 - - - . . f#5 - |
        g5 - b5 - e6 - b5 - | c6 - - b5 g5 - . . | a5 - e5 - c5 - e5 - | f#5 - - - d5 - . . |
        e5 - g5 - c6 - g5 - | a5 - - - f#5 - d5 - | e5 - - - . . b4 - | e5 - . . . . . .
    """
    tune.play(bell, melody, volume=0.32, echo_beats=0.75)
    tune.play(hat, ". x . x |" * 12, volume=0.04)
    return tune.loop()


def write_all(folder: Path) -> None:
    for name, (sound, peak) in effects().items():
        write(folder / f"{name}.ogg", sound, peak=peak)
    for tune in (morning, sunset, night):
        write(folder / f"{tune.__name__}.ogg", tune(), peak=0.4, quality=-1)
