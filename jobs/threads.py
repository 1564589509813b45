"""How a worker process runs several jobs at a time."""

import threading
from collections.abc import Callable, Sequence

# Jobs mostly wait for a model, and one slow call must not hold up the rest.
AT_ONCE = 4


def run_together(loops: Sequence[Callable[[], None]]) -> None:
    threads = [threading.Thread(target=loop) for loop in loops]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
