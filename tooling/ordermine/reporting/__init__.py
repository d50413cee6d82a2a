"""The committee's report: one HTML file that works offline."""

from ordermine.reporting.page import report as report
