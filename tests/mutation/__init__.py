"""Mutation testing of the rules: `python -m tests.mutation`."""
