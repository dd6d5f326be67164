"""An RFID card table that referees Schnapp and Schwimmen."""
