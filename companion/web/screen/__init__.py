"""The part of a table's page that follows the game, drawn as regions."""
