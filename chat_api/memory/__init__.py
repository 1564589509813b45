"""Long-term memory: writing, changing and retrieving facts."""
