"""The panels that open over a table's screen."""
