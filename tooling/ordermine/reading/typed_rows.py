"""The SQL that brings a scan's rows to the declared names and types, in three steps: tidy, convert and judge."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ordermine.core.database import quoted, sql_text
from ordermine.reading import spellings, zones
from ordermine.reading.conventions import Conventions
from ordermine.reading.declarations import Column, Declared
from ordermine.reading.scans import Layout
from ordermine.reading.text_files import NO_ROW

REASON = "set_aside_reason"
# By the declared name. Data frames turn whole numbers into floats once one of them is missing.
_IDS = re.compile(r".*(_id|(stay|item|hospital|uniquep)id|rxcui|seqno|_of_birth|dischargeyear)|ndc|zip(_code)?")
_ID_WIDTHS = {"ndc": 11, "zip": 5, "zip_code": 5}
_CODES = re.compile(r"(medication|order|test)_code|drug_source_value")
# In a file that does not quote its text, NA is missing unless the column can name a test.
_MAY_HOLD_SODIUM = re.compile(r"((test|order|concept)_|lab)?(code|name)|label|words|measurement_source_value")
_NUMBER_TYPES = re.compile(r"DOUBLE|FLOAT|DECIMAL.*|U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER")


def is_id(column: Column) -> bool:
    return column.type == "string" and (column.is_id or bool(_IDS.fullmatch(column.name)))


def is_no_row(layout: Layout, positions: list[int]) -> str:
    """Whether these cells are all empty. DuckDB rejects a footer by itself, unless one cell can make a row."""
    if not layout.text or not positions:
        return "false"
    cells = [f"c{position}" for position in positions]
    if len(layout.names) == 1 or layout.text.rows_may_end_early:
        return spellings.matches(f"concat_ws(',', {', '.join(cells)})", NO_ROW)
    return f"case when {cells[0]} >= '!' then false else trim(concat({', '.join(cells)})) = '' end"


@dataclass(frozen=True)
class TypedRows:
    """`found` gives each column's position. With `expects_plain`, stored values are checked and not converted."""

    table: Declared
    layout: Layout
    found: Mapping[str, int]
    conventions: Conventions = field(default_factory=Conventions)
    expects_plain: bool = False

    def select(self, relation: str, also: str = "") -> str:
        """The declared columns, `is_no_row`, `time_kinds`, and the position of any `unreadable_column`."""
        columns = list(enumerate(self.table.columns))
        converted = ", ".join(
            f"{self._unless_plain(at, f'p{at}', self._converted(column, f'g{at}'))} as v{at}" for at, column in columns
        )
        final = ", ".join(f"{self._final(column, f'v{at}')} as {quoted(column.name)}" for at, column in columns)
        faults = " ".join(f"when {fault} then {at}" for at, column in columns if (fault := self._fault(column, at)))
        return f"""
            select
                {final}, {also} is_no_row, {self._time_kinds()} as time_kinds,
                case when ignored is not null then null {faults} end as unreadable_column
            from (select *, {converted}, {self._ignored()} as ignored from ({self._tidied_rows(relation, also)}))
        """

    def open_values(self, relation: str) -> str | None:
        """The `value` and `is_number` of each time and number that is written as text."""
        entries = [
            f"{{'value': g{at}, 'is_number': {column.type == 'double'}}}"
            for at, column in enumerate(self.table.columns)
            if (column.is_time or column.type == "double") and not self._is_stored_as_declared(column)
        ]
        rows = self._tidied_rows(relation)
        return f"select unnest([{', '.join(entries)}], recursive := true) from ({rows})" if entries else None

    def _time_kinds(self) -> str:
        kinds = ["0"]
        for at, column in enumerate(self.table.columns):
            if column.type == "timestamp" and column.name in self.found:
                is_stored, is_zoned = self._is_stored_as_declared(column), "ZONE" in self._stored_type(column)
                has_offset = (
                    str(is_zoned) if is_stored else self._unless_plain(at, "false", spellings.has_offset(f"g{at}"))
                )
                kind = zones.time_kind(f"v{at}", has_offset)
                kinds.append(f"case when {_is_real_time(column, f'v{at}')} then {kind} else 0 end")
        return f"cast({' | '.join(kinds)} as tinyint)"

    def _zone(self, column: Column) -> str | None:
        """A date stays the day that it was written as."""
        return self.conventions.time_zone if column.type == "timestamp" else None

    def _tidied_rows(self, relation: str, also: str = "") -> str:
        columns = list(enumerate(self.table.columns))
        plain = {f"p{at}": value for at, column in columns if (value := self._plain_value(column))}
        given = [
            f"{self._unless_plain(at, f'c{self.found.get(column.name)}', self._tidied(column))} as g{at}"
            for at, column in columns
        ]
        return f"""
            select {", ".join([*given, *plain])}, {also} {is_no_row(self.layout, [*self.found.values()])} as is_no_row
            from (select {", ".join(["*", *(f"{value} as {name}" for name, value in plain.items())])} from {relation})
        """

    def _plain_value(self, column: Column) -> str | None:
        """A time or number that is written plainly, or else NULL. Most are, and no later step parses those again."""
        if column.name not in self.found or self._stored_type(column) != "VARCHAR":
            return None
        text = f"c{self.found[column.name]}"
        if column.is_time:
            return f"case when {spellings.is_plain_time(text)} then try_cast({text} as timestamp) end"
        return (
            f"try_cast({text} as double)"
            if column.type == "double" and self.conventions.decimal_mark != "comma"
            else None
        )

    def _unless_plain(self, at: int, if_plain: str, otherwise: str) -> str:
        if not self._plain_value(self.table.columns[at]):
            return otherwise
        return f"case when isfinite(p{at}) then {if_plain} else {otherwise} end"

    def _stored_type(self, column: Column) -> str:
        return self.layout.types[self.found[column.name]] if column.name in self.found else "VARCHAR"

    def _is_stored_as_declared(self, column: Column) -> bool:
        stored = self._stored_type(column)
        if column.type == "double":
            return bool(_NUMBER_TYPES.fullmatch(stored))
        return column.is_time and stored.startswith(("TIMESTAMP", "DATE"))

    def _is_taken_as_given(self, column: Column) -> bool:
        """A view converts its values on every scan, so it is first tried without, and checked once."""
        config = self.table.config
        if not self.expects_plain or column.name in (*config.defaults, *config.spellings, *config.ignore):
            return False
        if column.type == "string":
            return column.name in self.found and self._stored_type(column) == "VARCHAR"
        return column.is_time and self._is_stored_as_declared(column)

    def _tidied(self, column: Column) -> str:
        default = self.table.config.defaults.get(column.name)
        if column.name not in self.found:
            return "cast(null as varchar)" if default is None else sql_text(default)
        value, stored = f"c{self.found[column.name]}", self._stored_type(column)
        if self._is_stored_as_declared(column):
            if column.is_time:
                value = zones.on_clock(value, self._zone(column)) if "ZONE" in stored else f"cast({value} as timestamp)"
            else:
                # By way of text, a 32-bit 4.1 does not become 4.099999904.
                value = f"cast({f'cast({value} as varchar)' if stored == 'FLOAT' else value} as double)"
            return value if default is None else f"coalesce({value}, try_cast({sql_text(default)} as {column.type}))"
        if self._is_taken_as_given(column):
            return value
        if stored in ("DOUBLE", "FLOAT"):
            whole = "" if is_id(column) else r"\.0$|"
            value = f"nullif(regexp_replace(cast({value} as varchar), '{whole}^-?nan$', ''), '')"
        elif _NUMBER_TYPES.fullmatch(stored):
            value = f"cast({value} as varchar)"
        else:
            value = self._tidied_text(column, f"cast({value} as varchar)")
        return value if default is None else f"coalesce({value}, {sql_text(default)})"

    def _tidied_text(self, column: Column, text: str) -> str:
        tidied = spellings.tidy_text(text, self._missing_words(column))
        if column.type == "double":
            is_plain = f"{text} is null or try_cast({text} as double) is not null"
            # The lambda names the tidied text, which would else be worked out for each mention.
            tidied = f"list_transform([{tidied}], lambda text: {spellings.tidy_number('text')})[1]"
        elif column.is_time:
            is_plain = spellings.is_plain_time(text)
        elif column.choices:
            is_plain = spellings.is_among(text, column.choices)
        else:
            return tidied
        return f"case when {is_plain} then {text} else {tidied} end"

    def _missing_words(self, column: Column) -> list[str]:
        text = self.layout.text
        if not (text or self.layout.view) or self.table.delimiter:
            return []
        na_is_text = (text and text.quotes_all_text) or _MAY_HOLD_SODIUM.fullmatch(column.name)
        config = self.table.config
        claimed = {*config.spellings.get(column.name, ()), *config.ignore.get(column.name, ())}
        others = spellings.MISSING_ID if is_id(column) else () if na_is_text else ("NA",)
        return [word for word in (*spellings.MISSING_TEXT, *others) if word not in claimed]

    def _converted(self, column: Column, given: str) -> str:
        if self._is_taken_as_given(column) or (column.is_time and self._is_stored_as_declared(column)):
            return given
        if column.is_time:
            # Two digits cannot give the century of a birth.
            order, short_years = self.conventions.date_order, column.type == "timestamp"
            return spellings.parse_time(given, order, short_years=short_years, zone=self._zone(column))
        if column.type == "double":
            if self._is_stored_as_declared(column):
                return f"case when isfinite({given}) then {given} end"
            mark = self.conventions.decimal_mark
            return spellings.parse_number(given, mark, points_may_group=not self.layout.is_workbook)
        if column.allowed or column.name in self.table.config.spellings:
            return self._chosen(column, given)
        if self._may_have_been_float(column) and is_id(column):
            return spellings.whole_id(given, _ID_WIDTHS.get(column.name, 0))
        if _CODES.fullmatch(column.name) or (self.table.name, column.name) == ("order_sets", "code"):
            return spellings.whole_code(given)
        return given

    def _may_have_been_float(self, column: Column) -> bool:
        return column.name in self.found and "INT" not in self._stored_type(column)

    def _chosen(self, column: Column, given: str) -> str:
        branches = [f"when {given} is null then null"]
        for spelling, meaning in self.table.config.spellings.get(column.name, {}).items():
            branches.append(f"when {_spells(given, spelling)} then {'null' if meaning is None else sql_text(meaning)}")
        if not column.allowed:
            return f"case {' '.join(branches)} else {given} end"
        branches.append(f"when {spellings.is_among(given, column.allowed)} then {given}")
        # `translate` is slow, so a word that differs only in its letter case is looked for first.
        for choice, aliases in column.allowed.items():
            branches.append(f"when {spellings.is_among(f'lower({given})', (choice, *aliases))} then {sql_text(choice)}")
        key = f"translate(lower({given}), ' _-', '')"
        for choice, aliases in column.allowed.items():
            words = [re.sub("[ _-]", "", word) for word in (choice, *aliases)]
            words += [f"{word}.0" for word in words if word.isdigit()]
            branches.append(f"when {spellings.is_among(key, words)} then {sql_text(choice)}")
        return f"cast(case {' '.join(branches)} end as {column.type})"

    def _ignored(self) -> str:
        """The reason for which the settings have the row set aside."""
        branches = [
            f"when {_spells(f'cast(g{at} as varchar)', value)} then {sql_text(f'ignored: {column.name} is {value}')}"
            for at, column in enumerate(self.table.columns)
            for value in self.table.config.ignore.get(column.name, ())
        ]
        return f"case {' '.join(branches)} end" if branches else "cast(null as varchar)"

    def _final(self, column: Column, value: str) -> str:
        if column.is_table_name:
            return sql_text(self.table.name)
        if column.name == REASON:
            return f"coalesce(ignored, {value})"
        if column.is_date_of:
            at, time = next(entry for entry in enumerate(self.table.columns) if entry[1].name == column.is_date_of)
            if self._is_stored_as_declared(time):
                return str(self._stored_type(time) == "DATE")
            return f"not contains(g{at}, ':') and v{at} = date_trunc('day', v{at})"
        if column.is_time and not self._is_taken_as_given(column):
            value = f"case when {_is_real_time(column, value)} then {value} end"
        return f"cast({value} as {column.type})"

    def _fault(self, column: Column, at: int) -> str | None:
        given, is_unread = f"g{at}", f"v{at} is null and g{at} is not null"
        if self._is_taken_as_given(column):
            return f"not ({_is_plain(column, given)})"
        if self._is_stored_as_declared(column) or column.is_derived:
            return None
        if column.type == "double":
            return f"case when {is_unread} then {spellings.is_meant_as_number(given)} end"
        if column.is_time or column.allowed:
            return f"case when {is_unread} then not {spellings.is_missing(given)} end"
        if is_id(column) and self._may_have_been_float(column):
            return f"case when {is_unread} then {spellings.has_lost_digits(given)} end"
        return None


def _spells(given: str, spelling: str) -> str:
    """Whether it is this value of the settings, in any letter case."""
    forms = [spelling.strip(), *[f"{spelling}.0"] * spelling.isdigit()]
    return f"lower({given}) in ({', '.join(f'lower(nfc_normalize({sql_text(form)}))' for form in forms)})"


def _is_real_time(column: Column, time: str) -> str:
    return spellings.is_real_time(time, may_be_epoch=column.required or column.type == "date")


def _is_plain(column: Column, given: str) -> str:
    """DuckDB calls these functions once for each entry of a Parquet dictionary, unlike `in` or a regex."""
    if column.is_time:
        return _is_real_time(column, given)
    if column.allowed:
        return f"{spellings.is_among(given, column.allowed)} or {given} is null"
    tidied = f"trim(replace(nfc_normalize({given}), chr(160), ' '))"
    if is_id(column):
        tidied = f"replace(replace({tidied}, '.0', ''), '+', '')"
    return f"{tidied} = {given} and {given} <> ''"
