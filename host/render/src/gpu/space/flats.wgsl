// Draws the sky, cards and lines. It follows quads.wgsl and view.wgsl; space/cards.rs lays out the rows.

const LOOK_MASK = 0x0fffffffu;
const IS_DISC = 0x10000000u;
const IS_UPRIGHT = 0x20000000u;
const ADDS = 0x40000000u;
const FADES = 0x80000000u;

@group(0) @binding(5) var flats: texture_2d<u32>;

struct SkyPoint {
    @builtin(position) position: vec4f,
    @location(0) ray: vec3f,
}

// One triangle that holds the view, at its far end.
@vertex
fn sky_vertex(@builtin(vertex_index) vertex: u32) -> SkyPoint {
    let clip = vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0;
    let across = clip * view.to_ray.xy + view.to_ray.zw;
    return SkyPoint(vec4f(clip, 0.0, 1.0), view.right * across.x + view.up * across.y - view.back);
}

@fragment
fn sky_fragment(point: SkyPoint) -> @location(0) vec4f {
    return vec4f(to_srgb(sky_toward(normalize(point.ray))), 1.0);
}

struct CardPoint {
    @builtin(position) position: vec4f,
    // As in an ImagePoint; on a disc, from -1 to 1.
    @location(0) at: vec2f,
    // As in an ImagePoint, but the colour is white.
    @location(1) @interpolate(flat) facts: vec4u,
    // Premultiplied.
    @location(2) @interpolate(flat) color: vec4f,
    // The fog's colour times how much it hides, and whether it is a disc.
    @location(3) @interpolate(flat) haze: vec4f,
}

@vertex
fn card_vertex(@builtin(vertex_index) vertex: u32) -> CardPoint {
    let first = read(flats, vertex / 6u, 2u, 0u);
    let second = read(flats, vertex / 6u, 2u, 1u);
    let mode = second.w;
    let shape = bitcast<vec3f>(second.xyz);
    // The bits of two triangles' corners, from the top left.
    let is_far = ((vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u)) & vec2u(1u)) != vec2u();
    let outward = select(vec2f(-1.0, 1.0), vec2f(1.0, -1.0), is_far);
    let turn = vec2f(cos(shape.z), sin(shape.z));
    let across = mat2x2f(turn, vec2f(-turn.y, turn.x)) * (outward * shape.xy / 2.0);
    let is_upright = (mode & IS_UPRIGHT) != 0u;
    let right = select(view.right, view.level_right, is_upright);
    let up = select(view.up, vec3f(0.0, 1.0, 0.0), is_upright);
    let center = bitcast<vec3f>(first.xyz) - view.origin;

    let look = read_look(mode & LOOK_MASK);
    let size = vec2u(ceil(look.numbers.zw));
    let is_disc = (mode & IS_DISC) != 0u;
    let tint = unpack4x8unorm(first.w);
    let fog = fog_at(center);
    let fades = (mode & FADES) != 0u;
    let alpha = select(tint.a * select(1.0, 1.0 - fog, fades), 0.0, (mode & ADDS) != 0u);
    return CardPoint(
        view.to_clip * vec4f(center + right * across.x + up * across.y, 1.0),
        select(select(look.numbers.xy, look.numbers.zw, is_far), outward, is_disc),
        vec4u(look.words.x, size.x | (size.y << 16u), 0xffffffffu, look.mode),
        vec4f(tint.rgb * tint.a * (1.0 - fog), alpha),
        vec4f(to_srgb(view.fog_color.rgb) * select(fog, 0.0, fades), f32(is_disc)),
    );
}

@fragment
fn card_fragment(point: CardPoint) -> @location(0) vec4f {
    let dx = dpdx(point.at);
    let dy = dpdy(point.at);
    var texel = vec4f();
    if point.haze.w > 0.0 {
        texel = vec4f(coverage(point.at, vec2f(1.0), 1.0, dx, dy));
    } else {
        // The atlas has no mipmaps, so a reduced image is averaged over the pixel here.
        let taps = clamp(ceil(vec2f(length(dx), length(dy)) - 0.25), vec2f(1.0), vec2f(4.0));
        for (var y = 0.5; y < taps.y; y += 1.0) {
            for (var x = 0.5; x < taps.x; x += 1.0) {
                texel += image_color(point.at + dx * (x / taps.x - 0.5) + dy * (y / taps.y - 0.5), point.facts);
            }
        }
        texel /= taps.x * taps.y;
    }
    let color = texel * point.color;
    return vec4f(color.rgb + point.haze.rgb * color.a, color.a);
}

struct LinePoint {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
}

@vertex
fn line_vertex(@builtin(vertex_index) vertex: u32) -> LinePoint {
    let end = read(flats, vertex >> 1u, 2u, vertex & 1u);
    let tint = unpack4x8unorm(end.w);
    let place = bitcast<vec3f>(end.xyz) - view.origin;
    return LinePoint(view.to_clip * vec4f(place, 1.0), vec4f(tint.rgb * tint.a, tint.a));
}

@fragment
fn line_fragment(point: LinePoint) -> @location(0) vec4f {
    return point.color;
}
