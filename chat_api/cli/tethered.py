"""Runs a module as `python -m` does, and stops it when whoever started it is gone.

A supervisor that is killed outright would otherwise leave its processes holding their ports.
"""

import os
import runpy
import signal
import sys
import threading


def _stop_with_parent() -> None:
    # The parent holds the other end of this pipe and never writes to it.
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    # Ctrl-C reaches every process in the terminal. The parent passes it on as SIGTERM.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
