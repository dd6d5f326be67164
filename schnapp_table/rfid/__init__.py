"""ISO 14443-A on an MFRC522. The Pi and the Pico run this same source."""
