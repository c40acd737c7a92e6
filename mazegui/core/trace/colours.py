"""The colours that a program may paint cells with, as red, green and blue."""

COLOURS = {
    "black": 0x000000,
    "blue": 0x2563EB,
    "grey": 0x9CA3AF,
    "cyan": 0x06B6D4,
    "green": 0x22C55E,
    "orange": 0xF97316,
    "red": 0xEF4444,
    "white": 0xFFFFFF,
    "yellow": 0xFACC15,
    "dark blue": 0x1E3A8A,
    "dark grey": 0x4B5563,
    "dark cyan": 0x155E75,
    "dark green": 0x166534,
    "dark orange": 0x9A3412,
    "dark red": 0x991B1B,
    "dark yellow": 0x854D0E,
    "dark violet": 0x5B21B6,
}
COLOUR_VALUES = {name: value for value, name in enumerate(COLOURS, 1)}
