"""Compares two screenshots."""

import os
from pathlib import Path

from .process import BenchError

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame


def largest_difference(first: Path, second: Path) -> int:
    """The most that any red, green or blue value differs between two pictures of one size."""
    try:
        a, b = pygame.image.load(first), pygame.image.load(second)
    except (OSError, pygame.error) as error:
        raise BenchError(f"cannot compare {first} with {second}: {error}") from error
    if a.size != b.size:
        raise BenchError(f"{first} is {a.width}x{a.height}, but {second} is {b.width}x{b.height}")
    channels = zip(pygame.image.tobytes(a, "RGB"), pygame.image.tobytes(b, "RGB"), strict=True)
    return max(abs(x - y) for x, y in channels)
