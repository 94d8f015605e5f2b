"""What a request points at: things.py, then pointers.py, evidence.py and match.py."""
