"""What lies behind a learner's robot: its body, and the calling of a `navigate` function."""
