"""The Sea Worshippers: an evening of Challenges, then the Midnight Vote."""
