//! Neap's 2D renderer, on wgpu.
