"""What is believed about each item."""
