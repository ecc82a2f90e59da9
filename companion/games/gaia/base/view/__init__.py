"""What the phones show and offer."""
