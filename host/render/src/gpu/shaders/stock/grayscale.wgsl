// Drains the colour.

var<uniform> amount: f32 = 1.0;

fn fragment(pixel: Pixel) -> vec4f {
    let grey = dot(pixel.color.rgb, vec3f(0.299, 0.587, 0.114));
    return vec4f(mix(pixel.color.rgb, vec3f(grey), amount), pixel.color.a);
}
