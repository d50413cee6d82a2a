"""Defaults that the API and the command line share. Importing this loads no library."""

from pathlib import Path

WORKSPACE = Path("workspace")
TOP = 10
SEARCH_TOP = 20
ORDER_CATEGORIES = ("medication", "lab", "imaging", "procedure", "nursing", "consult")
RANKERS = ("ppv", "p-value", "popularity")
SIMULATED_PATIENTS = 12_000
SIMULATED_DRIFT = 0.2
