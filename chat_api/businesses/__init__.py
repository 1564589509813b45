"""Businesses and their versioned configuration."""
