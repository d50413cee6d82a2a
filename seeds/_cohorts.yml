seeds:
  - name: ordermine__charlson_codes
    description: >-
      The codes of the 17 Charlson groups, after Quan et al., Medical Care 2005;43:1130-9 (enhanced ICD-9-CM, and ICD-10).
      Written out by a model, and not checked against the paper's own table.
    config:
      enabled: "{{ (var('matching', none) is mapping and var('matching', none) != {}) | as_bool }}"
      column_types: {charlson_group: string, icd_version: int, prefixes: string}
    columns:
      - {name: charlson_group, description: The covariate's name.}
      - {name: icd_version, description: 9 or 10.}
      - {name: prefixes, description: "How its codes start, without dots and with spaces between. 430-438 is a range."}
