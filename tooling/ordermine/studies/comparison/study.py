"""The `compare` command: what two cohorts' patients got and how they fared, and the 2018 paper's study."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from scipy import special

from ordermine.core.database import Connection
from ordermine.core.errors import SettingError
from ordermine.core.keys import diagnosis_keys
from ordermine.core.rows import Row
from ordermine.core.settings import DEFAULTS, WORKSPACE, Progress, check_numbers
from ordermine.engines.working_copy import working_copy
from ordermine.reading.config import Config
from ordermine.reading.frames import Frame, as_file
from ordermine.statistics.matching.balance import largest_smd
from ordermine.studies.comparison import admissions
from ordermine.studies.comparison.answer import headline, outcome_notes
from ordermine.studies.comparison.contrast import Contrast, Design, contrast
from ordermine.studies.comparison.differences import DEATHS, SIGNIFICANCE, order_differences, outcome_differences
from ordermine.studies.comparison.figures import MAX_PANELS, draw_comparison, draw_orders
from ordermine.studies.comparison.guidelines import EXAMPLE, Reference, diagnoses_of, read_reference, store_entries
from ordermine.studies.comparison.practice import (
    OrderSet,
    has_order_set_orders,
    read_order_sets,
    read_practice,
    read_top_orders,
)
from ordermine.studies.matching.choices import build_cohorts, choose_settings, commonest_diagnoses
from ordermine.studies.matching.clusters import read_years
from ordermine.studies.matching.outcome import read_outcome
from ordermine.studies.matching.plot import draw_balance
from ordermine.studies.results import MORTALITY_COHORTS, PAPERS_COMPARATOR, Answer, Study, new_figure, save_study

# The paper's one list from fewer patients than this was unstable.
STABLE_PATIENTS = 100
BUILD_AGAIN = "This warehouse is of an earlier release. Build it again to see what patients got, and their outcomes"


def compare(
    treated: str | None = None,
    control: str | None = None,
    *,
    workspace: Path | str = WORKSPACE,
    config: Config = None,
    guidelines: Path | str | Frame | None = None,
    diagnoses: Sequence[str] = (),
    order_sets: Mapping[str, str] | None = None,
    method: str | None = None,
    covariates: Sequence[str] = (),
    caliper: float | None = None,
    top: int = DEFAULTS.compare.top,
    min_prevalence: float = DEFAULTS.compare.min_prevalence,
    resamples: int = DEFAULTS.compare.resamples,
    seed: int = DEFAULTS.compare.seed,
    progress: Progress | None = None,
) -> Study:
    """Match two cohorts, compare their orders and outcomes for each diagnosis, and store the tables and figures.

    `guidelines` is a file, a frame or "example". `order_sets` gives a diagnosis another set than its most used, by id.
    """
    check_numbers("compare", top=top, min_prevalence=min_prevalence, resamples=resamples, seed=seed)
    with working_copy(workspace, progress) as copy, as_file(guidelines, "guidelines", workspace) as listed:
        settings = choose_settings(copy, config, locals())
        matching = settings["matching"]
        with copy.connect() as warehouse:
            entries = store_entries(warehouse, listed, admissions.read_groups(warehouse) if copy.has_first_days else ())
            compared = matching.get("diagnoses") or diagnoses_of(entries) or commonest_diagnoses(warehouse)
            chosen_sets = _chosen_sets(warehouse, order_sets or {}, compared)
        matching["diagnoses"] = compared
        build_cohorts(copy, settings, config, "ordermine__guideline_votes", *[admissions.MODELS] * copy.has_first_days)

        copy.report("Comparing their orders")
        cohorts = (matching["treated"], matching["control"])
        design = Design(cohorts, len(compared), resamples, seed, copy.settings["min_cell_size"])
        left_out = DEATHS if _was_chosen_by_deaths(settings["cohorts"], cohorts) else ()
        with copy.connect() as warehouse:
            outcome, clustering = read_outcome(warehouse)
            orders, outcomes, answer = list[Row](), list[Row](), Answer(BUILD_AGAIN, outcome.answer.sample)
            if copy.has_first_days:
                least = design.min_cell_size
                orders = order_differences(admissions.read_first_days(warehouse), clustering, least)
                outcomes = outcome_differences(
                    admissions.read_outcomes(warehouse, compared), clustering, least, left_out
                )
                answer = headline(orders, cohorts, outcome.answer.sample, least)
                if not outcome.tables["matching_pairs"]:
                    answer = Answer(f"{answer.finding}; the patients were not matched", answer.sample)
            years = read_years(warehouse)
            reference = read_reference(warehouse, entries, is_example=listed == EXAMPLE)
            sets = read_order_sets(warehouse, chosen_sets)
            variants = (False, True) if has_order_set_orders(warehouse) else (False,)
            contrasts = [
                contrast(
                    read_practice(warehouse, item, variant, clustering.groups.clusters),
                    reference.directions.get(item, {}),
                    sets.get(item),
                    design,
                )
                for variant in variants
                for item in compared
            ]
            top_orders = [
                row for row in read_top_orders(warehouse, top, min_prevalence) if row["without_order_sets"] in variants
            ]

        for found in contrasts:
            found.summary |= {
                "treated": cohorts[0],
                "control": cohorts[1],
                "largest_smd": largest_smd(outcome.balance),
                "largest_smd_in_diagnosis": largest_smd(outcome.balance, found.summary["diagnosis"]),
                "is_balanced": all(
                    row["is_balanced"] for row in outcome.balance if row["diagnosis"] == found.summary["diagnosis"]
                ),
            }
        tables = outcome.tables | {
            "comparison_orders": orders,
            "comparison_outcomes": outcomes,
            "comparison_summary": [found.summary for found in contrasts],
            "comparison_top_orders": [_annotated(row, reference, sets) for row in top_orders],
            "comparison_auc": [row for found in contrasts for row in found.auc],
            "comparison_roc": [row for found in contrasts for row in found.roc],
            "comparison_precision": [row for found in contrasts for row in found.precision],
            "comparison_guidelines": reference.entries,
            "comparison_agreement": reference.agreement,
        }
        copy.report("Drawing the figures")
        caption = f"Intervals allow for clustering by {clustering.unit}."
        caption = f"Admissions of {years}. {caption}" if years else caption
        if listed == EXAMPLE:
            caption += " The guideline lists are model-labelled examples, and not clinical advice."
        figures = draw_orders(copy, orders, design, caption)
        figures["comparison_balance"] = draw_balance(
            new_figure(copy, 1, 1), outcome.balance, cohorts, design.min_cell_size
        )
        figures |= draw_comparison(copy, contrasts, design, caption)
        notes = [*outcome.notes, *reference.notes, *(outcome_notes(outcomes, left_out) if copy.has_first_days else ())]
        if left_out:
            notes.append("Deaths are not compared, because mortality-cohorts chose the cohorts by them.")
        notes += _notes(contrasts, sets, design, has_guidelines=bool(listed))
        settings |= {"guidelines": listed and Path(listed).name, "order_sets": chosen_sets, "top": top}
        settings |= {"min_prevalence": min_prevalence, "resamples": resamples, "seed": seed}
        return save_study(copy, "compare", settings, tables, figures, notes, answer)


def _was_chosen_by_deaths(cohorts: Sequence[Row], compared: tuple[str, str]) -> bool:
    lists = [cohort.get("list") or [] for cohort in cohorts if cohort["name"] in compared]
    names = (name for given in lists for name in (given if isinstance(given, list) else [given]))
    return any(str(name).lower() in MORTALITY_COHORTS for name in names)


def _chosen_sets(warehouse: Connection, order_sets: Mapping[str, str], compared: Sequence[str]) -> dict[str, str]:
    keys = diagnosis_keys(warehouse, list(order_sets))
    for typed in order_sets:
        if keys.get(typed) not in compared:
            raise SettingError(f"An order set is given for '{typed}', which is not among the compared diagnoses.")
    return {keys[typed]: order_set for typed, order_set in order_sets.items()}


def _annotated(row: Row, reference: Reference, sets: Mapping[str, OrderSet]) -> Row:
    diagnosis, item = row["diagnosis"], row["order_item"]
    directions = reference.directions.get(diagnosis)
    return row | {
        "p_value": None if row["chi_square"] is None else float(special.chdtrc(1, row["chi_square"])),
        "in_order_set": item in sets[diagnosis].items if diagnosis in sets else None,
        "guideline": None if directions is None else directions.get(item, "not listed"),
    }


def _notes(
    contrasts: Sequence[Contrast], sets: Mapping[str, OrderSet], design: Design, *, has_guidelines: bool
) -> Iterator[str]:
    rows = [found.summary for found in contrasts if not found.summary["without_order_sets"]]
    if any(row["diagnosis"].startswith("problem:") for row in rows):
        yield (
            "A problem may be a discharge code, which was not known when the orders were placed. Its rows describe "
            "the first 24 hours of the stays that had it, and predict nothing."
        )
    if small := [row for row in rows if min(row["treated_patients"], row["control_patients"]) < STABLE_PATIENTS]:
        yield (
            f"The sample is small: a cohort has under {STABLE_PATIENTS} patients with {_named(small, rows)}. Such "
            "lists are unstable, and finding no difference between them is no evidence that practice is alike."
        )
    if design.diagnosis_count / (design.resamples + 1) >= SIGNIFICANCE:
        yield f"{design.resamples:,} resamples are too few to show that lists differ among so many diagnoses."
    if not has_guidelines:
        yield "Without --guidelines there are no ROC curves, precision, recall or bioequivalence verdicts."
    else:
        yield (
            "The paper's verdict, bioequivalent or not, asks only whether the two lists rank the guideline's orders "
            "alike. Lists can do so while very different shares of patients get those orders."
        )
        if len(rows) > MAX_PANELS:
            yield f"The figures show the first {MAX_PANELS} diagnoses, and the tables all."
    if lacking := [row for row in rows if row["diagnosis"] not in sets]:
        yield f"The order set is unknown for {_named(lacking, rows)}."
    if len(rows) == len(contrasts):
        yield "No order is known to come only from an order set, so there is no sensitivity analysis."
    yield PAPERS_COMPARATOR
    yield "Matching balances only what was measured, and common orders are not always the right ones."


def _named(some: Sequence[Row], rows: Sequence[Row]) -> str:
    return "each diagnosis" if len(some) == len(rows) > 1 else ", ".join(row["diagnosis"] for row in some)
