"""Keeping tables and groups in SQLite or PostgreSQL. It knows rows, and nothing of games."""
