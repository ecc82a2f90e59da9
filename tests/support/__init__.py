"""What tests, the benchmark and the screenshot script share."""
