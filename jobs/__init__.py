"""The background worker. Internal: see docs/compatibility.md."""
