"""What a build read, set aside and made."""

from dataclasses import dataclass

from ordermine.core.database import Connection, query
from ordermine.core.rows import Row, Rows
from ordermine.core.workspace import Workspace
from ordermine.engines.no_medications import no_medication_notes


@dataclass(frozen=True)
class BuildSummary:
    files: Rows
    set_aside: Rows
    unknown_statuses: Rows
    medication_coverage: Rows
    items: Row
    models: Rows
    feed_gaps: Rows
    accepted_changes: Rows


def imbalance_notes(warehouse: Connection, model: str | None = None) -> list[str]:
    """What matching left unbalanced, if that model, or any, learns from a matched cohort."""
    matched = "from association_models where cohort like '%/matched' and coalesce(model_name = ?, true)"
    if not query(warehouse, matched, [model]):
        return []
    from ordermine.statistics.matching.balance import imbalance_note

    return [imbalance_note(query(warehouse, "from cohort_balance"))]


def summarise(workspace: Workspace) -> BuildSummary:
    with workspace.read() as warehouse:
        models = query(warehouse, "select * exclude (position) from association_models order by position")
        models.notes = imbalance_notes(warehouse)
        files = query(
            warehouse,
            """
            select table_name as input, file_count as files, row_count as rows_read, absent_columns
            from ordermine__source_files
            where file_count > 0 or not is_reference
            order by is_reference, table_name
            """,
        )
        unread = query(warehouse, "select distinct unread_files from ordermine__source_files where unread_files <> ''")
        files.notes = [f"Not read: {row['unread_files']}" for row in unread]
        files.notes += [
            f"The decision to {row['decision']} {row['order_item'] or 'the set'} in {row['order_set_id']} has no "
            f"effect, because {row['problem']}."
            for row in query(warehouse, "from order_set_decisions where problem is not null order by position limit 20")
        ]
        return BuildSummary(
            files=files,
            set_aside=query(
                warehouse,
                """
                select source_table as input, reason, row_count as rows_set_aside
                from ordermine__set_aside_reasons order by input, rows_set_aside desc, reason
                """,
            ),
            unknown_statuses=query(warehouse, "from unknown_statuses order by order_count desc, status limit 20"),
            medication_coverage=_medication_coverage(warehouse),
            items=query(
                warehouse,
                """
                select
                    instance_count as instances, item_count as items, min_item_instances,
                    (select count(*) from items) as kept,
                    (select count(*) from items where is_candidate) as candidates
                from build_info
                """,
            )[0],
            models=models,
            feed_gaps=query(
                warehouse,
                """
                select feed, first_day, last_day, patient_days, expected_patient_days
                from ordermine__feed_gaps order by feed, first_day
                """,
            ),
            accepted_changes=query(
                warehouse, "select message as change from ordermine__gate_failures order by position"
            ),
        )


def _medication_coverage(warehouse: Connection) -> Rows:
    coverage = query(
        warehouse,
        """
        select method as ingredients_from, sum(order_count) as orders, orders / sum(orders) over () as share
        from medication_coverage group by method order by orders desc, method
        """,
    )
    if not coverage:
        coverage.notes = no_medication_notes(warehouse)
    # A rare name could be free text about a patient, and a summary may end up in a log.
    unresolved = query(
        warehouse,
        """
        select ingredient from ordermine__model_items
        join ordermine__distinct_order_ingredients on split_part(item, '/', 1) = 'medication:' || ingredient
        where method = 'cleaned name only' and patients >= (select min_cell_size from build_info)
        group by ingredient order by max(patients) desc, ingredient limit 8
        """,
    )
    if unresolved:
        names = ", ".join(row["ingredient"] for row in unresolved)
        coverage.notes = [f"The commonest names without a known ingredient: {names}. medication_coverage lists all."]
    return coverage
