"""A seeded synthetic hospital in the `extract` layout, with a record of what was planted in it."""

from ordermine.simulation.hospital import simulate

__all__ = ["simulate"]
