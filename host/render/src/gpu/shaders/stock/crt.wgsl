// Imitates a picture tube.

var<uniform> curvature: f32 = 0.1;
// How dark it is between the lines.
var<uniform> scanlines: f32 = 0.35;
var<uniform> line_height: f32 = 3.0;
// How far red and blue stray from green.
var<uniform> fringe: f32 = 0.75;

fn fragment(pixel: Pixel) -> vec4f {
    let centered = pixel.uv * 2.0 - 1.0;
    let bent = centered * (1.0 + curvature * centered.yx * centered.yx);
    let uv = bent / 2.0 + 0.5;
    let stray = vec2f(fringe / pixel.size.x, 0.0);
    let middle = source(uv);
    let color = vec3f(source(uv - stray).r, middle.g, source(uv + stray).b);
    // Lines that are too fine for the pixels would make a moiré, so they fade out.
    let period = max(line_height, 1e-3) / pixel.size.y;
    let depth = scanlines * saturate(period / pixel.step.y - 1.5);
    let beam = 1.0 + depth * (-0.5 * cos(radians(360.0) * uv.y / period) - 0.25);
    let inside = saturate((1.0 - abs(bent)) / (2.0 * pixel.step) + 0.5);
    return vec4f(color * beam, middle.a * inside.x * inside.y);
}
