"""A small synthesiser. A sound is an array of mono samples, and the same calls always give the same file."""

import subprocess
import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float64]
Timbre = Callable[[int], float]
"""The strength of each harmonic, counted from 1. Summing only those below half the rate avoids aliasing."""

RATE = 22050
MOST_HARMONICS = 24
SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}


def sine(harmonic: int) -> float:
    return float(harmonic == 1)


def triangle(harmonic: int) -> float:
    return harmonic % 2 * (-1) ** (harmonic // 2) / harmonic**2


def square(harmonic: int) -> float:
    return harmonic % 2 / harmonic


def saw(harmonic: int) -> float:
    return 0.6 / harmonic


def hertz(note: str) -> float:
    """The pitch of a note such as `a4`, `f#3` or `bb2`."""
    semitone = SEMITONES[note[0]] + {"": 0, "#": 1, "b": -1}[note[1:-1]] + 12 * (int(note[-1]) + 1)
    return 440 * 2 ** ((semitone - 69) / 12)


def times(seconds: float) -> Sound:
    return np.arange(round(seconds * RATE)) / RATE


def tone(pitch: float, seconds: float, timbre: Timbre = sine, *, to: float | None = None, vibrato: float = 0) -> Sound:
    """A steady tone, or one that slides `to` another pitch. `vibrato` is a depth in semitones."""
    time = times(seconds)
    wobble = vibrato * np.minimum(time * 3, 1) * np.sin(2 * np.pi * 5.5 * time)
    pitches = pitch * ((to or pitch) / pitch) ** (time / seconds) * 2 ** (wobble / 12)
    phase = 2 * np.pi * np.cumsum(pitches) / RATE
    harmonics = range(1, min(MOST_HARMONICS, int(RATE / 2 / pitches.max())) + 1)
    return sum((timbre(n) * np.sin(n * phase) for n in harmonics if timbre(n)), np.zeros_like(time))


def noise(seconds: float, seed: int = 0) -> Sound:
    # RandomState, unlike numpy's newer generators, promises the same numbers in every version.
    return np.random.RandomState(seed).uniform(-1, 1, round(seconds * RATE))


def envelope(sound: Sound, *, attack: float = 0.004, half_life: float = np.inf, release: float = 0.02) -> Sound:
    """Fades in, dies away and fades out, so that the sound neither starts nor ends with a click."""
    time = np.arange(len(sound)) / RATE
    return sound * np.minimum(time / attack, 1) * 0.5 ** (time / half_life) * np.minimum(time[::-1] / release, 1)


def band(sound: Sound, low: float = 0, high: float = np.inf) -> Sound:
    """Keeps the pitches from `low` to `high`, with gentle slopes. It treats the sound as a loop."""
    pitches = np.maximum(np.fft.rfftfreq(len(sound), 1 / RATE), 1e-9)
    gain = 1 / np.sqrt((1 + (pitches / high) ** 4) * (1 + (low / pitches) ** 4))
    return np.fft.irfft(np.fft.rfft(sound) * gain, len(sound))


def mix(*parts: Sound | tuple[float, Sound]) -> Sound:
    """Sounds played together. A pair `(seconds, sound)` starts that much later."""
    timed = [(round(part[0] * RATE), part[1]) if isinstance(part, tuple) else (0, part) for part in parts]
    result = np.zeros(max(start + len(sound) for start, sound in timed))
    for start, sound in timed:
        result[start : start + len(sound)] += sound
    return result


def echo(sound: Sound, delay: float, feedback: float = 0.3, repeats: int = 4) -> Sound:
    return mix(*((delay * n, sound * feedback**n) for n in range(repeats + 1)))


def looped(sound: Sound, seconds: float) -> Sound:
    """Exactly that long, with whatever rings past the end laid over the start, so that it repeats with no seam."""
    length = round(seconds * RATE)
    return np.pad(sound, (0, -len(sound) % length)).reshape(-1, length).sum(axis=0)


def write(path: Path, sound: Sound, *, peak: float = 0.7, quality: float = 1) -> None:
    """Writes a `.wav`, or an `.ogg` of a `quality` from -1 to 10, whose loudest sample is `peak`."""
    samples = np.round(sound * (peak * 32767 / np.abs(sound).max())).astype("<i2").tobytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".ogg":
        raw = ["--raw", "--raw-chan=1", f"--raw-rate={RATE}"]
        # The serial number is otherwise random, and every build would change the file.
        command = ["oggenc", "--quiet", *raw, f"--quality={quality}", "--serial=1", f"--output={path}", "-"]
        subprocess.run(command, input=samples, check=True)
    else:
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(samples)
