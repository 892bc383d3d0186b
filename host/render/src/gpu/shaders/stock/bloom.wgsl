// Makes what is bright glow: picks it out, blurs it across and then down, and adds it. bell.wgsl follows.

var<uniform> amount: f32 = 1.0;
// Colours whose brightest channel is below this do not glow.
var<uniform> threshold: f32 = 0.6;
var<uniform> radius: f32 = 24.0;

const pass_1_scale = 0.25;
const pass_2_scale = 0.25;
const pass_3_scale = 0.25;

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn glow(color: vec4f) -> vec3f {
    return color.rgb * color.a * saturate((brightest(color.rgb) - threshold) / max(1.0 - threshold, 1e-4));
}

fn pass_1(pixel: Pixel) -> vec4f {
    if !IS_POST_EFFECT {
        return vec4f(glow(pixel.color), 1.0);
    }
    // Four samples cover all sixteen pixels, so that small lights do not flicker as they move.
    let apart = pixel.step / 4.0;
    let rising = glow(source(pixel.uv + vec2f(apart.x, -apart.y))) + glow(source(pixel.uv + vec2f(-apart.x, apart.y)));
    return vec4f((rising + glow(source(pixel.uv - apart)) + glow(source(pixel.uv + apart))) / 4.0, 1.0);
}

// In the next two, the alpha of 1 adds up the weights.

fn pass_2(pixel: Pixel) -> vec4f {
    let reach = vec2f(radius / pixel.size.x, 0.0);
    let taps = tap_count(pixel, reach);
    var sum = vec4f();
    for (var tap = -taps; tap <= taps; tap += 1.0) {
        sum += read_pass_1(pixel.uv + reach * tap / taps) * bell(tap / taps);
    }
    return sum / sum.a;
}

fn pass_3(pixel: Pixel) -> vec4f {
    let reach = vec2f(0.0, radius / pixel.size.y);
    let taps = tap_count(pixel, reach);
    var sum = vec4f();
    for (var tap = -taps; tap <= taps; tap += 1.0) {
        sum += read_pass_2(pixel.uv + reach * tap / taps) * bell(tap / taps);
    }
    return sum / sum.a;
}

fn fragment(pixel: Pixel) -> vec4f {
    let lit = pixel.color.rgb * pixel.color.a + read_pass_3(pixel.uv).rgb * amount;
    let alpha = saturate(max(pixel.color.a, brightest(lit)));
    return vec4f(lit / max(alpha, 1e-4), alpha);
}
