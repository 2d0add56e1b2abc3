"""Godeater: 2d10 against a difficulty, and four boxes of Harm."""
