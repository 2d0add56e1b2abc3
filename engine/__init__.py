"""The rules: pure, with no input, output or clock. One sub-package for each game."""
