"""lint --tools: every tool call in a reply, checked against the tool that it names."""
