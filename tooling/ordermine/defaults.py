"""Defaults that the API and the command line share. Importing this loads no library."""

from pathlib import Path

WORKSPACE = Path("workspace")
TOP = 10
SEARCH_TOP = 20
ORDER_CATEGORIES = ("medication", "lab", "imaging", "procedure", "nursing", "consult")
LEARNED = "learned"
RANKERS = ("ppv", "p-value", "popularity", LEARNED)
SIMULATED_PATIENTS = 12_000
SIMULATED_DRIFT = 0.2
FOLLOW_UP_MINUTES = 1440
TUNING_ORIGINS = 6
STABILITY_CATEGORIES = ("admission_diagnosis", "team")
STABILITY_TOP = 25
STABILITY_MIN_PATIENTS = 30
OUTCOME = "outcome:death"
OUTCOME_DAYS = 30
PERSISTENCE = 0.98
SPARK_PORT = 10000
SPARK_MEMORY_GB = 3
