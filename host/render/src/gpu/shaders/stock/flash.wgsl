// Paints a figure in one colour.

var<uniform> color: vec3f = vec3f(1.0);
var<uniform> amount: f32 = 0.0;

fn fragment(pixel: Pixel) -> vec4f {
    return vec4f(mix(pixel.color.rgb, color, saturate(amount)), pixel.color.a);
}
