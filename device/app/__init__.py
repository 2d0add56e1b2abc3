"""The one place that wires the parts together and runs the loop."""
