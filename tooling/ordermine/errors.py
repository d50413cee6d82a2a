"""The one exception that users are meant to see."""


class OrdermineError(Exception):
    """A fault that the user can mend. The command line prints its message alone, with no traceback."""
