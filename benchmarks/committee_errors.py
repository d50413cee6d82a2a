"""Error rates, coverage and power of the committee's tables, over many small synthetic hospitals.

    python benchmarks/committee_errors.py FOLDER [--replicates 100] [--months 6] [--days 1826] [--sources ...]

One hospital is built in FOLDER. Each replicate draws new habits, a new rota and new orders for its admissions, writes
them into that warehouse, and runs the SQL that dbt compiled. A true rate is the mean over all clinicians who might have
served. The source `ignored` names its clinicians, and has its correlations taken away.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from pathlib import Path

import duckdb
import numpy as np

import ordermine
from ordermine.core.arrays import Bools, Floats
from ordermine.simulation.clock import DAYS_PER_YEAR, FIRST_DATE
from ordermine.simulation.practice import OUTBREAK_END, OUTBREAK_SHARE, OUTBREAK_START, RENAME_DAY
from ordermine.simulation.quirks import CLINICIANS, ON_DUTY, ROTATION_DAYS, draw_rota

ADMISSIONS = 16_000
DIAGNOSES = {"486": 0.12, "428": 0.25, "410": 0.2, "434": 0.15, "578": 0.12, "584": 0.08, "599": 0.05, "780": 0.03}
# Each order's part. Those at a threshold are the hardest to keep quiet about.
SEASONAL, OUTBREAK, OLD, NEW, MISSING, STALE = range(4), range(4, 10), 10, 11, range(12, 15), range(15, 18)
AT_ADD, AT_REMOVE, AT_PRECHECK, AT_UNCHECK, ORDERS = range(18, 22), range(22, 25), range(25, 28), range(28, 31), 40
UNLISTED = [*MISSING, *AT_ADD]
SEASON_LEANING, SITE_LEANING = 0.9, 0.3
SOURCES = ("ignored", "clinicians", "five clinicians", "sites", "neither")
MODELS = """
    admission_clusters admission_orders admission_feeds first_day_orders first_day_counts cluster_weights
    cluster_variation period_variation correlations first_day_rates period_changes drift_alerts order_set_orders
    order_set_rates order_set_review guideline_checks
