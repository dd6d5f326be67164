"""The pictures on the cards. A figure fills a square of 100 by 100, with the ground at y = 94."""
