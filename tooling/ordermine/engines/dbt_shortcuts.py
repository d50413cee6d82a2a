"""Every patch to dbt's internals. Each saves work that dbt repeats or throws away, and none changes a result.

They are written for the dbt-core that pyproject.toml pins. tests/unit/engines/test_dbt_shortcuts.py compares each with
what it replaces.
"""

import atexit
import gc
import marshal
import pickle
import re
from functools import cache, cached_property, partial
from types import CodeType, SimpleNamespace
from typing import Any

import dbt.clients.jinja
import dbt.compilation
import dbt.context.base
import dbt_common.clients.jinja as templates
import parsedatetime  # type: ignore[import-untyped]
from dbt_common.dataclass_schema import dbtClassMixin
from dbt_common.events.base_types import BaseEvent, EventLevel
from dbt_common.events.event_manager import EventManager

from ordermine.engines.code_cache import CodeCache

_COMMENTS = r"(?:\s|--[^\r\n]*|/\*.*?\*/)*+"
_OPENING = re.compile(rf"{_COMMENTS}(?:with\s+recursive|with(?!{_COMMENTS}recursive\b)|select)\s+", re.I | re.S)
_inject_ctes = dbt.compilation.inject_ctes_into_sql


def inject_ctes(sql: str, ctes: list[Any]) -> str:
    """dbt parses a whole query to put ephemeral models before it, where its first words would do."""
    if not (opening := _OPENING.match(sql)):
        return _inject_ctes(sql, ctes)
    return _inject_ctes(opening[0] + "x", ctes).removesuffix("x") + sql[opening.end() :]


@cache
def take_shortcuts() -> CodeCache:
    """A bare `dbt build` gets these too, by way of tooling/dbt_ordermine.py."""
    # dbt makes millions of objects that live as long as it does; collecting often costs a fifth of its time.
    gc.set_threshold(3_000_000, 50, 100)
    kept = CodeCache("compiled", most=6000)
    atexit.register(kept.save)
    _keep_templates(kept)
    _keep_schemas(kept)
    dbt.compilation.inject_ctes_into_sql = inject_ctes
    # The answer to each statement, even an empty one, makes these tables of month names twice.
    parsedatetime.Constants = cache(parsedatetime.Constants)
    dbt.context.base.get_context_modules = cache(dbt.context.base.get_context_modules)
    return kept


def _keep_templates(kept: CodeCache) -> None:
    """dbt compiles a template each time that it renders it, and parses each macro twice more."""
    compiled: dict[tuple[bool, str], CodeType] = {}
    parse = templates.MacroFuzzEnvironment.parse

    def get_template(
        string: str, ctx: dict[str, Any], node: Any = None, capture_macros: bool = False, native: bool = False
    ) -> Any:
        if native and isinstance(string, str) and not re.search("[{\r\n]", string):
            # Most values in the YAML files are plain words.
            return SimpleNamespace(render=lambda _: str(string))
        environment = templates.get_environment(node, capture_macros, native)

        def compile_once(source: str) -> CodeType:
            if (key := (native, source)) not in compiled:
                make = partial(type(environment).compile, environment, source)
                if _is_code_of(node, source):
                    compiled[key] = marshal.loads(kept.get(f"code {key}", lambda: marshal.dumps(make())))
                else:
                    # It may be the user's, as a profile's values are, so it stays in memory.
                    compiled[key] = make()
            return compiled[key]

        environment.compile = compile_once  # type: ignore[method-assign, assignment]
        with templates.catch_jinja(node):
            # sqlfluff's templater listens to from_string.
            return environment.from_string(str(string), globals=ctx)

    def parse_macro(environment: Any, source: str, *names: Any) -> Any:
        if not re.match(r"\s*{%-?\s*(macro|materialization|test)\s", source):
            return parse(environment, source, *names)
        make: Any = partial(parse, environment, source)
        return pickle.loads(kept.get(f"tree {source}", lambda: pickle.dumps(make().set_environment(None))))

    templates.get_template = dbt.clients.jinja.get_template = get_template  # type: ignore[attr-defined]
    templates.MacroFuzzEnvironment.parse = parse_macro  # type: ignore[method-assign, assignment]


def _is_code_of(node: Any, source: str) -> bool:
    is_from_file = getattr(node, "resource_type", None) in ("macro", "model", "test", "operation")
    return is_from_file and source == getattr(node, "macro_sql" if node.resource_type == "macro" else "raw_code", None)


def _keep_schemas(kept: CodeCache) -> None:
    """dbt works out the JSON schemas of its own classes in each run, to check the project against them."""
    make = dbtClassMixin.json_schema.__func__  # type: ignore[attr-defined]

    @cache
    def json_schema(cls: type) -> Any:
        return pickle.loads(kept.get(f"schema {cls.__module__}.{cls.__qualname__}", lambda: pickle.dumps(make(cls))))

    dbtClassMixin.json_schema = classmethod(json_schema)  # type: ignore[method-assign, assignment, arg-type]


def drop_debug_events() -> None:
    """dbt turns thousands of events into protobuf messages even when it keeps no log."""
    fill, fire = BaseEvent.__init__, EventManager.fire_event

    def put_off(event: Any, *arguments: Any, **fields: Any) -> None:
        vars(event)["unfilled"] = arguments, fields

    def filled(event: Any) -> Any:
        arguments, fields = vars(event)["unfilled"]
        fill(event, *arguments, **fields)
        return vars(event)["pb_msg"]

    def fire_event(manager: Any, e: Any, level: Any = None, *others: Any, **options: Any) -> None:
        if (level or e.level_tag()) != EventLevel.DEBUG:
            fire(manager, e, level, *others, **options)

    message = cached_property(filled)
    message.__set_name__(BaseEvent, "pb_msg")
    BaseEvent.__init__, BaseEvent.pb_msg = put_off, message  # type: ignore[method-assign, assignment]
    EventManager.fire_event = fire_event  # type: ignore[method-assign, assignment]
