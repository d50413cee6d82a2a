"""Choose a decay window by predicting forward from several past dates."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from ordermine.core.arrays import Floats
from ordermine.core.database import Connection
from ordermine.core.errors import SettingError, check_choice
from ordermine.core.rows import Row
from ordermine.core.settings import DEFAULTS, RULES, WORKSPACE, Progress, check_numbers
from ordermine.core.workspace import use_models
from ordermine.engines.working_copy import working_copy
from ordermine.statistics.accuracy import METRICS
from ordermine.statistics.estimates import Estimate, clustered_mean
from ordermine.studies.prediction import figures
from ordermine.studies.prediction.calendar import DAYS_PER_MONTH, Period, add_months, history_and_test
from ordermine.studies.prediction.cases import Cases, load_cases
from ordermine.studies.prediction.contest import case_notes, case_sample, train
from ordermine.studies.prediction.grids import ALPHA, FLAT_DAYS
from ordermine.studies.prediction.origins import Origins
from ordermine.studies.prediction.scoring import SCORING_THREADS, accuracy_of, count_scorers
from ordermine.studies.results import Answer, Study, save_study

CANDIDATE_MONTHS = (1, 2, 3, 4, 6, 9, 12, 24, 48)


def tune(
    *,
    workspace: Path | str = WORKSPACE,
    months: Sequence[float] = (),
    origins: int = DEFAULTS.tune.origins,
    metric: str = DEFAULTS.tune.metric,
    test_period: str | None = None,
    progress: Progress | None = None,
) -> Study:
    """Train up to each origin and predict the months after it. Nothing from the final test period is used."""
    check_numbers("tune", origins=origins)
    metric = check_choice("metric", metric.replace("-", "_"), METRICS)
    for length in months:
        check_numbers("tune", months=length)
    with working_copy(workspace, progress) as copy:
        history, test = history_and_test(copy, test_period, least_history=2 * origins)
        lengths = sorted(set(months or (length for length in CANDIDATE_MONTHS if length <= history.months)))
        windows = [length * DAYS_PER_MONTH for length in lengths] + [FLAT_DAYS]
        if len(windows) * origins > (most := RULES["settings"]["association_models"]["max"]):
            raise SettingError(f"Candidates times origins, with one for no decay, may be at most {most}.")
        # The origins share out the later half of the history.
        horizon = min(history.months // (2 * origins), 6)
        first_origin = add_months(history.end, -horizon * origins)
        placed = Origins.spaced(copy.build_info["first_time"].date(), first_origin, horizon, origins)
        starts, models = placed.dates, [stretch for days in windows for stretch in placed.stretches(days)]
        tested = Period(starts[0], history.end)
        # A case's first day and follow-up must end before the test period begins.
        train(copy, models, tested, {"cases_until": np.datetime64(history.end) - np.timedelta64(2, "D")})

        with copy.connect() as warehouse:
            cases = load_cases(warehouse)
            rows = []
            with ThreadPoolExecutor(SCORING_THREADS) as pool:
                for row in pool.map(lambda days: _score(warehouse, placed, days, cases, metric), windows):
                    rows.append(row)
                    copy.report("Scoring cases", len(rows) / len(windows))

        candidates = _judge(windows, np.array(rows), cases, metric)
        choice = _choose(candidates)
        settings = {"origins": starts, "months": lengths, "metric": metric, "test_period": test}
        notes = [*case_notes(cases, tested), choice["verdict"], "Use this config:", *choice["config"].splitlines()]
        tables = {"tuning": candidates, "tuning_choice": [choice], "case_counts": cases.counts}
        drawn = {"tune": figures.tuning(copy, candidates, cases, tested)}
        answer = Answer(_finding(candidates, choice), case_sample(cases, tested))
        return save_study(copy, "tune", settings, tables, drawn, notes, answer)


def _score(warehouse: Connection, origins: Origins, window_days: float, cases: Cases, metric: str) -> Floats:
    """Each case's metric, by the model of the last origin before its arrival."""
    arrivals = np.array([case["arrival_time"].date() for case in cases.details])
    origin_of, results = np.searchsorted(np.array(origins.dates), arrivals, "right") - 1, np.zeros(len(cases))
    with use_models(warehouse.cursor()) as cursor:
        for origin, counts in enumerate(origins.counts(cursor, window_days, cases.queried_items())):
            if len(rows := np.flatnonzero(origin_of == origin)):
                scorer = count_scorers(counts, ["ppv"], cases)["ppv"]
                results[rows] = accuracy_of(scorer, cases.take(rows)).by_case[metric]
    return results


def _finding(candidates: Sequence[Row], choice: Row) -> str:
    best = max(candidates[:-1], key=lambda row: row["gain"])
    gain = Estimate(best["gain"], best["gain_lower"], best["gain_upper"], best["gain_p_value"])
    return (
        f"{'Decay helps' if choice['is_decayed'] else 'No gain from decay was found'}: the best half-life tried, "
        f"{best['half_life_days'] / DAYS_PER_MONTH:.1f} months, changes {best['metric'].replace('_', ' ')} by {gain}"
    )


def _threshold(candidates: int) -> float:
    """The best is picked from several, so each comparison with it must pass a stricter test."""
    return ALPHA / (candidates - 1)


def _judge(windows: Sequence[float], results: Floats, cases: Cases, metric: str) -> list[Row]:
    # Of equals, the longest window wins.
    best = len(windows) - 1 - int(np.argmax(results.mean(axis=1)[::-1]))
    threshold = _threshold(len(windows))
    rows = []
    for place, days in enumerate(windows):
        gain = clustered_mean(results[place] - results[-1], cases.clusters)
        rows.append(
            {
                "candidate": "no decay" if days == FLAT_DAYS else f"{days / DAYS_PER_MONTH:g}-month window",
                "decay_window_days": None if days == FLAT_DAYS else days,
                "half_life_days": None if days == FLAT_DAYS else days * math.log(2),
                "metric": metric,
                **clustered_mean(results[place], cases.clusters).columns("score"),
                **gain.columns("gain"),
                "gain_p_value": gain.p_value,
                "is_best": place == best,
                "is_plausible": clustered_mean(results[place] - results[best], cases.clusters).p_value >= threshold,
            }
        )
    return rows


def _choose(candidates: Sequence[Row]) -> Row:
    best = next(row for row in candidates if row["is_best"])
    plausible = [row["half_life_days"] for row in candidates if row["is_plausible"]]
    is_decayed = best["gain"] > 0 and best["gain_p_value"] < _threshold(len(candidates))
    config = "association_models:\n  - name: tuned\n    decay_window_days: "
    if not is_decayed:
        verdict = "No evidence of decay: no window predicts clearly better than none."
        if len(plausible) > 1:
            verdict += f" The data cannot tell {len(plausible)} of the {len(candidates)} candidates apart."
        return {"is_decayed": False, "verdict": verdict, "config": config + "none"}
    half_life, shortest, longest = (
        days / DAYS_PER_MONTH for days in (best["half_life_days"], plausible[0], plausible[-1])
    )
    verdict = f"Decay helps. The best half-life is {half_life:.1f} months"
    if len(plausible) > 1:
        verdict += f"; the data cannot tell apart those from {shortest:.1f} to {longest:.1f} months."
    else:
        verdict += ", and it is clearly better than the other candidates."
    return {
        "is_decayed": True,
        "decay_window_days": best["decay_window_days"],
        "half_life_days": best["half_life_days"],
        "half_life_lower": plausible[0],
        "half_life_upper": plausible[-1],
        "verdict": verdict,
        "config": config + f"{best['decay_window_days']:.1f}",
    }
