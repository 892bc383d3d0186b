// Redraws a picture through one pass of a game's shader.

const IS_POST_EFFECT = true;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_1: texture_2d<f32>;
@group(0) @binding(2) var picture_2: texture_2d<f32>;
@group(0) @binding(3) var picture_3: texture_2d<f32>;
@group(0) @binding(4) var picture_4: texture_2d<f32>;

struct PicturePoint {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
}

// One triangle that holds the viewport.
@vertex
fn shaded_vertex(@builtin(vertex_index) vertex: u32) -> PicturePoint {
    let uv = vec2f(vec2u(vertex & 1u, vertex >> 1u) * 2u);
    return PicturePoint(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

fn lit(color: vec4f) -> vec4f {
    return color;
}

fn source(uv: vec2f) -> vec4f {
    return straight(textureSampleLevel(picture, linear_clamp, uv, 0.0));
}

@fragment
fn shaded_fragment(point: PicturePoint) -> @location(0) vec4f {
    neap_load_uniforms();
    let uv = point.uv;
    // Fetching a pixel takes a software rasteriser far less time than sampling it.
    let fetched = textureLoad(picture, vec2i(uv * vec2f(textureDimensions(picture))), 0);
    let before = select(source(uv), straight(fetched), neap_is_last_pass);
    let world = values.world_origin + mat2x2f(values.world_axes.xy, values.world_axes.zw) * uv;
    let uv_step = abs(vec2f(dpdx(uv.x), dpdy(uv.y)));
    let color = saturate(neap_fragment(flat_pixel(before, uv, values.units, uv_step, uv * values.units, world)));
    let mixed = mix(fetched, premultiplied(color), values.strength);
    return select(color, vec4f(mixed.rgb, max(mixed.a, values.least_alpha)), neap_is_last_pass);
}
