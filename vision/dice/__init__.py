"""Reads dice in three looks: where they are, how each one lies, and what its top face says."""
