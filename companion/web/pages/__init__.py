"""Whole pages, each with its routes."""
