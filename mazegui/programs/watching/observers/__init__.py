"""Each observer runs a program in one language, and writes down facts about it."""
