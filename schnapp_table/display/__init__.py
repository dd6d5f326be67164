"""A view becomes a picture, lights and sounds."""
