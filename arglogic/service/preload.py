"""Imported only by the process that forks the workers, so that each of them starts with everything loaded."""

import os
import signal
from importlib import import_module

from arglogic.parallel import end_with

# The loading takes seconds, in which the server may be stopped.
end_with(os.getppid())
signal.signal(signal.SIGINT, signal.SIG_IGN)
import_module("arglogic.service.worker").warm_up()
for view in "check_view", "policy_view", "practice_view", "proof_view":
    import_module(f"arglogic.service.views.{view}")
