"""How six buttons answer any prompt."""
