"""The speed figures."""
