"""Ships on the map: where the map and Interplanetary Spaceships meet."""
