"""What the scripts that drive other projects' build systems share."""

import re

from .jobs import Failure


def expect_plugin_ran(log: str) -> str:
    """Sums the tables that `stats` left in LOG.  A build that lost the flag must not pass."""
    counts = [int(count) for count in re.findall(r"^final +\w+ +(\d+) ", log, re.MULTILINE)]
    if not sum(counts):
        raise Failure("the build did not load the plugin")
    return f"rtlbe compiled {sum(counts):,} functions in {len(counts):,} files"
