"""Turns a request into a call of an app's own tool, or hands it on."""
