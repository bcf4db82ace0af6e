"""What is asked, and what players answer."""
