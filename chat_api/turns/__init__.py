"""One turn: from a customer's message to a stored reply."""
