"""A mat that renders frames, for use without a Pi."""
