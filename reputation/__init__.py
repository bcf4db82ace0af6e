"""Who is believed."""
