"""The 2017 paper's studies, and what every study shares: a working copy, stored results, figures and metrics."""
