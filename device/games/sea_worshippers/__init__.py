"""How The Sea Worshippers looks and sounds."""
