"""The facts about a running program. They are all that passes from an observer to the rest of mazegui."""
