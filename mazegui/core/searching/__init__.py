"""What the map needs in order to serve a search and to show it."""
