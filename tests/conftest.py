"""What every test shares."""

import os
import shutil

import pytest
from filelock import FileLock

from decided_hospital import build_decided_hospital
from support import DATA, ROOT, run_json

# Both workers then end on short files, and so end together.
LONGEST_FIRST = """
    test_spark test_incremental test_dbt_alone test_drift_studies test_gate test_committee_demo test_subtraction
    test_databases test_learned test_report test_evaluation test_upgrades test_superset test_committee test_project
    test_comparison test_variation test_unit_tests test_first_days test_counts test_own_layout test_cohorts
    test_data_quality test_export test_simulation test_dbt_package test_bad_input
"""


def pytest_configure(config):
    # All builds share dbt's compiled code, as a user's do, but not with that user.
    if cache := getattr(config, "cache", None):
        os.environ.setdefault("ORDERMINE_CACHE", str(cache.mkdir("ordermine")))


def pytest_collection_modifyitems(items):
    places = {name: place for place, name in enumerate(LONGEST_FIRST.split())}
    items.sort(key=lambda item: places.get(item.path.stem, len(places)))


def build_shared(name, folder):
    if name == "decided hospital":
        build_decided_hospital(folder)
    else:
        source, files = ("extract", ROOT / "sample") if name == "sample" else (name, DATA / name)
        run_json("build", "--source", source, "--input", files, "--workspace", folder / "workspace")


@pytest.fixture(scope="session")
def workspace_of(tmp_path_factory, worker_id):
    """Gives a fresh copy of a workspace that is built once for all workers.

    Ask for "decided hospital", or for "sample" or a public demo's source, which have the default settings.
    """
    own = tmp_path_factory.getbasetemp()
    shared = (own if worker_id == "master" else own.parent) / "shared"
    shared.mkdir(exist_ok=True)

    def copy(name):
        built = shared / name / "workspace"
        with FileLock(shared / f"{name}.lock"):
            if not (built / "warehouse.duckdb").exists():
                build_shared(name, shared / name)
        return shutil.copytree(built, tmp_path_factory.mktemp("copy") / "workspace")

    return copy
