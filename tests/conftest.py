"""What every test shares."""

import os


def pytest_configure(config):
    # All builds share dbt's compiled code, as a user's do, but not with that user.
    if cache := getattr(config, "cache", None):
        os.environ.setdefault("ORDERMINE_CACHE", str(cache.mkdir("ordermine")))
