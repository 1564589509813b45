"""The API, the agents and the memory pipeline. Internal: see docs/compatibility.md."""
