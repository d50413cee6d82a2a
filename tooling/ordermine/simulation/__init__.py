"""A seeded synthetic hospital in the `extract` layout, with a record of what was planted in it."""

from ordermine.simulation.hospital import simulate
from ordermine.simulation.settings import DEFAULT_DRIFT, DEFAULT_PATIENTS, MAX_DRIFT, MAX_PATIENTS

__all__ = ["DEFAULT_DRIFT", "DEFAULT_PATIENTS", "MAX_DRIFT", "MAX_PATIENTS", "simulate"]
