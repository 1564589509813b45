"""One script for each screen, listed in console/app.py. Internal: see docs/compatibility.md."""
