"""The demo projects, with original texts and pictures and simulated players."""
