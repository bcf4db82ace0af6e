"""What dictionaries know about a tag. The modules import NLTK and wordfreq, so web workers leave them alone."""
