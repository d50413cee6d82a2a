"""The release: one DuckDB file of the published layer, from which everything that leaves the workspace is made."""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ordermine.core.database import Connection, open_database, query, quoted, sql_text
from ordermine.core.errors import OrdermineError
from ordermine.core.files import make_private, replace_file
from ordermine.core.upgrades import FORMAT_VERSION
from ordermine.core.workspace import Workspace, build_name
from ordermine.engines.dbt_runner import load_manifest
from ordermine.engines.manifest import Manifest, Node
from ordermine.outputs.learned_weights import add_weights
from ordermine.outputs.table_macros import add_macros

OLDEST_CLIENT = "v1.4.0"
# A query of several items reads only the row groups that hold them.
ROW_GROUP_SIZE = 8192
# As the macro undecayed_name ends a model's name.
UNDECAYED = ", undecayed"
RULES = ("given", "key", "name", "rounded", "derived", "decision", "fitted", "constant")
# Decisions say nothing of patients, so a release that keeps its figures still takes the new ones.
NEW_DECISIONS = """
create temporary table decided as
select
    own.* exclude ({figures}),
    {earlier_figures}
from ordermine__published_order_set_decisions as own
left join published.order_set_decisions as earlier using (order_set_id, decision, order_item, applied_on)
qualify row_number() over (partition by own.position) = 1;
delete from published.order_set_decisions;
insert into published.order_set_decisions by name from decided order by position;
update published.order_set_review as review set status = coalesce((
    select nullif(outcome, 'reopened') from decided
    where is_latest and (order_set_id, decision, order_item)
        is not distinct from (review.order_set_id, review.decision, review.order_item)
), 'open');
delete from published.order_set_review where status = 'rejected'
"""


@dataclass(frozen=True)
class Release:
    file: Path
    build: str
    notes: list[str]


def current_release(home: Workspace, scratch: Path | None = None) -> Release:
    """That of the warehouse's build, or the earlier one if a new one would single out a few patients.

    A caller that holds `home.scratch()` gets it made afresh, with the learned weights.
    """
    with home.read() as warehouse:
        basis, earlier = _basis(warehouse), _earlier_basis(home)
        if earlier and _would_single_out(basis, earlier):
            _renew_decisions(home, warehouse)
            note = (
                f"Kept the figures of build {earlier['build']}. Fewer than {basis['fewest_changes']} patients have "
                "changed since, and new figures would single them out."
            )
            return Release(home.release, earlier["build"], [note])
        if basis == earlier and not scratch:
            return Release(home.release, basis["build"], [])
        home.create()
        with TemporaryDirectory(prefix=".release-", dir=home.folder) as name:
            make_private(drafts := Path(name))
            notes = _write(home, warehouse, drafts / "draft.duckdb", scratch)
            (drafts / "basis").write_text(json.dumps(basis), "utf-8")
            # In this order, a kill cannot leave a file under another's basis.
            home.release_basis.unlink(missing_ok=True)
            for draft, path in (("draft.duckdb", home.release), ("basis", home.release_basis)):
                make_private(drafts / draft)
                replace_file(drafts / draft, path)
    return Release(home.release, basis["build"], notes)


def open_release(release: Release) -> Connection:
    """In this connection, `learned_order_sets` also has the undecayed sets, under their models' own names."""
    published = open_database(release.file)
    ((name,),) = published.execute("select current_database()").fetchall()
    return published.execute(f"""
        create temporary view learned_order_sets as
        select *, false as is_undecayed from {quoted(name)}.main.learned_order_sets
        union all
        select * replace (regexp_replace(model_name, '{UNDECAYED}$', '') as model_name), true from undecayed_order_sets
    """)


def _basis(warehouse: Connection) -> dict[str, Any]:
    rows = query(warehouse, "from ordermine__release_basis")
    return {
        "build": build_name(query(warehouse, "from build_info")[0]["built_at"]),
        "settings": f"{FORMAT_VERSION} {rows[0]['settings']}",
        "fewest_changes": rows[0]["fewest_changes"],
        "buckets": {str(row["bucket"]): row["checksum"] for row in rows},
        "contents": {str(row["bucket"]): row.get("content_checksum") for row in rows},
    }


def _earlier_basis(home: Workspace) -> dict[str, Any] | None:
    with suppress(OSError, ValueError):
        if home.release.exists():
            return dict(json.loads(home.release_basis.read_bytes()))
    return None


def _would_single_out(basis: dict[str, Any], earlier: dict[str, Any]) -> bool:
    """New settings are always followed, since they may be stricter."""
    if basis["settings"] != earlier["settings"]:
        return False
    changed = basis["buckets"].items() ^ earlier["buckets"].items()
    changed = changed or basis["contents"].items() ^ earlier["contents"].items()
    return bool(0 < len({bucket for bucket, _ in changed}) < basis["fewest_changes"])


def _renew_decisions(home: Workspace, warehouse: Connection) -> None:
    columns = query(warehouse, "from ordermine__published_order_set_decisions limit 0").columns
    if not (figures := [column for column in columns if column.startswith(("patients", "rate"))]):
        return
    decided = f"select {', '.join(quoted(column) for column in columns if column not in figures)}"
    latest = query(warehouse, f"{decided} from ordermine__published_order_set_decisions order by position")
    with open_database(home.release) as published:
        if query(published, f"{decided} from order_set_decisions order by position") == latest:
            return
    with TemporaryDirectory(prefix=".release-", dir=home.folder) as name:
        draft = shutil.copy(home.release, Path(name) / "draft.duckdb")
        warehouse.execute(f"attach {sql_text(draft)} as published (read_write)")
        earlier_figures = ", ".join(f"earlier.{column}" for column in figures)
        warehouse.execute(NEW_DECISIONS.format(figures=", ".join(figures), earlier_figures=earlier_figures))
        warehouse.execute("checkpoint published; detach published")
        replace_file(Path(draft), home.release)


def published_nodes(manifest: Manifest) -> dict[str, Node]:
    """By published name. One with a column that declares no rule is refused."""
    models = manifest.parents("exposure.ordermine.ordermine_published_tables")
    nodes = {node.meta.get("published_as") or node.alias: node for node in models}
    nodes |= {node.name: node for key, node in manifest.nodes.items() if key.startswith("source.ordermine.learned.")}
    for name, node in nodes.items():
        if node.fqn[1] != "published" or not node.columns:
            raise OrdermineError(f"{node.name} is no declared table of models/published, so it cannot be published.")
        for column, entry in node.columns.items():
            if entry["config"]["meta"].get("rule") not in RULES:
                raise OrdermineError(f"{name}.{column} declares no rule, so it cannot be published.")
    return nodes


def _write(home: Workspace, warehouse: Connection, file: Path, scratch: Path | None) -> list[str]:
    warehouse.execute(f"set temp_directory = {sql_text(file.parent)}")
    options = f"read_write, storage_version '{OLDEST_CLIENT}', row_group_size {ROW_GROUP_SIZE}"
    warehouse.execute(f"attach {sql_text(file)} as published ({options})")
    for name, node in published_nodes(load_manifest(home)).items():
        node.table.create(warehouse, f"published.{name}")
        if node.resource_type == "model":
            rows = f"from {node.alias} order by {node.meta['row_order']}"
            warehouse.execute(f"insert into published.{name} by name {rows}")
    notes = add_weights(home, scratch, warehouse, "published") if scratch else []
    with warehouse.cursor() as published:
        add_macros(published.execute("use published"))
    warehouse.execute("checkpoint published; detach published")
    return notes
