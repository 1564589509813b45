"""Running the outbox's jobs."""
