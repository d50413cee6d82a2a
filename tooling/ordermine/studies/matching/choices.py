"""Turn a command's options into the settings `cohorts` and `matching`, and run the models that they enable."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ordermine.core.database import Connection, open_database, query
from ordermine.core.errors import OrdermineError, SettingError, check_choice, naming_config
from ordermine.core.keys import diagnosis_category, diagnosis_keys
from ordermine.core.settings import RULES
from ordermine.core.workspace import SOURCE_SCHEMA
from ordermine.engines.working_copy import WorkingCopy, replace_source
from ordermine.ranking.searching import all_items, near_matches_hint
from ordermine.reading.config import Config, read_config

MODELS = ("path:models/cohorts", "ordermine__charlson_codes")
FIELDS = ("service", "team", "item", "list")
DEFAULT_DIAGNOSES = 6

Settings = dict[str, Any]


def choose_settings(copy: WorkingCopy, config: Config, arguments: Mapping[str, Any]) -> Settings:
    """Arguments that are keys of `matching` take precedence over the config file, and that over the build's."""
    options: Settings = {
        key: list(arguments[key]) if rule["kind"] == "list" else arguments[key]
        for key, rule in RULES["matching"].items()
    }
    given = read_config(config)
    if config is not None and not (given.get("cohorts") or given.get("matching")):
        raise SettingError(f"{config if isinstance(config, Path | str) else 'The config'} has no cohorts or matching.")
    cohorts = given.get("cohorts") or copy.settings.get("cohorts") or []
    matching = given.get("matching") or (None if given.get("cohorts") else copy.settings.get("matching")) or {}
    if not (
        isinstance(cohorts, list) and all(isinstance(entry, dict) for entry in cohorts) and isinstance(matching, dict)
    ):
        raise SettingError('In the config, cohorts must be a list of "key: value" pairs, and matching such pairs.')

    cohorts, names = list(cohorts), [str(entry.get("name")) for entry in cohorts]
    matching = matching | {key: value for key, value in options.items() if value or value == 0}
    with copy.connect() as warehouse:
        for side in ("treated", "control"):
            if not (typed_name := options[side]) or typed_name in names:
                continue
            if typed_name.strip().casefold() in map(str.casefold, names):
                matching[side] = check_choice("cohort", typed_name, names)
            else:
                cohorts.append(_described_cohort(warehouse, typed_name, names))
                matching[side] = cohorts[-1]["name"]
        if len(names) == 2 and "treated" not in matching and "control" not in matching:
            matching |= {"treated": names[0], "control": names[1]}
        if not (matching.get("treated") and matching.get("control")):
            choices = ", ".join([*names, *_services(warehouse)]) or "team=NAME, item=KEY or ATTRIBUTE=VALUE"
            raise SettingError(f"Give both --treated and --control, or set matching in the config. Try: {choices}.")
        if matching["treated"] == matching["control"]:
            raise SettingError("The treated and the control cohort must be two cohorts, not one.")
        if typed := matching.get("diagnoses"):
            matching["diagnoses"] = _checked_diagnoses(warehouse, typed if isinstance(typed, list) else [typed])
    return {"cohorts": cohorts, "matching": matching}


def build_cohorts(copy: WorkingCopy, settings: Settings, config: Config, *also: str) -> None:
    copy.report("Matching the cohorts", 0)
    if any(cohort.get("list") for cohort in settings["cohorts"]):
        _add_mortality_lists(copy)
    with naming_config(config):
        # The build's own models may name cohorts that these settings do not have.
        copy.build([*MODELS, *also], settings | {"association_models": []})


def _add_mortality_lists(copy: WorkingCopy) -> None:
    """Those that mortality-cohorts stored, unless the user has a list of the same name."""
    if not copy.workspace.studies.exists():
        return
    with open_database(copy.workspace.studies) as studies:
        if not query(studies, "from duckdb_tables() where table_name = 'mortality_lists'"):
            return
        stored = query(studies, "from mortality_lists")
    with copy.connect() as warehouse:
        own = query(warehouse, f"select {', '.join(stored.columns)} from {SOURCE_SCHEMA}.cohort_lists")
        taken = {str(row["list"]).lower() for row in own}
        rows = [*own, *(row for row in stored if row["list"] not in taken)]
        replace_source(warehouse, "cohort_lists", dict.fromkeys(stored.columns, "varchar"), rows)


def commonest_diagnoses(warehouse: Connection) -> list[str]:
    """Codes without a dot, so that none is another's ancestor."""
    rows = query(
        warehouse,
        "select item from items where category = ? order by contains(code, '.'), instance_count desc, item limit ?",
        [diagnosis_category(warehouse), DEFAULT_DIAGNOSES],
    )
    if not rows:
        raise OrdermineError("The source has no diagnoses. Name any items in --diagnoses.")
    return [row["item"] for row in rows]


def _checked_diagnoses(warehouse: Connection, typed: Sequence[Any]) -> list[str]:
    texts = [str(text) for text in typed]
    keys = diagnosis_keys(warehouse, texts)
    for text in texts:
        if text not in keys:
            raise SettingError(f"There is no diagnosis '{text}'.{near_matches_hint(all_items(warehouse), text)}")
    return list(dict.fromkeys(keys.values()))


def _services(warehouse: Connection) -> list[str]:
    sql = "select service from ordermine__input_encounters where service is not null group by 1 order by 1"
    return [row["service"] for row in query(warehouse, sql)]


def _described_cohort(warehouse: Connection, text: str, names: Sequence[str]) -> Settings:
    """From a service's name, or from FIELD=VALUE,VALUE."""
    field, has_field, listed = (part.strip() for part in text.partition("="))
    if not has_field:
        if not (services := _services(warehouse)):
            raise SettingError(
                f"There is no cohort '{text}', and the source has no services. "
                "Give team=NAME, item=KEY, list=NAME or ATTRIBUTE=VALUE."
            )
        service = check_choice("cohort or service", text, [*services, *names])
        return {"name": text, "service": service}
    values = [value.strip() for value in listed.split(",")]
    condition: Settings = {field.lower(): values} if field.lower() in FIELDS else {"attributes": {field: values}}
    return {"name": text} | condition
