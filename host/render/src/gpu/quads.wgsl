// Draws every 2D figure. There are no vertex buffers: a vertex's index names a quad and one of its
// corners. frame/records.rs and gpu/canvas.rs declare the same layouts and constants. shaders/surface.wgsl
// builds on it.

struct Lens {
    focus: vec4f,
    axes: vec4f,
    pixel: vec2f,
    pixel_size: vec2f,
}

struct Look {
    corners: vec4f,
    numbers: vec4f,
    words: vec2u,
    color: u32,
    mode: u32,
}

const RUN = 8192u;
const LINE_ROWS = 1024u;
const IMAGE = 0u;
const BOX = 1u;
const KIND_MASK = 3u;
const NEAREST = 4u;
const SNAPPED = 8u;
const BLEND_MASK = 48u;
const ADD = 16u;
const SIDES_SHIFT = 6u;
const PAGE_SHIFT = 16u;
const LONGEST_OUTWARD = 127.0 / 32.0;

@group(0) @binding(0) var<uniform> lens: Lens;
@group(0) @binding(1) var quads: texture_2d<u32>;
@group(0) @binding(2) var stances: texture_2d<u32>;
@group(0) @binding(3) var looks: texture_2d<u32>;
@group(1) @binding(0) var pages: texture_2d_array<f32>;
@group(1) @binding(1) var page_sampler: sampler;

// One corner of one quad.
struct Corner {
    look: Look,
    // From 0 to 3.
    index: u32,
    // Whether it is at the far end of each axis.
    is_far: vec2<bool>,
    // From the look's space to pixels.
    axes: mat2x2f,
    origin: vec2f,
    // Premultiplied and packed.
    color: u32,
    // The same with straight alpha, for materials.
    tint: vec4f,
}

// One of the texels that make up a row of a table.
fn read(table: texture_2d<u32>, row: u32, texels: u32, texel: u32) -> vec4u {
    return textureLoad(table, vec2(row % LINE_ROWS * texels + texel, row / LINE_ROWS), 0);
}

fn read_look(row: u32) -> Look {
    let rest = read(looks, row, 3u, 2u);
    let corners = bitcast<vec4f>(read(looks, row, 3u, 0u));
    return Look(corners, bitcast<vec4f>(read(looks, row, 3u, 1u)), rest.xy, rest.z, rest.w);
}

fn find_corner(vertex: u32, instance: u32) -> Corner {
    let quad = read(quads, instance * RUN + (vertex >> 2u), 1u, 0u);
    let look = read_look(quad.y);
    let stance = read(stances, quad.x, 2u, 0u);
    let stance_axes = bitcast<vec4f>(read(stances, quad.x, 2u, 1u));
    let to_pixels = mat2x2f(lens.axes.xy, lens.axes.zw);
    let from_focus = bitcast<vec4f>(vec4(stance.xyz, stance.w & ~0xffu)) - lens.focus;
    let origin = to_pixels * (from_focus.xy + from_focus.zw) + lens.pixel;
    let axes = to_pixels * mat2x2f(stance_axes.xy, stance_axes.zw);
    let is_upright = abs(axes[0].y) + abs(axes[1].x) < 1e-4 * abs(axes[0].x);
    let snaps = (look.mode & SNAPPED) != 0u && is_upright;

    let tint = unpack4x8unorm(look.color);
    let alpha = tint.a * unpack4x8unorm(stance.w).x;
    // Light that covers nothing is added to what lies under it.
    let color = pack4x8unorm(vec4f(tint.rgb * alpha, select(alpha, 0.0, (look.mode & BLEND_MASK) == ADD)));
    let is_far = vec2((vertex & 1u) != 0u, (vertex & 2u) != 0u);
    let snapped = select(origin, floor(origin + 0.501), snaps);
    return Corner(look, vertex & 3u, is_far, axes, snapped, color, vec4f(tint.rgb, alpha));
}

fn project(corner: Corner, point: vec2f) -> vec4f {
    let clip = (corner.axes * point + corner.origin) * lens.pixel_size + vec2f(-1.0, 1.0);
    // A quad that cannot be seen has no area.
    return vec4f(select(clip, vec2f(), corner.color == 0u), 0.0, 1.0);
}

// Each value that passes to the fragments slows a software rasteriser, so they are packed.
struct ImagePoint {
    @builtin(position) position: vec4f,
    // In the image's pixels, from the first one that may be sampled.
    @location(0) @interpolate(linear) at: vec2f,
    // That first pixel, how many there are, the colour and the mode.
    @location(1) @interpolate(flat) facts: vec4u,
}

fn image_point(corner: Corner) -> ImagePoint {
    let look = corner.look;
    let size = vec2u(ceil(look.numbers.zw));
    return ImagePoint(
        project(corner, select(look.corners.xy, look.corners.zw, corner.is_far)),
        select(look.numbers.xy, look.numbers.zw, corner.is_far),
        vec4u(look.words.x, size.x | (size.y << 16u), corner.color, look.mode),
    );
}

fn halves(word: u32) -> vec2f {
    return vec2f(vec2i(vec2u(word & 0xffffu, word >> 16u)));
}