""".split()  # noqa: SIM905


def code(order: int) -> str:
    return f"T{order:02}"


class Hospital:
    """The admissions, which every replicate shares. A third site opens halfway."""

    def __init__(self, days: int) -> None:
        rng = np.random.default_rng(0)
        self.day = np.sort(rng.integers(days, size=ADMISSIONS))
        self.diagnosis = rng.choice(len(DIAGNOSES), ADMISSIONS, p=list(DIAGNOSES.values()))
        self.site = rng.integers(2 + (self.day > days // 2))
        self.site_leanings = rng.uniform(-SITE_LEANING, SITE_LEANING, (3, ORDERS))
        self.site_leanings[:, : AT_UNCHECK.stop] = 0
        self.rates = rng.uniform(0.1, 0.55, (len(DIAGNOSES), ORDERS))
        for orders, rate in {AT_ADD: 0.2, AT_REMOVE: 0.05, AT_PRECHECK: 0.6, AT_UNCHECK: 0.4, MISSING: 0.1}.items():
            self.rates[:, orders] = rate
        self.rates[:, OUTBREAK] = 0.1

    def chances(self, *, is_planted: bool, has_sites: bool) -> Floats:
        """Of each admission (rows) and order (columns), before habits."""
        chances = self.rates[self.diagnosis]
        leanings = self.site_leanings[self.site] * has_sites
        leanings[:, SEASONAL] = SEASON_LEANING * np.cos(2 * np.pi * (self.day[:, None] - 45) / DAYS_PER_YEAR)
        if is_planted:
            has_flu = (self.diagnosis == 0) & (self.day >= OUTBREAK_START) & (self.day < OUTBREAK_END)
            chances[np.ix_(has_flu, OUTBREAK)] += OUTBREAK_SHARE * np.linspace(0.3, 0.8, len(OUTBREAK))
            chances[:, NEW] = chances[:, OLD] * (self.day >= RENAME_DAY)
            chances[:, OLD] *= self.day < RENAME_DAY
            chances[:, MISSING], chances[:, STALE] = 0.35, 0.01
        return np.asarray(chances * (1 + leanings * (1 - chances)))

    def write(self, folder: Path) -> None:
        def table(name: str, header: str, rows: Iterable[Sequence[object]]) -> None:
            with (folder / f"{name}.csv").open("w", newline="") as file:
                csv.writer(file).writerows([header.split(), *rows])

        folder.mkdir(parents=True)
        start, names, ids = datetime.fromisoformat(f"{FIRST_DATE} 08:00"), list(DIAGNOSES), "patient_id encounter_id "
        stays = [
            (number, start + timedelta(days=int(day)), names[diagnosis])
            for number, (day, diagnosis) in enumerate(zip(self.day, self.diagnosis, strict=True))
        ]
        table("patients", "patient_id", [[n] for n, _, _ in stays])
        table("encounters", ids + "arrival_time", [[n, n, time] for n, time, _ in stays])
        coded = [[n, n, "admission", 9, name] for n, _, name in stays]
        table("diagnoses", ids + "diagnosis_type icd_version icd_code", coded)
        placed = [[n, n, time, "lab", code(n % ORDERS), name] for n, time, name in stays]
        table("other_orders", ids + "order_time category order_code order_set_id", placed)
        listed = [[s, "lab", code(o), o in AT_UNCHECK] for s in names for o in range(ORDERS) if o not in UNLISTED]
        table("order_sets", "order_set_id category code is_prechecked", listed)
        advice = [[name, f"lab:{code(order)}", "against"] for name in names for order in UNLISTED]
        table("guidelines", "diagnosis item direction", advice)


class Trial:
    """A built hospital's warehouse, whose orders can be replaced."""

    def __init__(self, folder: Path, days: int, months: int) -> None:
        self.hospital = Hospital(days)
        if not (folder / "in").exists():
            self.hospital.write(folder / "in")
            models = [{"name": "plain"}, {"name": "decayed", "decay_window_days": 365}]
            config = {"min_item_instances": 1, "association_models": models, "committee": {"period_months": months}}
            ordermine.build("extract", folder / "in", workspace=folder, config=config)
        self.sql = {name: next(folder.glob(f".dbt/compiled/**/ordermine__{name}.sql")).read_text() for name in MODELS}
        self.db = duckdb.connect(folder / "warehouse.duckdb", config={"threads": 1})
        self.db.execute("use main_work")

    def store(self, name: str, values: Floats | Bools) -> None:
        """The cells of an admissions-by-orders array that are not zero."""
        rows, orders = np.nonzero(values)
        self.db.register("cells", {"stay": rows, "ordered": orders, "value": values[rows, orders]})
        self.db.execute(f"""
            create or replace temporary table {name} as
            select encounter_key, patient_key, arrival_time, item_key, item, value from cells
            join ordermine__admissions on stay = patient_id::int
            join ordermine__item_catalog on ordered = try_cast(item[6:] as int) and category = 'lab'
        """)

    def expect(self, chances: Floats) -> None:
        self.store("chances", chances)
        self.db.execute("""
            create or replace temporary table truths as
            select group_key, item as order_item, weighted_avg(value, fixed_weight::double) as truth
            from ordermine__weighted_admissions join chances using (encounter_key) group by all;
            create or replace temporary table set_truths as
            select order_set_id, item as order_item, avg(value) as truth
            from ordermine__order_set_uses join chances using (patient_key), ordermine__review_span
            where item_time >= review_from group by all
        """)

    def run(self, chances: Floats, source: str, rng: np.random.Generator) -> None:
        who = draw_rota(rng)[self.hospital.day // ROTATION_DAYS, rng.integers(ON_DUTY, size=ADMISSIONS)]
        who %= 5 if source == "five clinicians" else len(CLINICIANS)
        # At a rate of a half, orders' intraclass correlations run from 0 to 0.08.
        habits = rng.uniform(-1, 1, (len(CLINICIANS), ORDERS)) * rng.random(ORDERS)
        self.store("had", rng.random(chances.shape) < chances * (1 + habits[who] * (1 - chances)))
        site = {"sites": "who", "neither": "''"}.get(source, "place")
        clinician = "null" if source in ("sites", "neither") else "who"
        self.db.register("staff", {"stay": np.arange(ADMISSIONS), "who": who, "place": self.hospital.site})
        self.db.execute(f"""
            update ordermine__admissions set site = {site}, clinician = {clinician}
            from staff where stay = patient_id::int;
            create or replace table ordermine__instances as
            select patient_key, item_key, arrival_time as item_time, false as is_from_order_set from had
        """)
        for name, sql in self.sql.items():
            is_public = name in ("drift_alerts", "order_set_review", "guideline_checks")
            table = f"main.{name}" if is_public else f"ordermine__{name}"
            self.db.execute(f"create or replace table {table} as {sql}")
            if source == "ignored" and name == "correlations":
                self.db.execute(f"delete from {table}")

    def figures(self, **questions: str) -> dict[str, float]:
        return {name: self.db.execute(f"select {sql}").fetchall()[0][0] for name, sql in questions.items()}


def among(*orders: int) -> str:
    return f"order_item[6:]::int in {list(orders)}"


def errors(trial: Trial) -> dict[str, float]:
    """With nothing planted every finding is false, so the false discovery rate is the chance of any."""
    covers = "avg((truth between rate_lower and rate_upper)::int)"
    rates = f"{covers} from ordermine__first_day_rates join truths using (group_key, order_item) where"
    learned = (
        f"{rates} scope = 'model' and subject_key > 0 and scope_key = (select model_key from ordermine__model_settings"
    )
    return trial.figures(
        any_alert="count(*) > 0 from main.drift_alerts",
        alerts="count(*) from main.drift_alerts",
        seasonal_alerts=f"count(*) from main.drift_alerts where {among(*SEASONAL)}",
        **{
            f"any_{decision}": f"count(*) > 0 from main.order_set_review where decision = '{decision}'"
            for decision in ("add", "remove", "pre-check", "un-check")
        },
        any_gap="count(*) > 0 from main.guideline_gaps",
        learned_covers=f"{learned} where model_name = 'plain')",
        decayed_covers=f"{learned} where model_name = 'decayed')",
        trend_covers=f"{rates} scope = 'period'",
        usage_covers=f"{covers} from ordermine__order_set_rates join set_truths using (order_set_id, order_item)",
    )


def power(trial: Trial) -> dict[str, float]:
    alerts, review, sets = "from main.drift_alerts where", "from main.order_set_review where", len(DIAGNOSES)
    flu = f"diagnosis_item like '%486' and {among(*OUTBREAK)}"
    return trial.figures(
        outbreak=f"count(distinct order_item) / {len(OUTBREAK)} {alerts} {flu}",
        renamed=f"count(*) / {2 * (sets + 1)} {alerts} change in ('appeared', 'vanished') and {among(OLD, NEW)}",
        missing=f"count(*) / {sets * len(MISSING)} {review} decision = 'add' and {among(*MISSING)}",
        stale=f"count(*) / {sets * len(STALE)} {review} decision = 'remove' and {among(*STALE)}",
        false_alert_share=f"coalesce(avg((not {among(*OUTBREAK, OLD, NEW)})::int), 0) {alerts} true",
        false_add_share=f"coalesce(avg((not {among(*MISSING)})::int), 0) {review} decision = 'add'",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="Kept, and used again. Give other --months or --days a new one.")
    parser.add_argument(
        "--replicates", type=int, default=100, help="With nothing planted. Power takes a fifth as many."
    )
    parser.add_argument("--months", type=int, default=6)
    parser.add_argument("--days", type=int, default=1826)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sources", nargs="+", choices=SOURCES, default=SOURCES)
    given = parser.parse_args()
    trial = Trial(given.folder, given.days, given.months)
    for source in given.sources:
        found, rng = defaultdict(list), np.random.default_rng(given.seed)
        for measure, replicates in ((errors, given.replicates), (power, given.replicates // 5)):
            chances = trial.hospital.chances(is_planted=measure is power, has_sites=source not in ("sites", "neither"))
            trial.expect(chances)
            for _ in range(replicates):
                trial.run(chances, source, rng)
                for name, value in measure(trial).items():
                    found[name].append(value)
        print(f"{source}:", ", ".join(f"{name} {np.mean(values):.3f}" for name, values in found.items()), flush=True)


if __name__ == "__main__":
    main()
