"""The tutorial's commands run as printed, and give what it says."""

import json
import re
import shlex

import pytest

from support import ROOT, run


def words(line):
    """Counts and rates depend on NumPy's version, so any number stands for another."""
    return " ".join(re.sub(r"(?<!\S)\d[\d,.]*", "0", line).split())


@pytest.mark.slow
def test_the_tutorial_goes_from_an_export_to_a_report(tmp_path):
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs" / "tutorial.md").read_text("utf-8"), re.M | re.S)
    printed = ""
    for language, block in blocks:
        if language == "sh":
            program, *arguments = shlex.split(block)
            assert program == "ordermine"
            finished = run(*arguments, cwd=tmp_path)
            assert finished.returncode == 0, finished.stderr
            printed = finished.stdout + finished.stderr
        else:
            lines = [words(line) for line in printed.splitlines()]
            for shown in block.splitlines():
                assert any(line.startswith(words(shown)) for line in lines), f"{shown}\nis not in\n{printed}"

    assert "Ceftriaxone (IV)" in (tmp_path / "hospital" / "published" / "report.html").read_text("utf-8")
    plan, *orders = (entry["resource"] for entry in json.loads((tmp_path / "pneumonia.json").read_bytes())["entry"])
    assert (plan["resourceType"], plan["status"]) == ("PlanDefinition", "draft")
    assert "medication:ceftriaxone/iv" in json.dumps(orders)
