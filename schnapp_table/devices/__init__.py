"""The only place that knows gpiozero, mfrc522, luma.oled and pyserial."""
