"""Real PostgreSQL and MariaDB servers, as a source and as the place to publish."""

import os
from contextlib import ExitStack
from dataclasses import replace
from datetime import date, datetime
from importlib import import_module

import duckdb
import pytest
import yaml

import ordermine
from ordermine.reading.databases.addresses import PASSWORD_VARIABLE, check_address
from ordermine.reading.declarations import Column, Declared, FileSettings
from servers import NotInstalledError, cutting_after, free_port, running
from support import DATA, ROOT, needs_public_data, run, sql

pytestmark = pytest.mark.slow

OMOP_TABLES = ("person", "death", "visit_occurrence", "drug_exposure", "procedure_occurrence", "condition_occurrence")
MANY_ROWS = {"postgresql": "generate_series(1, {}) as numbers (seq)", "mariadb": "trial.seq_1_to_{}"}


@pytest.fixture(scope="module", params=["postgresql", "mariadb"])
def server(request):
    with ExitStack() as stack:
        try:
            for name in ("sqlalchemy", "psycopg", "adbc_driver_postgresql", "pymysql"):
                import_module(name)
            started = stack.enter_context(running(request.param))
        except (ImportError, NotInstalledError) as error:
            if os.environ.get("CI") == "true":
                raise
            pytest.skip(f"{error}: see .ci/run")
        stack.enter_context(pytest.MonkeyPatch.context()).setenv(PASSWORD_VARIABLE, started.password)
        yield started


@pytest.fixture
def schema(server):
    server.run(f"drop schema if exists trial{' cascade' * (server.kind == 'postgresql')}", "create schema trial")
    return server.address("trial")


def load(server, schema, files):
    """Each file as a table, with the types that a hospital would give it."""
    time = "timestamp" if server.kind == "postgresql" else "datetime"
    types = {"VARCHAR": "text", "DOUBLE": "double precision", "TIMESTAMP": time}
    server.run(f"create schema {schema}")
    for name, file in files.items():
        header = file.read_text().partition("\n")[0].split(",")
        codes = {column: "varchar" for column in header if column.endswith(("_code", "_source_value"))}
        rows = duckdb.sql(f"from read_csv('{file}', sample_size = -1{f', types = {codes}' * bool(codes)})")
        columns = [f'"{column}" {types.get(str(kind), kind)}' for column, kind in zip(header, rows.types, strict=True)]
        server.run(f'create table {schema}."{name}" ({", ".join(columns)})')
        with server.connect() as connection, connection.cursor() as cursor:
            cursor.execute("begin")
            cursor.executemany(
                f'insert into {schema}."{name}" values ({", ".join(["%s"] * len(header))})', rows.fetchall()
            )
            cursor.execute("commit")


def associations(workspace):
    rows = sql(workspace, "from associations order by model_name, query_item, order_item")
    assert len(rows) > 100
    return [
        {name: f"{value:.9g}" if isinstance(value, float) else value for name, value in row.items()} for row in rows
    ]


def fetch(address, folder, columns, progress=None, **configs):
    """The rows of each table, by its entry in the setting `files`."""
    from ordermine.reading.databases.fetching import fetch_tables

    declared = [Column(name, kind) for name, kind in columns.items()]
    tables = [Declared(name, declared, FileSettings(**config), needed=name) for name, config in configs.items()]
    fetched = fetch_tables(check_address(address), tables, folder, {}, progress)
    return {name: duckdb.read_parquet(str(folder / f"{name}.parquet")) for name in fetched}


