"""What a request points at.

things.py holds what can be meant, pointers.py and unsaid.py find what points, evidence.py scores,
match.py chooses, entries.py tells one from several, and settle.py records or asks.
"""
