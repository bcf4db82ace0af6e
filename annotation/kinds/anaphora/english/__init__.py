"""Parts of speech and markables in English, from a lexicon and a grammar. Nothing is downloaded."""
