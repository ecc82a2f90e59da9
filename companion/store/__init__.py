"""Keeping tables in SQLite or PostgreSQL. It knows rows, and nothing of games."""