@pytest.fixture(scope="module")
def extract(server, tmp_path_factory):
    """A workspace that the command built from the sample in a layout of its own, and what the command printed."""
    files = {file.stem: file for file in (ROOT / "sample").glob("*.csv")}
    files["PAT"], files["Lab Results"] = files.pop("patients"), files.pop("lab_results")
    load(server, "vocabulary", {"names": files.pop("diagnosis_names")})
    files["order_proc"] = files.pop("other_orders")
    del files["diagnoses"]
    load(server, "ehr", files)
    server.run(
        'alter table ehr."PAT" rename column patient_id to "MRN"', 'alter table ehr."PAT" rename column sex to gender'
    )
    folder = tmp_path_factory.mktemp("extract")
    (folder / "config.yml").write_text(f"""
        source: extract
        input: {server.address("ehr")}
        files:
          patients: {{path: pat, columns: {{patient_id: mrn}}}}
          diagnosis_names: vocabulary.names
          diagnoses: {ROOT / "sample" / "diagnoses.csv"}
          other_orders:
            select: |
              with proc as (select * from order_proc where order_code not like '%:none') select * from proc;
    """)
    finished = run("build", "--config", folder / "config.yml", "--workspace", folder / "workspace")
    assert finished.returncode == 0, finished.stderr
    return folder / "workspace", finished.stdout + finished.stderr


def test_an_extract_gives_what_its_files_do(server, extract, workspace_of):
    workspace, output = extract
    assert associations(workspace) == associations(workspace_of("sample"))
    assert "table ehr.PAT" in output and ".parquet" not in output
    assert sql(workspace, "from build_info")[0]["input_folder"] == server.address("ehr")


@needs_public_data
def test_the_omop_demo_gives_what_its_files_do(server, tmp_path, workspace_of):
    load(
        server, "cdm", {name.upper(): DATA / "omop" / f"{name}.csv" for name in (*OMOP_TABLES, "care_site", "location")}
    )
    ordermine.build("omop", server.address("cdm"), workspace=tmp_path)
    assert associations(tmp_path) == associations(workspace_of("omop"))


def test_a_timeline_can_still_be_read_after_its_build(server, schema, tmp_path):
    server.run(
        "create table trial.timeline (patient_id int, item_time date, category text, code text)",
        "insert into trial.timeline values (1, '2011-03-14', 'lab', 'CBC'), (1, '2011-03-15', 'lab', 'BMP')",
    )
    (tmp_path / ".inputs" / "earlier").mkdir(parents=True)
    ordermine.build("timeline", schema, workspace=tmp_path, config={"min_item_instances": 1})
    server.run("drop table trial.timeline")
    with pytest.raises(ordermine.InputError):
        ordermine.build("timeline", schema, workspace=tmp_path)
    rows = sql(tmp_path, "select code, is_date_only from main_ordermine_files.timeline order by code")
    assert rows == [{"code": "BMP", "is_date_only": True}, {"code": "CBC", "is_date_only": True}]
    (copy,) = (tmp_path / ".inputs").iterdir()
    assert copy.stat().st_mode & 0o077 == 0


def test_each_fault_is_one_line_and_leaves_the_warehouse(server, schema, extract, monkeypatch):
    workspace, _ = extract
    before = (workspace / "warehouse.duckdb").read_bytes(), set((workspace / ".inputs").rglob("*"))

    def refusal(address, password=server.password):
        monkeypatch.setenv(PASSWORD_VARIABLE, password)
        finished = run("build", "--source", "timeline", "--input", address, "--workspace", workspace)
        (line,) = [line for line in finished.stderr.splitlines() if not line.startswith("Fetching")]
        assert finished.returncode == 1 and password not in line and "Jane" not in line
        return line

    assert f"the password in {PASSWORD_VARIABLE}" in refusal(schema, "not-the-one")
    assert "Cannot connect" in refusal(replace(server, port=free_port()).address("trial"))
    assert "no table timeline in the schema trial" in refusal(schema)
    server.run(
        "create table trial.timeline as select 'Jane Doe' as patient_id, now() as item_time, 'lab' as category "
        f"from {MANY_ROWS[server.kind].format(100_000)}"
    )
    assert "table trial.timeline: the header has no column code" in refusal(schema)
    server.run("alter table trial.timeline add code text")
    with cutting_after(server, 1_500_000) as relayed:
        assert "was cut while reading table trial.timeline" in refusal(relayed.address("trial"))
    assert ((workspace / "warehouse.duckdb").read_bytes(), set((workspace / ".inputs").rglob("*"))) == before


