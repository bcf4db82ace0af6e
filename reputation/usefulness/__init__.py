"""Which tags a museum will find useful, after Nottamkandath, Oosterman, Ceolin and Fokkink (2014).

`records` is light to import. `prediction`, `comparison`, `curve` and `paper` load scikit-learn and NLTK.
"""
