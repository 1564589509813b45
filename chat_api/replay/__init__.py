"""Playing transcripts and scenarios in a sandbox. Internal: see docs/compatibility.md."""
