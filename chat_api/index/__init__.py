"""The partitioned vector index."""
