"""The tabs and filters of dashboard.yml, as the tree and the metadata that Superset keeps for them."""

from collections.abc import Callable

from ordermine.outputs.superset.charts import Config

Identify = Callable[[str], str]
ROOT = "ROOT_ID"
FULL_WIDTH, USUAL_HEIGHT = 12, 50


def positions(dashboard: Config, identify: Identify) -> Config:
    tree: Config = {ROOT: {"id": ROOT, "type": "ROOT", "children": []}}

    def add(parent: str, kind: str, meta: Config, name: str = "") -> str:
        name = name or f"{kind}-{len(tree)}"
        parents = [*tree[parent].get("parents", []), parent]
        tree[name] = {"id": name, "type": kind, "meta": meta, "parents": parents, "children": []}
        tree[parent]["children"].append(name)
        return name

    tabs = add(ROOT, "TABS", {})
    for title, rows in dashboard["tabs"].items():
        tab = add(tabs, "TAB", {"text": title}, _tab_id(title))
        for cells in rows:
            row = add(tab, "ROW", {"background": "BACKGROUND_TRANSPARENT"})
            for cell in cells:
                size = {"width": cell.get("width", FULL_WIDTH), "height": cell.get("height", USUAL_HEIGHT)}
                if name := cell.get("chart"):
                    # The import replaces this number with the chart's own.
                    add(row, "CHART", size | {"chartId": len(tree), "sliceName": name, "uuid": identify(name)})
                else:
                    add(row, "MARKDOWN", size | {"code": cell["note"]})
    return tree | {
        "DASHBOARD_VERSION_KEY": "v2",
        "GRID_ID": {"id": "GRID_ID", "type": "GRID", "parents": [ROOT], "children": []},
        "HEADER_ID": {"id": "HEADER_ID", "type": "HEADER", "meta": {"text": dashboard["title"]}},
    }


def native_filter(entry: Config, identify: Identify) -> Config:
    """One with `first_by` always has exactly one value, so that no chart mixes diagnoses or models."""
    is_required = "first_by" in entry
    return {
        "id": f"NATIVE_FILTER-{entry['column']}",
        "type": "NATIVE_FILTER",
        "filterType": "filter_select",
        "name": entry["name"],
        "targets": [{"datasetUuid": identify(entry["dataset"]), "column": {"name": entry["column"]}}],
        "scope": {"rootPath": [_tab_id(entry["tab"])], "excluded": []},
        "controlValues": {
            "multiSelect": not is_required,
            "enableEmptyFilter": is_required,
            "defaultToFirstItem": is_required,
            "sortAscending": True,
            "searchAllOptions": True,
            "creatable": False,
        },
        "defaultDataMask": {"extraFormData": {}, "filterState": {}, "ownState": {}},
        "cascadeParentIds": [],
    } | ({"sortMetric": "position", "requiredFirst": True} if is_required else {})


def _tab_id(title: str) -> str:
    return f"TAB-{title.replace(' ', '-')}"
