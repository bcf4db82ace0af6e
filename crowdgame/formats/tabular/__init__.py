"""Tables: how their rows are read, and the formats made of rows."""
