// Blurs across and then down. The passes hold colours that are multiplied by their alpha. bell.wgsl follows.

var<uniform> radius: f32 = 8.0;

const pass_1_scale = 0.5;
const pass_2_scale = 0.5;

fn pass_1(pixel: Pixel) -> vec4f {
    let reach = vec2f(radius / pixel.size.x, 0.0);
    let taps = tap_count(pixel, reach);
    var sum = vec4f();
    var weights = 0.0;
    for (var tap = -taps; tap <= taps; tap += 1.0) {
        let color = source(pixel.uv + reach * tap / taps);
        sum += vec4f(color.rgb * color.a, color.a) * bell(tap / taps);
        weights += bell(tap / taps);
    }
    return sum / weights;
}

fn pass_2(pixel: Pixel) -> vec4f {
    let reach = vec2f(0.0, radius / pixel.size.y);
    let taps = tap_count(pixel, reach);
    var sum = vec4f();
    var weights = 0.0;
    for (var tap = -taps; tap <= taps; tap += 1.0) {
        sum += read_pass_1(pixel.uv + reach * tap / taps) * bell(tap / taps);
        weights += bell(tap / taps);
    }
    return sum / weights;
}

fn fragment(pixel: Pixel) -> vec4f {
    // The passes are coarser than the picture, so a blur of under two pixels fades into it.
    let amount = saturate(radius / (pixel.size.x * pixel.step.x) / 2.0);
    let color = mix(vec4f(pixel.color.rgb * pixel.color.a, pixel.color.a), read_pass_2(pixel.uv), amount);
    return vec4f(color.rgb / max(color.a, 1e-4), color.a);
}
