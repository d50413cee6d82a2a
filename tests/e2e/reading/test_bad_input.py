"""Bad input gives one message that names the file, place and cause, and loses nothing."""

import pytest

import ordermine
from ordermine.reading.config import read_config
from support import run, sql

HEADER = "patient_id,item_time,category,code\n"
GOOD = HEADER + "SECRET,2011-03-14 14:05,lab,a\n"
FAULTS = {
    "missing file": ({"notes.txt": "x"}, "", ["has no timeline file"]),
    "unreadable time": (
        {"timeline.csv": GOOD + "\nSECRET,2011-02-30 10:00,lab,a\n"},
        "",
        ["timeline.csv, line 4: item_time"],
    ),
    "empty source": ({"timeline.csv": HEADER}, "", ["source is empty"]),
    "misspelt key": (
        {"timeline.csv": GOOD},
        "min_item_instance: 3",
        ["settings.yml", "Did you mean 'min_item_instances'"],
    ),
    "misspelt model key": (
        {"timeline.csv": GOOD},
        "association_models: [{name: a, windows_hours: 2}]",
        ["entry 1", "'window_hours'"],
    ),
    "bad pair rule": ({"timeline.csv": GOOD}, "association_models: [{name: a, pair_rule: frist}]", ["'frist'"]),
    "bad period": ({"timeline.csv": GOOD}, "association_models: [{name: a, end: 2011-13-01}]", ["end must be a date"]),
    # These two have no file, so they also show that the settings are checked before any is read.
    "cohort of no cohorts": ({}, "association_models: [{name: a, cohort: icu}]", ["the setting cohorts has none"]),
    "crossed thresholds": ({}, "committee: {rare_below: 0.5}", ["rare_below (0.5) cannot exceed"]),
    "bad number": ({"timeline.csv": GOOD}, "min_cell_size: eleven", ["min_cell_size must be a whole number"]),
    "decay on shifted dates": (
        {"timeline.csv": GOOD.replace("2011", "2150")},
        "association_models: [{name: a, decay_window_days: 90}]",
        ["date-shifted"],
    ),
    "mixed date orders": (
        {"timeline.csv": HEADER + "A,3/14/2011,lab,a\nA,3/15/2011,lab,a\nSECRET,16/3/2011,lab,a\n"},
        "",
        ["line 4"],
    ),
    "two candidates": ({"timeline.csv": GOOD, "timeline.tsv": GOOD}, "", ["timeline.csv", "timeline.tsv"]),
    "chained merge": (
        {"timeline.csv": GOOD, "item_merges.csv": "old_item,new_item\nlab:a,lab:b\nlab:b,lab:c\n"},
        "",
        ["itself merged"],
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("files", "config", "phrases"), FAULTS.values(), ids=FAULTS)
def test_a_fault_gives_one_clear_message(tmp_path, files, config, phrases):
    (tmp_path / "in").mkdir()
    for name, text in files.items():
        (tmp_path / "in" / name).write_text(text, encoding="latin-1")
    (tmp_path / "settings.yml").write_text(config)
    finished = run("build", "--source", "timeline", "--input", "in", "--config", "settings.yml", cwd=tmp_path)
    *progress, message = finished.stderr.splitlines()
    assert finished.returncode == 1
    assert message.startswith("Error: ")
    assert all(phrase in message for phrase in phrases), message
    assert all(line.startswith(("Reading", "Preparing", "Counting", "Computing")) for line in progress)
    assert "SECRET" not in finished.stderr + finished.stdout
    assert not (tmp_path / "workspace" / "warehouse.duckdb").exists()


@pytest.mark.slow
def test_a_failed_build_keeps_the_last_results(workspace_of, tmp_path):
    workspace = workspace_of("sample")
    before = sql(workspace, "from items order by item")
    (tmp_path / "timeline.csv").write_text(HEADER)
    with pytest.raises(ordermine.InputError):
        ordermine.build("timeline", tmp_path, workspace=workspace)
    assert sql(workspace, "from items order by item") == before != []
    assert workspace.stat().st_mode & 0o077 == 0
    with pytest.raises(ordermine.OrdermineError, match="holds a build of other data"):
        ordermine.demo(workspace=workspace)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: [", "line 2"),
        ("min_cell_size: 1\nmin_cell_size: 2", "line 2: the key min_cell_size is given twice"),
        ("min_cell_size:11", "a space after each colon"),
    ],
)
def test_a_config_that_is_not_yaml(tmp_path, text, message):
    (tmp_path / "settings.yml").write_text(text)
    with pytest.raises(ordermine.OrdermineError, match=message):
        read_config(tmp_path / "settings.yml")


def test_config_values_stay_as_typed(tmp_path):
    (tmp_path / "settings.yml").write_text("\ufefffiles: {a: {010: NO}}\nthreads:\nvocabulary: codes\n")
    assert read_config(tmp_path / "settings.yml") == {
        "files": {"a": {"010": "NO"}},
        "threads": None,
        "vocabulary": str(tmp_path / "codes"),
    }
