# One count by admission, from which every table of diagnoses and teams is made.
models:
  - name: ordermine__subjects
    description: "Each diagnosis and team with enough patients, and 0 for all admissions."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [subject_key]}}
  - name: ordermine__entries
    description: "Each order and group that a set can list, with its members."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [entry_key, member_item]}}
  - name: ordermine__admission_orders
    description: "Each admission's orders, and when in its first day each first came."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [encounter_key, entry_key]}}
  - name: ordermine__admission_feeds
    description: "The categories of order that each admission's site supplies."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [encounter_key, category]}}
  - name: ordermine__first_day_orders
    description: "Each order and group of each admission's first day."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [encounter_key, entry_key]}}
  - name: ordermine__weighted_admissions
    description: "Each group's admissions, with their decay weights."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [group_key, encounter_key]}}
  - name: ordermine__first_day_totals
    description: "Each group's denominator for each category of order."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [group_key, category]}}
  - name: ordermine__first_day_counts
    description: "Each group's numerator for each entry, and its median hours from arrival."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [group_key, entry_key]}}
  - name: ordermine__admission_clusters
    description: "Each admission's clinician and site, or history where the source names too few of either."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [encounter_key, kind]}}
  - {name: ordermine__cluster_weights, description: Each cluster's part of each denominator. It names clinicians.}
  - {name: ordermine__cluster_variation, description: "For each entry, how much clinicians and sites differ beyond chance."}
  - {name: ordermine__period_variation, description: "For each entry, how much periods differ beyond chance, where history stands in."}
  - name: ordermine__correlations
    description: "Each entry's intraclass correlation for each kind of cluster, within a diagnosis and across them."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [kind, is_one_diagnosis, entry_key]}}
