"""Pins, LEDs, the clock, the hotspot, the machine's health and systemd."""