fn image_color(at: vec2f, facts: vec4u) -> vec4f {
    // The nudge settles a sample that falls right between two pixels the same way all over a sprite.
    let wanted = select(at, floor(at + 1.0 / 512.0) + 0.5, (facts.w & NEAREST) != 0u);
    let pixel = halves(facts.x) + clamp(wanted, vec2f(0.5), halves(facts.y) - 0.5);
    let uv = pixel / vec2f(textureDimensions(pages));
    let texel = textureSampleLevel(pages, page_sampler, uv, facts.w >> PAGE_SHIFT, 0.0);
    return texel * unpack4x8unorm(facts.z);
}

@vertex
fn image_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> ImagePoint {
    return image_point(find_corner(vertex, instance));
}

@fragment
fn image_fragment(point: ImagePoint) -> @location(0) vec4f {
    return image_color(point.at, point.facts);
}

// For an image, as an ImagePoint. A shape is drawn as a box with a hole.
struct AnyPoint {
    @builtin(position) position: vec4f,
    // From the middle of the box.
    @location(0) @interpolate(linear) at: vec2f,
    // Half of the box's size, the colour and the mode.
    @location(1) @interpolate(flat) facts: vec4u,
    // Half of the hole's size, its corners' radius, and the box's corners' radius.
    @location(2) @interpolate(flat) hole: vec4f,
}

// How far along each axis of the look's space it is to the next pixel.
fn pixel_steps(axes: mat2x2f) -> vec2f {
    return vec2f(length(axes[1]), length(axes[0])) / max(abs(determinant(axes)), 1e-30);
}

fn box_point(corner: Corner) -> AnyPoint {
    let look = corner.look;
    let half = (look.corners.zw - look.corners.xy) / 2.0;
    let outward = select(vec2f(-1.0), vec2f(1.0), corner.is_far);
    let fringe = outward * pixel_steps(corner.axes) * 0.75;
    let position = project(corner, select(look.corners.xy, look.corners.zw, corner.is_far) + fringe);
    return AnyPoint(position, outward * half + fringe, vec4u(bitcast<vec2u>(half), corner.color, look.mode), look.numbers);
}

// A stroke is a box without ends, and a fill is a box without any edge.
fn triangle_point(corner: Corner) -> AnyPoint {
    let look = corner.look;
    // The fourth corner repeats the third, which leaves the quad's second triangle without area.
    let index = min(corner.index, 2u);
    let point = select(select(look.corners.xy, look.corners.zw, index == 1u), look.numbers.xy, index == 2u);
    let packed = select(look.words.x >> (16u * (index & 1u)), look.words.y, index == 2u);
    let outward = unpack4x8snorm(packed).xy * LONGEST_OUTWARD;
    let steps = pixel_steps(corner.axes);
    let fringe = 0.75 * max(steps.x, steps.y);
    let side = select(-1.0, 1.0, ((look.mode >> (SIDES_SHIFT + index)) & 1u) != 0u);
    let is_stroke = look.numbers.z > 0.0;
    let at = vec2f(select(0.0, side * (look.numbers.z + fringe), is_stroke), 0.0);
    let half = vec2f(select(1.0, look.numbers.z, is_stroke), 1.0);
    let facts = vec4u(bitcast<vec2u>(half), corner.color, look.mode);
    return AnyPoint(project(corner, point + outward * fringe), at, facts, vec4f());
}

// How much of the pixel at `at` is inside a rounded box. `dx` and `dy` lead to the next pixels.
fn coverage(at: vec2f, half: vec2f, radius: f32, dx: vec2f, dy: vec2f) -> f32 {
    let pixel = max(sqrt(dx * dx + dy * dy), vec2f(1e-18));
    let inside = saturate((half - abs(at)) / pixel + 0.5) - saturate((-half - abs(at)) / pixel + 0.5);
    let from_center = abs(at) - half + radius;
    let distance = max(length(from_center), 1e-18);
    let normal = sign(at) * from_center / distance;
    let across = max(length(vec2f(dot(normal, dx), dot(normal, dy))), 1e-18);
    let in_corner = radius > 0.0 && all(from_center > vec2f());
    return min(inside.x * inside.y, select(1.0, saturate((radius - distance) / across + 0.5), in_corner));
}

fn shape_coverage(at: vec2f, facts: vec4u, hole: vec4f, dx: vec2f, dy: vec2f) -> f32 {
    return max(coverage(at, bitcast<vec2f>(facts.xy), hole.w, dx, dy) - coverage(at, hole.xy, hole.z, dx, dy), 0.0);
}

fn any_point(corner: Corner) -> AnyPoint {
    let kind = corner.look.mode & KIND_MASK;
    if kind == IMAGE {
        let point = image_point(corner);
        return AnyPoint(point.position, point.at, point.facts, vec4f());
    } else if kind == BOX {
        return box_point(corner);
    }
    return triangle_point(corner);
}

@vertex
fn any_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> AnyPoint {
    return any_point(find_corner(vertex, instance));
}

@fragment
fn any_fragment(point: AnyPoint) -> @location(0) vec4f {
    let dx = dpdx(point.at);
    let dy = dpdy(point.at);
    if (point.facts.w & KIND_MASK) == IMAGE {
        return image_color(point.at, point.facts);
    }
    return unpack4x8unorm(point.facts.z) * shape_coverage(point.at, point.facts, point.hole, dx, dy);
}
