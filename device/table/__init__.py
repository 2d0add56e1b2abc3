"""The table: one queue of events, and one writer."""
