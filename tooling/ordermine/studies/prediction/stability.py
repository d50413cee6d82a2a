"""How far each diagnosis's and team's orders changed between two periods, beside what chance would give."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ordermine.core.arrays import Floats
from ordermine.core.database import Connection, query
from ordermine.core.errors import OrdermineError, SettingError
from ordermine.core.keys import item_keys
from ordermine.core.rows import Row
from ordermine.core.settings import DEFAULTS, WORKSPACE, Progress, check_numbers
from ordermine.engines.working_copy import COUNTS, working_copy
from ordermine.ranking.counts import UNRANKED, p_value_scores
from ordermine.statistics.clustered import Groups, deals
from ordermine.statistics.matrices import read_matrix
from ordermine.statistics.overlap import overlap_by_depth, rank_biased_overlap
from ordermine.studies.prediction import figures
from ordermine.studies.prediction.calendar import Period, parse_period, source_span
from ordermine.studies.prediction.grids import reference_months, undecayed
from ordermine.studies.results import PAPERS_COMPARATOR, Answer, Study, save_study

MODELS = (
    *("ordermine__patient_pairs", "ordermine__counted_patients", "ordermine__repeating_items"),
    *("ordermine__case_moments", "ordermine__case_admissions"),
)
SHUFFLES = 99
LIST_DEPTH = 20
# The RBO of shorter lists is mostly extrapolation.
LEAST_LENGTH = 10


def stability(
    *,
    workspace: Path | str = WORKSPACE,
    first: str | None = None,
    second: str | None = None,
    item: str | None = None,
    categories: Sequence[str] = (),
    top: int = DEFAULTS.stability.top,
    min_patients: int = DEFAULTS.stability.min_patients,
    progress: Progress | None = None,
) -> Study:
    """Compare the P-value rankings of two periods, by default the first year and the last.

    It takes the `top` commonest items of each category that have `min_patients` in both periods, and `item`.
    """
    check_numbers("stability", top=top, min_patients=min_patients)
    categories = [category.strip().lower() for category in categories or DEFAULTS.stability.categories]
    with working_copy(workspace, progress) as copy:
        span = source_span(copy)
        early = parse_period(first) if first else span.first(reference_months(span))
        late = parse_period(second) if second else span.last(reference_months(span))
        if not early.start < early.end <= late.start:
            raise SettingError(f"The first period must end before the second begins. The source covers {span}.")
        models = [undecayed("first", early), undecayed("second", late)]
        copy.build(
            [COUNTS, *MODELS],
            {"association_models": models, "study": {"moments": "first-day", "case_patients": "all"}},
        )

        with copy.connect() as warehouse:
            key = item and item_keys(warehouse, [item]).get(item, item)
            chosen = _common_items(warehouse, categories, top, min_patients, key)
            if key and key not in (row["item"] for row in chosen):
                raise OrdermineError(f"'{item}' is not a kept item of both periods. ordermine search finds keys.")
            if not chosen:
                raise OrdermineError(
                    f"No item of {' or '.join(categories)} has {min_patients} patients in both periods."
                )
            patients = _Patients(warehouse, early, late)
            summary: list[Row] = []
            lists: list[Row] = []
            for done, row in enumerate(chosen):
                copy.report("Comparing lists", done / len(chosen))
                rankings, n_ab = patients.rankings(row["item_key"])
                summary.append(row | _agreement(*rankings))
                lists.extend(_side_by_side(row["item"], rankings[0][0], rankings[1][0], patients.orders, n_ab))

        summary.sort(key=lambda row: (row["category"], -row.get("rbo", -1), row["item"]))
        scored = [row for row in summary if "rbo" in row]
        short = [row["description"] for row in summary if "rbo" not in row]
        if not scored and not key:
            raise OrdermineError(f"No item has {LEAST_LENGTH} ranked orders in both periods. Give longer ones.")
        settings = {"first": early, "second": late, "categories": categories, "top": top, "min_patients": min_patients}
        settings["item"] = key
        notes = [f"Compared {early} with {late}. noise_rbo is the RBO when patients are shuffled between the two."]
        if short:
            notes.append(f"Under {LEAST_LENGTH} ranked orders in a period, and so no RBO: {'; '.join(short)}.")
        if (early.start.month, early.end.month) != (late.start.month, late.end.month) and (
            early.months % 12 or late.months % 12
        ):
            notes.append("The periods cover different seasons, whose own orders count as change.")
        notes.append(PAPERS_COMPARATOR)
        notes += [f"{key} has an RBO of {row['rbo']:.3f}." for row in scored if row["item"] == key]
        tables = {"stability": scored, "stability_lists": lists}
        drawn = {"stability": figures.stability(copy, scored, early, late)} if scored else {}
        finding = _finding(scored) if scored else "The lists are too short to compare"
        answer = Answer(finding, f"{len(scored)} lists of {len(patients.is_late):,} patients, {early} against {late}")
        return save_study(copy, "stability", settings, tables, drawn, notes, answer)


def _finding(rows: Sequence[Row]) -> str:
    noise, mean = np.mean([row["shuffles"] for row in rows], axis=0), np.mean([row["rbo"] for row in rows])
    lower, upper = np.quantile(noise, [0.025, 0.975])
    verdict = "Practice changed" if mean < lower else "No change in practice was found"
    finding = (
        f"{verdict}: the two periods' lists overlap by {mean:.2f} on average, where chance alone gives "
        f"{noise.mean():.2f} (95% of shuffles {lower:.2f} to {upper:.2f})"
    )
    most = max(rows, key=lambda row: row["excess_change"])
    return f"{finding}, and {most['description']} changed most" if mean < lower else finding


def _agreement(first: list[list[int]], second: list[list[int]]) -> Row:
    """Each argument holds the observed ranking and then the shuffled ones. A short list has no RBO."""
    lengths = {"first_length": len(first[0]), "second_length": len(second[0])}
    if min(lengths.values()) < LEAST_LENGTH:
        return lengths
    rbo, *noise = map(rank_biased_overlap, first, second, strict=True)
    lower, upper = np.quantile(noise, [0.025, 0.975])
    return lengths | {
        "rbo": rbo,
        "shuffles": noise,
        "noise_rbo": np.mean(noise),
        "noise_lower": lower,
        "noise_upper": upper,
        "excess_change": np.mean(noise) - rbo,
        "p_value": (1 + sum(value <= rbo for value in noise)) / (1 + SHUFFLES),
    }


def _common_items(
    warehouse: Connection, categories: Sequence[str], top: int, least: int, item: str | None
) -> list[Row]:
    return query(
        warehouse,
        """
        select item, item_key, late.description, late.category,
            early.patients as first_patients, late.patients as second_patients,
            least(early.patients, late.patients) >= $least and list_contains($categories, late.category)
            and item not in (select item from ordermine__repeating_items group by item having count(*) = 2) as is_common
        from ordermine__model_items as early
        join ordermine__model_items as late using (item, item_key)
        where early.model_name = 'first' and late.model_name = 'second'
        qualify item = $item or (
            row_number() over (partition by late.category, is_common order by late.patients desc, item) <= $top
            and is_common
        )
        order by item
        """,
        {"least": least, "categories": categories, "item": item, "top": top},
    )


class _Patients:
    """Both periods' patients, a row each, so that they can be dealt between the periods again."""

    def __init__(self, warehouse: Connection, early: Period, late: Period) -> None:
        self.warehouse = warehouse
        warehouse.execute(
            """
            create temp table patient_rows as
            with placed as (
                select version_key, patient_id, model_name, min_by(coalesce(clinician, site), arrival_time) as place
                from ordermine__counted_patients as patients
                left join (
                    select *, case when arrival_time >= $1 and arrival_time < $2 then 'first'
                        when arrival_time >= $3 and arrival_time < $4 then 'second' end as model_name
                    from ordermine__case_admissions
                ) using (patient_id, model_name)
                group by all
            )
            select version_key, model_name = 'second' as is_late, dense_rank() over (order by place) as cluster,
                row_number() over (order by model_name, patient_id) - 1 as y
            from placed
            """,
            [early.start, early.end, late.start, late.end],
        )
        warehouse.execute("""
            create temp table order_columns as
            select *, row_number() over (order by item) - 1 as x
            from ordermine__item_catalog where is_candidate
        """)
        columns = warehouse.execute("from patient_rows order by y").fetchnumpy()
        self.is_late = np.asarray(columns["is_late"])
        # A new rota is no change in anyone's practice, so the deals keep clinicians, or failing those sites, together.
        # Every list gets the same deals, since lists share patients and clinicians, and so move together by chance.
        rng = np.random.default_rng(0)
        dealt = deals(Groups(self.is_late, np.asarray(columns["cluster"], np.int64)), SHUFFLES, rng)
        # A column for each deal: the patients whom it makes early, then the late ones, each in a random order.
        self.queues = (dealt + rng.random(dealt.shape)).argsort().T
        self.orders = query(warehouse, "from order_columns order by x")
        self.has_order = self._matrix(
            "select version_key, query_key as item_key from ordermine__patient_pairs where not is_pair"
        )

    def _matrix(self, cells_sql: str) -> sparse.csr_array:
        cells = (
            f"select x, y from ({cells_sql}) join patient_rows using (version_key) join order_columns using (item_key)"
        )
        return read_matrix(self.warehouse, cells, (len(self.orders), len(self.is_late)))

    def rankings(self, item_key: int) -> tuple[list[list[list[int]]], list[Floats]]:
        """For each period: its ranking as observed and after each shuffle, and its observed pair counts."""
        followed = self._matrix(
            "select version_key, order_key as item_key from ordermine__patient_pairs "
            f"where is_pair and query_key = {item_key} and order_key <> {item_key}"
        )
        with_item = f"select version_key from ordermine__patient_pairs where not is_pair and query_key = {item_key}"
        flags = self.warehouse.execute(f"select version_key in ({with_item}) as flag from patient_rows order by y")
        has_item = np.asarray(flags.fetchnumpy()["flag"], bool)
        # Each deal is evened out, with and without the item apart, so that every sample size stays as it was.
        is_late = np.tile(self.is_late[:, None], 1 + SHUFFLES)
        queued = has_item[self.queues]
        with_it, without_it = (np.count_nonzero(~self.is_late[group]) for group in (has_item, ~has_item))
        comes_late = np.where(queued, queued.cumsum(axis=0) > with_it, (~queued).cumsum(axis=0) > without_it)
        np.put_along_axis(is_late[:, 1:], self.queues, comes_late, axis=0)

        rankings, observed = [], []
        for members in (~is_late, is_late):
            n_ab, n_b = ((matrix @ members.astype(np.float64)).T for matrix in (followed, self.has_order))
            scores = p_value_scores(self.warehouse, n_ab, members[has_item, 0].sum(), n_b, members[:, 0].sum())
            rankings.append([_ranking(row) for row in scores])
            observed.append(n_ab[0])
        return rankings, observed


def _ranking(scores: NDArray[np.float64]) -> list[int]:
    ranked: list[int] = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores != UNRANKED)].tolist()
    return ranked


def _side_by_side(
    item: str, first: list[int], second: list[int], orders: list[Row], n_ab: list[Floats]
) -> Iterator[Row]:
    overlaps = overlap_by_depth(first, second)[:LIST_DEPTH].tolist()
    for rank, (overlap, columns) in enumerate(zip(overlaps, zip_longest(first, second), strict=False), 1):
        row = {"item": item, "rank": rank, "overlap": overlap, "fractional_overlap": overlap / rank}
        for period, column, counts in zip(("first", "second"), columns, n_ab, strict=True):
            if column is not None:
                row[f"{period}_order"] = orders[column]["item"]
                row[f"{period}_description"] = orders[column]["description"]
                row[f"{period}_patients"] = int(counts[column])
        yield row
