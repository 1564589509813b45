"""Customers, operators and their credentials."""
