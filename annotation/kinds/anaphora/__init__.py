"""Anaphora: what does this phrase refer to?"""
