"""The checks of the labs."""
