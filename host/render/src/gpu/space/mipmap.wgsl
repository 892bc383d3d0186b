// Draws a level of a texture from the one before it.

@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

struct Point {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Point {
    let uv = vec2f(vec2u(index & 1u, index >> 1u) * 2u);
    return Point(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    return textureSampleLevel(larger, smoothly, point.uv, 0.0);
}
