"""The real map: charges, range and federations follow from where things stand."""
