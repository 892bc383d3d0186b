// Eats a figure away in patches that have a burning edge.

var<uniform> amount: f32 = 0.0;
// The size of a patch.
var<uniform> grain: f32 = 8.0;
var<uniform> color: vec4f = vec4f(1.0, 0.6, 0.2, 1.0);
// How far the burning runs ahead of `amount`.
var<uniform> edge: f32 = 0.1;

// From 0 up to 1.
fn scatter(cell: vec2f) -> f32 {
    let whole = bitcast<vec2u>(vec2i(cell));
    var bits = (whole.x * 0x9e3779b1u) ^ (whole.y * 0x85ebca6bu) ^ 0x5bd1e995u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return f32(bits >> 16u) / 65536.0;
}

fn noise(point: vec2f) -> f32 {
    let cell = floor(point);
    let along = smoothstep(vec2f(0.0), vec2f(1.0), point - cell);
    let top = mix(scatter(cell), scatter(cell + vec2f(1.0, 0.0)), along.x);
    return mix(top, mix(scatter(cell + vec2f(0.0, 1.0)), scatter(cell + 1.0), along.x), along.y);
}

fn fragment(pixel: Pixel) -> vec4f {
    let left = noise(pixel.local / max(grain, 1e-3)) - mix(-edge, 1.0, amount);
    let burnt = mix(pixel.color.rgb, color.rgb, select(0.0, color.a, left < edge));
    return vec4f(burnt, select(pixel.color.a, 0.0, left < 0.0));
}
