ordermine:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('ORDERMINE_WAREHOUSE', 'warehouse.duckdb') }}"
      # DuckDB uses every core for one large query. A second thread fills the gaps between queries.
      threads: 2
      plugins:
        - {module: ordermine.engines.dbt_plugin, config: {log_path: "{{ flags.LOG_PATH }}"}}
      config_options:
        autoinstall_known_extensions: false
        enable_external_file_cache: false
        preserve_insertion_order: false
    spark:
      type: spark
      method: thrift
      host: "{{ env_var('ORDERMINE_SPARK_HOST', '127.0.0.1') }}"
      port: "{{ env_var('ORDERMINE_SPARK_PORT', '10000') | as_number }}"
      schema: "{{ env_var('ORDERMINE_SPARK_SCHEMA', 'ordermine') }}"
      threads: 4
      server_side_parameters:
        spark.sql.session.timeZone: UTC
