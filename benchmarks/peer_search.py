"""Times one peer's memory search. benchmarks/memory_search.py runs it in the peers' environment.

Usage: peer_search.py mem0|langmem CUSTOMERS SEARCHES. Prints the milliseconds, as JSON.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

_FACTS, _DIMENSIONS = 6, 384
_dice = Random(0)
_VECTORS = [[_dice.gauss(1, 1) for _ in range(_DIMENSIONS)] for _ in range(64)]


def _vector(*_: object) -> list[float]:
    return _dice.choice(_VECTORS)


def _mem0(folder: str, customers: list[str]) -> Callable[[str], int]:
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=folder, OPENAI_API_KEY="unused")
    from mem0 import Memory

    store = {"path": f"{folder}/qdrant", "embedding_model_dims": _DIMENSIONS}
    memory = Memory.from_config({"vector_store": {"provider": "qdrant", "config": store}})
    memory.embedding_model = SimpleNamespace(embed=_vector)
    for customer in customers:
        facts = [{"role": "user", "content": f"fact {number}"} for number in range(_FACTS)]
        memory.add(facts, user_id=customer, infer=False)
    return lambda customer: len(
        memory.search("query", filters={"user_id": customer}, top_k=5)["results"]
    )


def _langmem(folder: str, customers: list[str]) -> Callable[[str], int]:
    """LangMem's search is its LangGraph store's."""
    import sqlite3

    from langgraph.store.base import PutOp
    from langgraph.store.sqlite import SqliteStore

    connection = sqlite3.connect(f"{folder}/store.db", isolation_level=None)
    index = {"dims": _DIMENSIONS, "embed": lambda texts: [_vector() for _ in texts]}
    store = SqliteStore(connection, index=index)
    store.setup()
    for customer in customers:
        facts = ((str(number), {"content": f"fact {number}"}) for number in range(_FACTS))
        store.batch([PutOp(("memories", customer), key, value) for key, value in facts])
    return lambda customer: len(store.search(("memories", customer), query="query", limit=5))


def main(peer: str, size: int, searches: int) -> None:
    customers = [f"customer{number:06}" for number in range(size)]
    with TemporaryDirectory() as folder:
        search = {"mem0": _mem0, "langmem": _langmem}[peer](folder, customers)
        spans = []
        for customer in _dice.choices(customers, k=searches + 20):
            start = time.perf_counter()
            found = search(customer)
            spans.append((time.perf_counter() - start) * 1000)
            assert found == 5
    print(json.dumps(spans[20:]))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
