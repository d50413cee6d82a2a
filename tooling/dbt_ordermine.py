"""dbt imports each module named dbt_* before it parses. That lets a bare `dbt build` take the shortcuts too."""

from contextlib import suppress

from dbt.plugins.manager import dbtPlugin


class Shortcuts(dbtPlugin):
    def initialize(self) -> None:
        # Any other project, even one that has ordermine as a package, gets dbt as it is.
        if self.project_name == "ordermine":
            # An older ordermine, earlier on the path, has none.
            with suppress(ImportError):
                from ordermine.engines.dbt_shortcuts import take_shortcuts

                take_shortcuts()


plugins = [Shortcuts]
