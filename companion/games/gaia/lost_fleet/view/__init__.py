"""What the expansion adds to the phones."""
