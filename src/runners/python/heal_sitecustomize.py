"""A measured run has this on its path as `sitecustomize`, so that every Python process below it is measured too."""

import os
import sys

try:
    # The runner's own process, which still has its orders, starts measuring by itself.
    if "HEAL_ORDERS" not in os.environ:
        __import__("heal_trace").trace_child()
except Exception:
    pass  # Another Python, without coverage.py.

here = os.path.dirname(__file__)
if sys.version_info[0] > 2:  # noqa: UP036 - a test may start Python 2
    from importlib import machinery, util

    hidden = machinery.PathFinder.find_spec("sitecustomize", [place for place in sys.path if place != here])
    if hidden and hidden.loader:
        sys.modules[__name__] = util.module_from_spec(hidden)
        hidden.loader.exec_module(sys.modules[__name__])
