"""Commands that compare two cohorts."""

COMMANDS = ()
