"""Warehouses of earlier formats. A build replaces their tables; until then, these statements let commands use them."""

from contextlib import suppress
from pathlib import Path

import duckdb

from ordermine.core.database import Connection, quoted

FORMAT_VERSION = 3

# By the format that needs them. Views are for every command, and last as long as the connection.
VIEWS = {
    1: {
        "ordermine__distinct_order_ingredients": "from ordermine__kind_ingredients",
        "ordermine__model_items": "select *, 'any-time' as comparator from main_work.ordermine__model_items",
        "learned_order_sets": """
            select
                *, false as is_coded_afterwards, null as admissions, order_category as section, false as is_group,
                null as group_item, null as part_of_item, false as is_as_needed, false as is_routine,
                null as usual_dose, null as dose_share, null as usual_route, null as route_share,
                null as usual_frequency, null as frequency_share, null as median_hours
            from {database}.main.learned_order_sets
        """,
        **{
            name: f"select *, false as is_as_needed from {{database}}.main.{name}"
            for name in ("order_set_usage", "order_set_review")
        },
        # Until a build, what is published is what that release itself would have published.
        **{
            f"ordermine__published_{name}": f"from {name}"
            for name in (
                *("learned_order_sets", "order_set_usage", "order_set_review"),
                *("guideline_gaps", "order_trends", "drift_alerts"),
            )
        },
        "ordermine__publication": """
            select
                {is_synthetic} as is_synthetic,
                strftime(built_at, '%Y%m%dT%H%M%SZ') as build, built_at::date as built_on, as_of_date, source_name,
                build_info.is_date_shifted, date_trunc('month', first_time) as first_month,
                date_trunc('month', build_info.last_time) as last_month, min_cell_size,
                if(min_cell_size > 1, 12, 1) as rounding_step, exists (from guideline_gaps) as has_guidelines,
                span.model_name as review_span, 0 as hours_before_arrival, 24 as hours_after_arrival, review_days,
                period_months, rare_below, common_above, precheck_above, uncheck_below, false_discovery_rate,
                models.model_name, position as model_position, decay_window_days
            from build_info, ordermine__review_span as span, association_models as models
        """,
        "ordermine__data_quality": """
            select 'read' as kind, source_table, null as finding, rows_read // 100 * 100 as row_count, null as first_day
            from row_counts where rows_read > 0
        """,
        "ordermine__replaced_names": "select '' as item, '' as description limit 0",
        "ordermine__weight_carriers": "select item_id, item_id as carrier_id, 9 as decimals from query_items",
        "ordermine__release_basis": "select 0 as bucket, 0 as checksum, 'format 1' as settings, 0 as fewest_changes",
    },
    # The columns that these lack are published as NULL.
    2: {
        "ordermine__publication": """
            select *, {is_synthetic} as is_synthetic from {database}.main_work.ordermine__publication
        """,
        "ordermine__published_guideline_checks": "from ordermine__published_guideline_gaps",
        "ordermine__published_order_set_decisions": "select 0 as position limit 0",
        "ordermine__published_order_set_details": "select order_set_id, order_item from order_set_usage limit 0",
        "ordermine__published_undecayed_order_sets": "from ordermine__published_learned_order_sets limit 0",
        "ordermine__published_subjects": "select model_name, subject_item from learned_order_sets limit 0",
    },
}
# These are for a study's copy, which counts its pairs again.
CHANGES = {
    1: """
        create table main_work.ordermine__upgraded as
        select * rename (visit_key as encounter_key) from ordermine__visits;
        drop table ordermine__encounters;
        alter table ordermine__upgraded rename to ordermine__encounters;
        alter view main_input.ordermine__input_encounters rename to ordermine__released_encounters;
        create view main_input.ordermine__input_encounters as
        select *, null::varchar as site, null::varchar as clinician, null::varchar as encounter_class
        from main_input.ordermine__released_encounters;
        alter table association_models add column comparator varchar default 'any-time'
    """,
}


def upgrade(warehouse: Connection, version: int, *, is_writable: bool = False) -> None:
    if version == FORMAT_VERSION:
        return
    ((database, folder),) = warehouse.execute("select current_database(), input_folder from build_info").fetchall()
    # Those builds did not record it, so only the simulator's own file can tell.
    facts = {"database": quoted(database), "is_synthetic": not folder or Path(folder, "planted.json").exists()}
    for step in range(version, FORMAT_VERSION):
        for name, select in VIEWS[step].items():
            # A build on Spark left some of their columns there.
            with suppress(duckdb.BinderException, duckdb.CatalogException):
                warehouse.execute(f"create temporary view {name} as {select.format(**facts)}")
        if is_writable and step in CHANGES:
            warehouse.execute(CHANGES[step])
