var<uniform> tint: vec4f = vec4f(1.0);
var<uniform> shift: vec2f;
var<uniform> gain: f32 = 0.1;
var<uniform> is_masked: bool;
var<uniform> weights: array<f32, 3>;
var mask: texture_2d<f32>;

fn fragment(pixel: Pixel) -> vec4f {
    let masked = textureSample(mask, nearest_clamp, pixel.uv + shift);
    return select(pixel.color, masked, is_masked) * tint;
}
