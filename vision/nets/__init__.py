"""What the dice reader and the card reader share: networks, crops and the first look."""
