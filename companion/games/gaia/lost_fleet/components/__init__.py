"""The expansion's pieces as tables."""
