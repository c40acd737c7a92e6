"""The compact forms in which a maze and its parts are held."""
