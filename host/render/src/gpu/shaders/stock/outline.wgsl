// Draws a line around what is opaque.

var<uniform> color: vec4f = vec4f(1.0);
var<uniform> width: f32 = 1.0;

const DIRECTIONS = 16;

fn margin() -> f32 {
    return width;
}

fn fragment(pixel: Pixel) -> vec4f {
    // A wide line looks along several rings, or it would miss thin parts.
    let rings = min(ceil(width / 2.0), 4.0);
    var near = 0.0;
    for (var turn = 0; turn < DIRECTIONS; turn++) {
        let angle = radians(360.0) * f32(turn) / DIRECTIONS;
        let reach = vec2f(cos(angle), sin(angle)) * width / pixel.size;
        for (var ring = rings; ring > 0.0; ring -= 1.0) {
            near = max(near, source(pixel.uv + reach * ring / rings).a);
        }
    }
    let behind = near * color.a * (1.0 - pixel.color.a);
    let alpha = pixel.color.a + behind;
    return vec4f((pixel.color.rgb * pixel.color.a + color.rgb * behind) / max(alpha, 1e-4), alpha);
}
