
// The samples on each side of a blur that reaches `reach` along the uv.
fn tap_count(pixel: Pixel, reach: vec2f) -> f32 {
    return clamp(ceil(length(reach / pixel.step)), 1.0, select(4.0, 32.0, IS_POST_EFFECT));
}

// The weight of a sample, from -1 to 1 across a blur.
fn bell(across: f32) -> f32 {
    return exp(-3.0 * across * across);
}

fn margin() -> f32 {
    return radius;
}
