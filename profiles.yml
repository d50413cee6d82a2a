ordermine:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('ORDERMINE_WAREHOUSE', 'warehouse.duckdb') }}"
      # One model at a time: DuckDB itself uses every core.
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        enable_external_file_cache: false
        preserve_insertion_order: false
