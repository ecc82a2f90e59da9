"""The fan expansion Interplanetary Spaceships."""
