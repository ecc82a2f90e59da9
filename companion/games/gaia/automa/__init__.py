"""The Automa: the official opponent for a game alone."""
