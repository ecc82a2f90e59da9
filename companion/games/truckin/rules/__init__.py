"""The rule for each kind of entry. Here the app holds the board, so whatever is forbidden is refused."""
