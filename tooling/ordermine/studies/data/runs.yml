study_runs:
  description: One row for the latest run of each study.
  columns:
    study: [varchar, The study's name.]
    run_at: [timestamp, "When it ended, in UTC."]
    warehouse_built_at: [timestamp, The build that it was run on.]
    settings: [varchar, "The study's own settings, as JSON."]
    build_settings: [varchar, "The settings of that build, as JSON."]
    notes: ["varchar[]", What a reader of its results should be told.]
    figures: ["varchar[]", "Its files in figures/, without .png or .svg."]
