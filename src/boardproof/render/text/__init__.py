"""Boards as text. Colour only repeats what the characters say."""

from .boards import gallery
from .terminal import WIDTH, wants_colour

__all__ = ["WIDTH", "gallery", "wants_colour"]
