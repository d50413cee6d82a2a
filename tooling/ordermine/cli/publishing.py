"""Commands that make what leaves the workspace."""

COMMANDS = ()
