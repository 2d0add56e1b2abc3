"""Ganakagok, by Bill White: the last night of a people who live on the ice."""
