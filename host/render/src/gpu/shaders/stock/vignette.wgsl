// Darkens the corners.

var<uniform> amount: f32 = 0.5;
// Where it begins, from 0 in the middle to 1 in the corners.
var<uniform> radius: f32 = 0.4;
var<uniform> color: vec3f = vec3f(0.0);

fn fragment(pixel: Pixel) -> vec4f {
    let outward = (length(pixel.uv - 0.5) * sqrt(2.0) - radius) / max(1.0 - radius, 1e-4);
    return vec4f(mix(pixel.color.rgb, color, saturate(amount * smoothstep(0.0, 1.0, outward))), pixel.color.a);
}
