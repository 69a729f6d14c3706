"""The floor under any full redraw: one thread copying a frame from one buffer to another."""

import timeit

FRAME_PIXELS = 1280 * 720


def copy_milliseconds() -> float:
    source, target = (memoryview(bytearray(bytes([value]) * FRAME_PIXELS * 4)) for value in (1, 2))

    def copy() -> None:
        target[:] = source

    return min(timeit.repeat(copy, number=50, repeat=10)) / 50 * 1000
