"""Tagging: which words describe this artwork?"""
