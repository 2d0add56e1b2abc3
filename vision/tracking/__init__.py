"""Follows every die and card on the table: frames in, events out."""
