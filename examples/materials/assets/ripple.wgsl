// Edit this while the game runs.

var<uniform> strength: f32 = 4.0;
var<uniform> shimmer: vec3f = vec3f(0.2, 0.9, 1.0);

fn margin() -> f32 {
    return strength;
}

fn fragment(pixel: Pixel) -> vec4f {
    let wave = sin(pixel.local.y / 4.0 + pixel.time * 5.0);
    let color = source(pixel.uv + vec2f(wave * strength / pixel.size.x, 0.0));
    return vec4f(mix(color.rgb, shimmer, max(wave, 0.0) / 2.0), color.a);
}
