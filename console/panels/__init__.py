"""Parts that screens are made of. Internal: see docs/compatibility.md."""
