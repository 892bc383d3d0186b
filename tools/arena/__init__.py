"""The models, images and sounds of examples/arena3d."""