def test_values_keep_their_types(server, schema, tmp_path):
    time, never = ("timestamp", "infinity") if server.kind == "postgresql" else ("datetime", "0000-00-00 00:00:00")
    note = 'say "µg",\r\n\\N'
    server.run(
        f"create table trial.given (id bigint, big numeric(30, 2), value numeric(9, 3), day date, time {time}, "
        "note varchar(40), unused text)",
        f"insert into trial.given (id, time) values (0, '{never}')",
        f"insert into trial.given (id) select seq from {MANY_ROWS[server.kind].format(25_000)}",
        "create table trial.nothing as select * from trial.given where false",
    )
    with server.connect() as connection:
        row = (-(2**63) + 1, 10**25 + 1, 1.5, date(2011, 3, 14), datetime(2011, 3, 14), note, "x")
        connection.cursor().execute("insert into trial.given values (%s, %s, %s, %s, %s, %s, %s)", row)
    columns = {
        "id": "string",
        "big": "string",
        "value": "double",
        "day": "timestamp",
        "time": "timestamp",
        "note": "string",
    }
    found = fetch(schema, tmp_path, columns, given={}, nothing={})
    assert found["given"].columns == found["nothing"].columns == list(columns)
    assert (len(found["given"]), len(found["nothing"])) == (25_002, 0)
    rows = (
        found["given"].filter("id::bigint <= 0").select("* replace (id::varchar as id)").order("id::bigint").fetchall()
    )
    assert rows == [(str(row[0]), str(row[1]), *row[2:6]), ("0", *[None] * 5)]


def test_a_servers_own_types_are_read(server, schema, tmp_path):
    key = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
    is_postgresql = server.kind == "postgresql"
    server.run(
        f"create table trial.given (id uuid, flag bit(1), time {'timestamptz' if is_postgresql else 'timestamp'})",
        f"insert into trial.given values ('{key}', b'1', '2011-03-14 {'09:00-05' if is_postgresql else '14:00'}')",
    )
    given = fetch(schema, tmp_path, {"id": "string", "flag": "boolean", "time": "timestamp"}, given={})["given"]
    assert given.select("id, flag, make_timestamp(epoch_us(time))").fetchall() == [
        (key, "1", datetime(2011, 3, 14, 14))
    ]


def test_all_tables_are_of_one_moment(server, schema, tmp_path):
    server.run("create table trial.first (id int)", "create table trial.second (id int)")

    def write_meanwhile(activity, done):
        server.run("insert into trial.first values (1)", "insert into trial.second values (1)")

    found = fetch(schema, tmp_path, {"id": "string"}, write_meanwhile, first={}, second={})
    assert (len(found["first"]), len(found["second"]), server.run("select count(*) from trial.second")) == (
        0,
        0,
        [(2,)],
    )


def test_a_select_cannot_write_and_its_fault_quotes_no_row(server, schema, tmp_path):
    server.run(
        "create table trial.given (id text)", "insert into trial.given values ('Jane')", "create sequence trial.counter"
    )
    counting = "nextval('counter')" if server.kind == "postgresql" else "nextval(counter)"
    quoting = "id::int" if server.kind == "postgresql" else "extractvalue('<a/>', concat('~', id))"
    for select, message in {
        "delete from given": "files.given.select",
        f"select {counting} as id": "files.given.select",
        f"select {quoting} as id from given": "could quote a row",
        "select misspelt as id from given": "misspelt",
    }.items():
        with pytest.raises(ordermine.DatabaseError, match=message) as refusal:
            fetch(schema, tmp_path, {"id": "string"}, given={"select": select})
        assert "Jane" not in str(refusal.value)
    assert server.run("select * from trial.given") == [("Jane",)]


def test_a_statement_that_fails_late_is_not_taken_for_a_short_table(server, schema, tmp_path):
    rows = MANY_ROWS[server.kind].format(100_000)
    select = f"select concat(repeat('x', 500), exp(case when seq = 90000 then seq * 1e0 else 0 end)) as id from {rows}"
    with pytest.raises(ordermine.DatabaseError, match=r"failed while reading files\.given\.select"):
        fetch(schema, tmp_path, {"id": "string"}, given={"select": select})


