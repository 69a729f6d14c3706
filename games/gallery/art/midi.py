"""A SoundFont of one instrument, and a waltz for it."""

import struct

import numpy as np

CYCLE, RATE, ROOT_KEY = 100, 44_000, 69
"""A hundred samples at this rate are one cycle of A, 440 Hz."""
BEAT = 96
MELODY = "76 - 79 | 84 - 83 | 81 - 77 | 79 - - | 77 - 74 | 76 - 72 | 74 76 71 | 72 - -"
ROOTS = (48, 48, 53, 48, 55, 48, 55, 48)


def chunk(name: bytes, *parts: bytes) -> bytes:
    body = b"".join(parts)
    return name + struct.pack("<I", len(body)) + body


def pairs(*values: tuple[int, int]) -> bytes:
    return b"".join(struct.pack("<Hh", *pair) for pair in values)


def soundfont() -> bytes:
    """A music box: one looped cycle that dies away. Each table ends with a terminal record."""
    phase = 2 * np.pi * np.arange(4 * CYCLE) / CYCLE
    wave = np.sin(phase) + 0.35 * np.sin(2 * phase) + 0.15 * np.sin(4 * phase)
    samples = np.round(np.pad(wave, (0, 46)) * 22_000).astype("<i2").tobytes()
    decay, sustain, release, instrument, sample_id, sample_modes = 36, 37, 38, 41, 53, 54
    zone = ((decay, 2400), (sustain, 1000), (release, -600), (sample_modes, 1), (sample_id, 0))
    preset, sample = struct.Struct("<20s3H3I"), struct.Struct("<20s5IBb2H")
    tables = (
        chunk(b"phdr", preset.pack(b"Music box", 0, 0, 0, 0, 0, 0), preset.pack(b"EOP", 0, 0, 1, 0, 0, 0)),
        chunk(b"pbag", pairs((0, 0), (1, 0))),
        chunk(b"pmod", bytes(10)),
        chunk(b"pgen", pairs((instrument, 0), (0, 0))),
        chunk(b"inst", struct.pack("<20sH20sH", b"Music box", 0, b"EOI", 1)),
        chunk(b"ibag", pairs((0, 0), (len(zone), 0))),
        chunk(b"imod", bytes(10)),
        chunk(b"igen", pairs(*zone, (0, 0))),
        chunk(b"shdr", sample.pack(b"Cycle", 0, 4 * CYCLE, CYCLE, 3 * CYCLE, RATE, ROOT_KEY, 0, 0, 1), bytes(46)),
    )
    info = chunk(b"ifil", pairs((2, 1))), chunk(b"isng", b"EMU8000\0"), chunk(b"INAM", b"Gallery\0")
    lists = (b"INFO", *info), (b"sdta", chunk(b"smpl", samples)), (b"pdta", *tables)
    return chunk(b"RIFF", b"sfbk", *(chunk(b"LIST", *parts) for parts in lists))


def waltz() -> bytes:
    """Format 0, at MIDI's default of 120 beats a minute. Every beat has a note, so each delta fits one byte."""
    track = bytearray()
    for root, bar in zip(ROOTS, MELODY.split("|"), strict=True):
        for beat, word in enumerate(bar.split()):
            keys = [root] if beat == 0 else [root + 7, root + 16]
            notes = {key: 80 for key in keys} | ({} if word == "-" else {int(word): 120})
            for key, velocity in notes.items():
                track += bytes((0, 0x90, key, velocity))
            for index, key in enumerate(notes):
                track += bytes((0 if index else BEAT, 0x80, key, 0))
    track += b"\0\xff\x2f\0"
    return b"MThd" + struct.pack(">I3H", 6, 0, 1, BEAT) + b"MTrk" + struct.pack(">I", len(track)) + track
