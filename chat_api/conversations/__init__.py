"""Conversations, their messages and handoff to people."""
