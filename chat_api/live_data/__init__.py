"""Live state, read from a business's own systems through its declared tools."""
