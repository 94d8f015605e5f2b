"""A shell connector that gives back the arguments that it was sent."""

import sys

sys.stdout.buffer.write(sys.stdin.buffer.read())
