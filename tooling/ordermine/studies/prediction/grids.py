"""The 2017 paper's two grids of models: training windows, and decay."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ordermine.core.errors import SettingError
from ordermine.core.settings import DEFAULTS, WORKSPACE, Progress
from ordermine.engines.working_copy import working_copy
from ordermine.studies.prediction import figures
from ordermine.studies.prediction.calendar import DAYS_PER_MONTH, Period, history_and_test
from ordermine.studies.prediction.contest import Contest, Model, case_notes, case_sample, hold_contest
from ordermine.studies.results import Answer, Study, save_study

TRAINING_MONTHS = (1, 2, 3, 6, 12, 24, 48)
DECAY_MONTHS = (3, 6, 12, 24, 36, 48, 96, 192)
USUAL_WEEKS, OTHER_WEEKS, MONTHS_AT_OTHER_WEEKS = 4, (1, 2, 8), 36
# Counting in intervals changes a model by itself. So "no decay" is counted in them too, with equal weights.
FLAT_DAYS = 1_000_000
ALPHA = 0.05


def undecayed(name: str, period: Period) -> Model:
    return {"name": name, "start": period.start, "end": period.end}


def recent(history: Period, months: int) -> Model:
    return undecayed(f"last {months} month{'s' * (months != 1)}", history.last(months))


def reference_months(history: Period) -> int:
    """A year, or less if the first and the last year would overlap."""
    return min(12, history.months // 2)


def window_study(
    *,
    workspace: Path | str = WORKSPACE,
    months: Sequence[int] = (),
    test_period: str | None = None,
    follow_up_minutes: float = DEFAULTS.cases.follow_up_minutes,
    progress: Progress | None = None,
) -> Study:
    """Is recent data better than more data? Compare concurrent, old and recent training windows."""
    study = {"follow_up_hours": follow_up_minutes / 60}
    with working_copy(workspace, progress) as copy:
        history, test = history_and_test(copy, test_period, least_history=2)
        if not all(1 <= length <= history.months for length in months):
            raise SettingError(f"months must be from 1 to {history.months}, the months before the test period.")
        lengths = sorted(set(months or (min(length, history.months) for length in TRAINING_MONTHS)))
        old = reference_months(history)
        models = [
            undecayed("concurrent", test),
            *(recent(history, length) for length in lengths),
            undecayed(f"first {old} month{'s' * (old != 1)}", history.first(old)),
        ]
        # Popularity is a fair baseline only from a window that was available beforehand.
        baseline = models[1 + min(range(len(lengths)), key=lambda index: abs(lengths[index] - 12))]
        contest = hold_contest(copy, models, ["ppv"], test, study, baseline["name"])
        old_name, recent_names = models[-1]["name"], [model["name"] for model in models[1:-1]]
        drawn = {"window_study": figures.training_windows(copy, contest, test, lengths, recent_names, old_name)}
        settings = study | {"test_period": test, "months": lengths}
        answer = Answer(
            _window_finding(contest, baseline["name"], recent_names[-1], old_name), case_sample(contest.cases, test)
        )
        return save_study(
            copy, "window-study", settings, contest.tables(), drawn, case_notes(contest.cases, test), answer
        )


def _window_finding(contest: Contest, year: str, longest: str, old: str) -> str:
    """The windows are chosen beforehand, so that the tests need no correction."""
    fresher = contest.gap(year, old)
    verdict = "No difference was found between recent and old data"
    if fresher.p_value < ALPHA:
        verdict = f"Recent data predicts {'better' if fresher.value > 0 else 'worse'} than old data"
    finding = f"{verdict}: the recall of the {year} less that of the {old} is {fresher}"
    return finding if longest == year else f"{finding}, and less that of the {longest} {contest.gap(year, longest)}"


def decay_study(
    *,
    workspace: Path | str = WORKSPACE,
    months: Sequence[float] = (),
    weeks: Sequence[float] = (),
    test_period: str | None = None,
    follow_up_minutes: float = DEFAULTS.cases.follow_up_minutes,
    progress: Progress | None = None,
) -> Study:
    """Does decay recover what old data costs? Compare decay windows of `months` on intervals of `weeks`."""
    study = {"follow_up_hours": follow_up_minutes / 60}
    with working_copy(workspace, progress) as copy:
        history, test = history_and_test(copy, test_period, least_history=2)
        history = history.last(max(TRAINING_MONTHS))
        # The paper's longest window is four times its history.
        usual_months = [length for length in DECAY_MONTHS if length <= 4 * history.months]
        grid = [(length, week) for week in weeks or [USUAL_WEEKS] for length in sorted(months or usual_months)]
        if not months and not weeks:
            grid += [(min(MONTHS_AT_OTHER_WEEKS, usual_months[-1]), week) for week in OTHER_WEEKS]
        grid = list(dict.fromkeys(grid))
        models = [_decayed(history, *point) for point in grid]
        intervals = list(dict.fromkeys(week for _, week in grid))
        flat = {week: _flat(history, history.months, week, is_usual=week == intervals[0]) for week in intervals}
        year = _flat(history, reference_months(history), intervals[0], is_usual=True)
        contest = hold_contest(copy, [*models, year, *flat.values()], ["ppv"], test, study, year["name"])
        for row in contest.methods.values():
            if row.get("decay_window_days") == FLAT_DAYS:
                row["decay_window_days"] = None
        references = {model["name"]: flat[week]["name"] for model, (_, week) in zip(models, grid, strict=True)}
        drawn = {"decay_study": figures.decay_windows(copy, contest, test, references, year["name"])}
        settings = study | {"test_period": test, "months_and_weeks": grid}
        notes = [
            *case_notes(contest.cases, test),
            "Models without decay are counted in the same intervals as those with it.",
        ]
        answer = Answer(_decay_finding(contest, references), case_sample(contest.cases, test))
        return save_study(copy, "decay-study", settings, contest.tables(), drawn, notes, answer)


def _decay_finding(contest: Contest, references: Mapping[str, str]) -> str:
    gains = {name: contest.gap(name, reference) for name, reference in references.items()}
    best = max(gains, key=lambda name: gains[name].value)
    # The best is picked from several, so it must pass a stricter test.
    helps = gains[best].value > 0 and gains[best].p_value < ALPHA / len(gains)
    return (
        f"{'Decay helps' if helps else 'No gain from decay was found'}: against the same data without it, "
        f"the best model tried ({best}) changes recall by {gains[best]}"
    )


def _flat(history: Period, months: int, weeks: float, *, is_usual: bool) -> Model:
    model = recent(history, months) | {"decay_window_days": FLAT_DAYS, "interval_days": weeks * 7}
    return model if is_usual else model | {"name": f"{model['name']}, {weeks:g}-week intervals"}


def _decayed(history: Period, months: float, weeks: float) -> Model:
    if not 0 < weeks * 7 <= months * DAYS_PER_MONTH:
        raise SettingError(f"A decay window of {months:g} months cannot have intervals of {weeks:g} weeks.")
    return undecayed(f"{months:g}-month decay, {weeks:g}-week intervals", history) | {
        "decay_window_days": months * DAYS_PER_MONTH,
        "interval_days": weeks * 7,
    }
