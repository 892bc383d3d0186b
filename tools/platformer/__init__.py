"""The images and sounds of examples/platformer. Its map and tilesets are edited in Tiled."""
