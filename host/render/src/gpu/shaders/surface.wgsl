// Draws the figures of quads.wgsl through a game's shader.

const IS_POST_EFFECT = false;

struct ShadedPoint {
    @builtin(position) position: vec4f,
    // The uv; of a triangle, as in an AnyPoint.
    @location(0) @interpolate(linear) at: vec2f,
    // In the look's space, and in the world.
    @location(1) @interpolate(linear) places: vec4f,
    // As in an AnyPoint, but the colour is opaque.
    @location(2) @interpolate(flat) facts: vec4u,
    // An image's first and last corner; of a shape, the hole.
    @location(3) @interpolate(flat) numbers: vec4f,
    // The width, the height, the margin and the alpha.
    @location(4) @interpolate(flat) measures: vec4f,
}

// The point that is being drawn, the ways to the next pixels, and the point as the game sees it.
var<private> drawn_point: ShadedPoint;
var<private> drawn_steps: mat2x2f;
var<private> drawn_pixel: Pixel;

fn undo(axes: mat2x2f, moved: vec2f) -> vec2f {
    return mat2x2f(axes[1].y, -axes[0].y, -axes[1].x, axes[0].x) * moved / determinant(axes);
}

fn is_kind(facts: vec4u, kind: u32) -> bool {
    return select(IMAGE, facts.w & KIND_MASK, neap_has_shapes) == kind;
}

@vertex
fn shaded_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> ShadedPoint {
    neap_load_uniforms();
    let corner = find_corner(vertex, instance);
    let look = corner.look;
    let plain = any_point(corner);
    let facts = vec4u(plain.facts.xy, pack4x8unorm(vec4f(corner.tint.rgb, 1.0)), plain.facts.w);
    var point = ShadedPoint(plain.position, plain.at, vec4f(), facts, plain.hole, vec4f(1.0, 1.0, 0.0, corner.tint.a));
    if is_kind(facts, IMAGE) || is_kind(facts, BOX) {
        let size = max(abs(look.corners.zw - look.corners.xy), vec2f(1e-6));
        let reach = max(neap_margin(), 0.0);
        let beyond = (reach + select(vec2f(), pixel_steps(corner.axes) * 0.75, is_kind(facts, BOX))) / size;
        point.at = select(-beyond, 1.0 + beyond, corner.is_far);
        point.position = project(corner, look.corners.xy + (look.corners.zw - look.corners.xy) * point.at);
        point.numbers = look.numbers;
        point.measures = vec4f(size, reach, corner.tint.a);
    }
    let pixel = (point.position.xy - vec2f(-1.0, 1.0)) / lens.pixel_size;
    let from_focus = undo(mat2x2f(lens.axes.xy, lens.axes.zw), pixel - lens.pixel);
    point.places = vec4f(undo(corner.axes, pixel - corner.origin), lens.focus.xy + (lens.focus.zw + from_focus));
    return point;
}

fn lit(color: vec4f) -> vec4f {
    return color;
}

fn source(uv: vec2f) -> vec4f {
    let point = drawn_point;
    let from_middle = (uv - 0.5) * point.measures.xy;
    if is_kind(point.facts, IMAGE) {
        // The slack keeps a pixel whose middle is right on the edge.
        let is_inside = all(abs(from_middle) <= point.measures.xy / 2.0 + 1.0 / 64.0);
        let color = image_color(mix(point.numbers.xy, point.numbers.zw, uv), point.facts);
        return select(vec4f(), straight(color), is_inside);
    }
    let at = select(point.at, from_middle, is_kind(point.facts, BOX));
    let covered = shape_coverage(at, point.facts, point.numbers, drawn_steps[0], drawn_steps[1]);
    return vec4f(unpack4x8unorm(point.facts.z).rgb, covered);
}

// A figure has no picture to keep a pass in, so a pass is worked out wherever it is read.
fn pixel_at(uv: vec2f) -> Pixel {
    var pixel = drawn_pixel;
    pixel.color = source(uv);
    pixel.uv = uv;
    return pixel;
}

@fragment
fn shaded_fragment(point: ShadedPoint) -> @location(0) vec4f {
    neap_load_uniforms();
    let size = point.measures.xy;
    let uv = select(point.places.xy, point.at, is_kind(point.facts, IMAGE) || is_kind(point.facts, BOX));
    let uv_step = sqrt(dpdx(uv) * dpdx(uv) + dpdy(uv) * dpdy(uv));
    drawn_point = point;
    drawn_steps = mat2x2f(dpdx(point.at) * size, dpdy(point.at) * size);
    drawn_pixel = flat_pixel(source(uv), uv, size, uv_step, point.places.xy, point.places.zw);
    let color = saturate(neap_fragment(drawn_pixel));
    // A box's quad is a little larger than the box, for its smooth edge.
    let is_fringe = is_kind(point.facts, BOX) && any(abs(uv - 0.5) - 0.5 - point.measures.z / size > 0.49 * uv_step);
    let alpha = select(color.a * point.measures.w, 0.0, is_fringe);
    return vec4f(color.rgb * alpha, select(alpha, 0.0, (point.facts.w & BLEND_MASK) == ADD));
}
