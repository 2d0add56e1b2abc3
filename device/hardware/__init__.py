"""Pins, LEDs, the clock and systemd."""
