"""A release that keeps its figures still takes new decisions."""

import duckdb
import pytest

from ordermine.core.database import state_of
from ordermine.core.workspace import Workspace
from ordermine.outputs.releases import _renew_decisions

DECIDED = """
select position: 1, order_set_id: 'PNA', decision: 'add', order_item: 'lab:A', applied_on: date '2020-01-01',
    is_latest: true, outcome: '{}', patients: {}
"""


@pytest.mark.parametrize("outcome", ["deferred", "accepted"])
def test_it_is_written_again_only_for_a_new_decision(tmp_path, outcome):
    home = Workspace(tmp_path)
    with duckdb.connect(home.release) as release:
        release.execute(f"""
            create table order_set_decisions as {DECIDED.format("deferred", 30)};
            create table order_set_review as
            select order_set_id, decision, order_item, status: outcome from order_set_decisions
        """)
    before = state_of(home.release)
    with duckdb.connect() as warehouse:
        warehouse.execute(f"create table ordermine__published_order_set_decisions as {DECIDED.format(outcome, 42)}")
        _renew_decisions(home, warehouse)
    assert (state_of(home.release) == before) == (outcome == "deferred")
    with duckdb.connect(home.release, read_only=True) as release:
        found = release.execute("select outcome, status, patients from order_set_decisions, order_set_review")
        assert found.fetchall() == [(outcome, outcome, 30)]
