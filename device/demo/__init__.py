"""Short whole games on the simulated table."""
