"""A Superset dashboard of the published tables, as a bundle to import."""
