"""A progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from tqdm import tqdm

# Seconds between redraws when they go to a log and not to a terminal.
_LOGGED_SECONDS = 10


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function of how many are done and how many there are. Its first call draws."""
    with ExitStack() as stack:
        bar: Any = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if bar is None:
                interval = 0.1 if sys.stderr.isatty() else _LOGGED_SECONDS
                bar = stack.enter_context(tqdm(total=total, unit=f" {unit}", mininterval=interval))
            bar.update(done - bar.n)

        yield show
