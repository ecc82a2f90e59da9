"""A phone at a table: its seat, its view, the taps that it sends and the updates that it gets."""
