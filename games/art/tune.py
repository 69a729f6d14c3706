"""Tunes written as text, and instruments to play them.

    tune = Tune(beats_per_minute=96)
    tune.play(flute, "e5 - g5 - a5 - - . | g5 - e5 - d5 - - .")
    tune.play(pad, "c4+e4+g4 | b3+d4+g4", volume=0.3)
    write(path, tune.loop())

`|` ends a bar, whose words share its time equally. A word is a note, a chord of notes joined by `+`, a rest (`.`), or
`-`, which holds the word before. Drums ignore the pitch, and take `x` for a hit.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from art.synth import Sound, band, echo, envelope, hertz, looped, mix, noise, saw, square, tone, triangle

Instrument = Callable[[float, float], Sound]
"""Plays a pitch that is held for some seconds. It may ring for longer."""


def flute(pitch: float, seconds: float) -> Sound:
    return envelope(tone(pitch, seconds + 0.06, triangle, vibrato=0.12), attack=0.03, half_life=1.2, release=0.1)


def chip(pitch: float, seconds: float) -> Sound:
    return envelope(band(tone(pitch, seconds, square), high=3000), half_life=0.4, release=0.03)


def pluck(pitch: float, seconds: float) -> Sound:
    ring = seconds + 0.25
    bright = envelope(tone(pitch, ring, saw), half_life=0.03)
    return envelope(tone(pitch, ring, triangle), half_life=0.16, release=0.15) + 0.4 * bright


def bell(pitch: float, seconds: float) -> Sound:
    ring = seconds + 0.6
    partials = ((1, 1, 0.28), (2, 0.25, 0.14), (4, 0.12, 0.05))
    return mix(*(level * envelope(tone(pitch * n, ring), half_life=life, release=0.3) for n, level, life in partials))


def pad(pitch: float, seconds: float) -> Sound:
    voices = mix(*(tone(pitch * detune, seconds + 0.3, saw) for detune in (0.997, 1.003)))
    return envelope(band(voices, high=800), attack=0.3, release=0.5) / 2


def bass(pitch: float, seconds: float) -> Sound:
    return envelope(tone(pitch, seconds, triangle) + 0.2 * tone(pitch * 2, seconds), half_life=0.5, release=0.05)


def kick(pitch: float, seconds: float) -> Sound:
    return envelope(tone(130, 0.14, to=45), attack=0.002, half_life=0.04)


def snare(pitch: float, seconds: float) -> Sound:
    return envelope(band(noise(0.16, 1), 900, 5000) + 0.4 * tone(190, 0.16), attack=0.002, half_life=0.03)


def hat(pitch: float, seconds: float) -> Sound:
    return envelope(band(noise(0.06, 2), low=5000), attack=0.002, half_life=0.012)


@dataclass
class Tune:
    beats_per_minute: float
    beats_per_bar: int = 4
    bars: int = field(default=0, init=False)
    tracks: list[Sound] = field(default_factory=list, init=False)

    @property
    def beat(self) -> float:
        return 60 / self.beats_per_minute

    def play(self, instrument: Instrument, score: str, *, volume: float = 1, echo_beats: float = 0) -> None:
        """Adds a track that starts at the first bar."""
        bars = [bar.split() for bar in score.split("|") if bar.strip()]
        bar_length = self.beat * self.beats_per_bar
        words = [
            ((index + place / len(bar)) * bar_length, word)
            for index, bar in enumerate(bars)
            for place, word in enumerate(bar)
            if word != "-"
        ]
        ends = [start for start, _ in words[1:]] + [len(bars) * bar_length]
        notes = [
            (start, instrument(0 if note == "x" else hertz(note), end - start))
            for (start, word), end in zip(words, ends)
            if word != "."
            for note in word.split("+")
        ]
        track = mix(*notes) * volume
        self.tracks.append(echo(track, echo_beats * self.beat) if echo_beats else track)
        self.bars = max(self.bars, len(bars))

    def once(self) -> Sound:
        return mix(*self.tracks)

    def loop(self) -> Sound:
        return looped(self.once(), self.bars * self.beats_per_bar * self.beat)