def test_a_config_is_started_from_a_schema(server, schema, tmp_path):
    server.run(
        'create table trial."PAT" ("MRN" int, dob date)',
        'create view trial.patient as select "MRN", dob from trial."PAT"',
    )
    written = ordermine.init(schema, config=tmp_path / "ordermine.yml").read_text()
    config = yaml.safe_load(written)
    assert config["input"] == schema and server.password not in written
    assert config["files"]["patients"]["columns"] == {"patient_id": "MRN"}


def test_the_published_tables_arrive_and_no_file_holds_the_password(server, schema, extract):
    workspace, output = extract
    finished = run("publish", "--workspace", workspace, "--to", schema)
    assert finished.returncode == 0, finished.stderr
    database = "published/ordermine.duckdb"
    tables = [row["table_name"] for row in sql(workspace, "from duckdb_tables()", database=database)]
    for table in tables:
        rows = [tuple(row.values()) for row in sql(workspace, f"from {table}", database=database)]
        assert set(server.run(f"select * from trial.{table}")) == set(rows)
    assert server.run("select * from trial.recommendations")
    secret = server.password.split("/")[1].split()[0]
    assert secret not in output + finished.stdout + finished.stderr
    assert not [file for file in workspace.rglob("*") if file.is_file() and secret.encode() in file.read_bytes()]


def publish(address, folder, night, more=""):
    from ordermine.outputs.publishing_to_server import publish_to_server

    with duckdb.connect(file := folder / f"{night}.duckdb") as published:
        published.execute(f"""
            create or replace table first as select {night} as night;
            create or replace table second as select {night} as night, 'µ 😷' as rank {more} from range(30000);
            comment on column first.night is 'It''s 100% of a night.'
        """)
    publish_to_server(file, check_address(address))


def nights(server):
    return server.run("select night from trial.first union select night from trial.second")


def test_a_reader_keeps_the_old_tables_while_new_ones_are_published(server, schema, tmp_path):
    server.run("create table trial.theirs as select 7 as n")
    publish(schema, tmp_path, 1)
    server.run("create view trial.dashboard as select night from trial.first")
    with server.connect() as connection, connection.cursor() as reader:
        reader.execute("begin isolation level repeatable read" if server.kind == "postgresql" else "begin")
        reader.execute("select * from trial.first")
        publish(schema, tmp_path, 2)
        assert nights(server) == server.run("select * from trial.dashboard") == [(2,)]
        reader.execute("select night from trial.first union select night from trial.second")
        assert list(reader.fetchall()) == [(1,)]
    assert server.run("select * from trial.theirs") == [(7,)]
    assert server.run('select "rank", count(*) from trial.second group by 1') == [("µ 😷", 30_000)]
    comment = {
        "postgresql": "select col_description('trial.first'::regclass, 1)",
        "mariadb": "select column_comment from information_schema.columns where table_name = 'first'",
    }
    assert server.run(comment[server.kind]) == [("It's 100% of a night.",)]


def test_a_publish_that_fails_leaves_the_old_one(server, schema, tmp_path, monkeypatch):
    publish(schema, tmp_path, 1)
    with cutting_after(server, 250_000) as relayed, pytest.raises(ordermine.DatabaseError, match="was cut"):
        publish(relayed.address("trial"), tmp_path, 2)
    assert nights(server) == [(1,)]

    monkeypatch.setattr("ordermine.outputs.publishing_to_server.LOCK_SECONDS", 1)
    with server.connect() as connection, connection.cursor() as reader:
        reader.execute("begin")
        reader.execute("select * from trial.second limit 1")
        with pytest.raises(ordermine.BusyError):
            publish(schema, tmp_path, 3, ", 0.5::double as added")
    assert nights(server) == [(1,)]
    publish(schema, tmp_path, 4, ", 0.5::double as added")
    assert server.run("select distinct night, added from trial.second") == [(4, 0.5)]


def test_a_table_of_someone_else_is_not_replaced(server, schema, tmp_path):
    server.run("create table trial.second as select 7 as night")
    with pytest.raises(ordermine.DatabaseError, match=r"trial\.second that ordermine did not publish"):
        publish(schema, tmp_path, 1)
    assert server.run("select * from trial.second") == [(7,)]
