"""All that touches the world: hardware, screen, phones, saves, printing and the command line."""
