"""Algorithm 1 and Tables 3 to 6 of Nottamkandath, Oosterman, Ceolin and Fokkink (2014)."""
