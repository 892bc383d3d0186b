"""What tools/screenshots.py shows in each picture."""
