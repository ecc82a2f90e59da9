"""The base game. It names no expansion."""
