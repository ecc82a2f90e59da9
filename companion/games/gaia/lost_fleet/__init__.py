"""The official expansion The Lost Fleet. Its four ships are called wrecks here, since others trade."""
