"""What running, watching and debugging a user's Python program all need."""
