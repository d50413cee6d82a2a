"""Keep a spreadsheet from running a CSV file's text as a formula."""

import re

# It must mean the same in Python, DuckDB and JavaScript. The model matched_decisions takes the apostrophe off again.
FORMULA_START = r"^\s*[=+@-]"


def inert(text: str) -> str:
    return f"'{text}" if re.match(FORMULA_START, text) else text


def inert_sql(text: str) -> str:
    return rf"regexp_replace({text}, '{FORMULA_START}', '''\0')"
