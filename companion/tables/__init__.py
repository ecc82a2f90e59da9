"""The use cases: create, join, record, correct, export."""
