models:
  - {name: ordermine__coverage_findings, description: "What each table gives, what is set aside, and what is missing."}
  - {name: ordermine__code_findings, description: Codes that no vocabulary or rule knows.}
  - {name: ordermine__row_findings, description: "Duplicates, unlisted ids, and times that contradict a life or a stay."}
  - {name: ordermine__calendar_findings, description: "Gaps in the calendar, and dates far from the rest."}
  - name: ordermine__findings
    description: One row for each thing that `ordermine check` found. It holds no patient-level value.
    columns:
      - {name: severity, description: "error if a build would fail or be useless, warning, or note."}
      - {name: topic, description: "coverage, set aside, unmapped codes, duplicates, impossible times or calendar."}
      - {name: input, description: The source table or input.}
      - {name: finding, description: What was found.}
      - {name: row_count, description: How many rows it concerns.}
      - {name: share, description: Their share of the rows that were looked at.}
      - {name: examples, description: "Up to three codes, each of at least min_cell_size patients."}
      - {name: harms, description: The outputs that it harms.}
      - {name: fix, description: What to do.}
