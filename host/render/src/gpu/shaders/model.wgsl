// Draws a model's meshes through a game's shader, or through one that changes nothing. It follows view.wgsl and
// lighting.wgsl. space/parts.rs declares the finish and its flags, and gpu/space/meshes.rs the vertex.

const IS_POST_EFFECT = false;

const IS_UNLIT = 1u;
const IS_BLENDED = 2u;
const IS_SKINNED = 4u;
const IS_MORPHED = 8u;
const SHOWS_TARGET = 16u;
const HAS_NORMAL_MAP = 32u;
const HAS_COLOR_MAP = 64u;
// What a game's shader takes for the size of a colour map that is not there.
const BLANK_SIDE = 256.0;

struct Finish {
    color: vec4f,
    emissive: vec3f,
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    flags: u32,
    vertex_count: u32,
    to_maps: array<vec4f, 10>,
}

@group(0) @binding(1) var picks: texture_2d<u32>;
@group(0) @binding(2) var instances: texture_2d<u32>;
@group(0) @binding(4) var bones: texture_2d<u32>;
@group(1) @binding(0) var<uniform> finish: Finish;
@group(1) @binding(1) var morphs: texture_2d<u32>;
@group(1) @binding(2) var color_map: texture_2d<f32>;
@group(1) @binding(3) var color_sampler: sampler;
@group(1) @binding(4) var emissive_map: texture_2d<f32>;
@group(1) @binding(5) var emissive_sampler: sampler;
@group(1) @binding(6) var metal_map: texture_2d<f32>;
@group(1) @binding(7) var metal_sampler: sampler;
@group(1) @binding(8) var normal_map: texture_2d<f32>;
@group(1) @binding(9) var normal_sampler: sampler;
@group(1) @binding(10) var occlusion_map: texture_2d<f32>;
@group(1) @binding(11) var occlusion_sampler: sampler;

struct Vertex {
    @location(0) place: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) tangent: vec4f,
    @location(4) color: vec4f,
    @location(5) joints: vec4u,
    @location(6) weights: vec4f,
}

struct ModelPoint {
    @builtin(position) position: vec4f,
    // With the node's alpha.
    @location(0) place: vec4f,
    // Zero if the mesh has none, like the tangent.
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) tangent: vec4f,
    // Of the vertex and the finish, and the tint without its alpha.
    @location(4) color: vec4f,
}

// The point that is being drawn, the ways to the next pixels on its colour map, its light, and how the game sees it.
var<private> drawn_color: vec4f;
var<private> drawn_steps: mat2x2f;
var<private> drawn_light: Response;
var<private> drawn_pixel: Pixel;

fn has(flag: u32) -> bool {
    return (finish.flags & flag) != 0u;
}

// As `read` in quads.wgsl.
fn words_of(table: texture_2d<u32>, row: u32, texels: u32, texel: u32) -> vec4u {
    return textureLoad(table, vec2(row % 1024u * texels + texel, row / 1024u), 0);
}

fn floats_of(table: texture_2d<u32>, row: u32, texels: u32, texel: u32) -> vec4f {
    return bitcast<vec4f>(words_of(table, row, texels, texel));
}

fn bone_at(row: u32) -> mat3x4f {
    return mat3x4f(floats_of(bones, row, 3u, 0u), floats_of(bones, row, 3u, 1u), floats_of(bones, row, 3u, 2u));
}

// The linear part of a transform that is given as its rows.
fn axes_of(transform: mat3x4f) -> mat3x3f {
    return transpose(mat3x3f(transform[0].xyz, transform[1].xyz, transform[2].xyz));
}

@vertex
fn shaded_vertex(
    vertex: Vertex,
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) instance: u32,
) -> ModelPoint {
    let pick = words_of(picks, instance, 1u, 0u);
    var place = vertex.place;
    var normal = vertex.normal;
    var bone = bone_at(pick.y);
    if neap_is_deformed && has(IS_MORPHED) {
        for (var row = pick.y; row > 0u; row--) {
            let weight = floats_of(bones, row - 1u, 3u, 0u);
            if weight.x == 0.0 {
                break;
            }
            let shift = u32(weight.y) * finish.vertex_count + index;
            place += weight.x * floats_of(morphs, shift, 2u, 0u).xyz;
            normal += weight.x * floats_of(morphs, shift, 2u, 1u).xyz;
        }
    }
    if neap_is_deformed && has(IS_SKINNED) {
        let joints = vertex.joints + pick.y;
        let weights = vertex.weights / max(dot(vertex.weights, vec4f(1.0)), 1e-6);
        bone = bone_at(joints.x) * weights.x + bone_at(joints.y) * weights.y + bone_at(joints.z) * weights.z
            + bone_at(joints.w) * weights.w;
    }
    let node = mat3x4f(
        floats_of(instances, pick.x, 4u, 0u),
        floats_of(instances, pick.x, 4u, 1u),
        floats_of(instances, pick.x, 4u, 2u),
    );
    let tint = floats_of(instances, pick.x, 4u, 3u);
    place = axes_of(node) * (vec4f(place, 1.0) * bone) + (vec3f(node[0].w, node[1].w, node[2].w) - view.origin);
    let axes = axes_of(node) * axes_of(bone);
    // The cofactors keep a normal at right angles to its surface under any scale.
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let hand = select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0.0);
    return ModelPoint(
        view.to_clip * vec4f(place, 1.0),
        vec4f(place, tint.a),
        unit(cofactors * normal) * hand,
        vertex.uvs,
        select(vec4f(), vec4f(unit(axes * vertex.tangent.xyz), vertex.tangent.w * hand), neap_has_other_maps),
        vertex.color * finish.color * vec4f(tint.rgb, 1.0),
    );
}

fn uv_of(map: u32, uvs: vec4f) -> vec2f {
    let uv = vec3f(select(uvs.xy, uvs.zw, finish.to_maps[2u * map].w > 0.5), 1.0);
    return vec2f(dot(finish.to_maps[2u * map].xyz, uv), dot(finish.to_maps[2u * map + 1u].xyz, uv));
}

// The linear colour of the surface where its colour map has `texel`, with the alpha that its finish makes of it.
fn base_of(texel: vec4f) -> vec4f {
    var color = select(vec4f(1.0), texel, neap_has_color_map);
    if neap_has_color_map && has(SHOWS_TARGET) {
        color = vec4f(from_srgb(straight(texel).rgb), texel.a);
    }
    color *= drawn_color;
    return vec4f(color.rgb, select(f32(max(color.a, 0.0) >= finish.cutoff), color.a, has(IS_BLENDED)));
}

fn shown(base: vec4f) -> vec4f {
    let light = tone_mapped(base.rgb * drawn_light.scattered + drawn_light.added);
    return vec4f(to_srgb(select(light, base.rgb, has(IS_UNLIT))), base.a);
}

fn lit(color: vec4f) -> vec4f {
    return shown(vec4f(from_srgb(color.rgb), color.a));
}

fn source(uv: vec2f) -> vec4f {
    return shown(base_of(textureSampleGrad(color_map, color_sampler, uv, drawn_steps[0], drawn_steps[1])));
}

// As in surface.wgsl.
fn pixel_at(uv: vec2f) -> Pixel {
    var pixel = drawn_pixel;
    pixel.color = source(uv);
    pixel.uv = uv;
    return pixel;
}

// Turns `normal` as the normal map says. Without tangents, the map's right is where its u grows.
fn bent(normal: vec3f, point: ModelPoint, dx: vec3f, dy: vec3f) -> vec3f {
    let uv = uv_of(3u, point.uvs);
    let uv_x = dpdx(uv);
    let uv_y = dpdy(uv);
    let lean = (textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0) * vec3f(vec2f(finish.normal_scale), 1.0);
    let winding = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    let has_tangent = abs(point.tangent.w) > 0.5;
    let along = select((dx * uv_y.y - dy * uv_x.y) * winding, point.tangent.xyz, has_tangent);
    let right = unit(along - normal * dot(along, normal));
    let up = cross(normal, right);
    let hand = select(dot(up, dx * uv_y.x - dy * uv_x.x) * winding, point.tangent.w, has_tangent);
    return select(normal, unit(mat3x3f(right, up * sign(hand), normal) * lean), has(HAS_NORMAL_MAP));
}

// What the game's shader makes of a point, with straight alpha.
fn shade(point: ModelPoint, is_front: bool) -> vec4f {
    neap_load_uniforms();
    let place = point.place.xyz;
    let uv = uv_of(0u, point.uvs);
    drawn_color = point.color;
    drawn_steps = mat2x2f(dpdx(uv), dpdy(uv));
    var texel = vec4f(1.0);
    if neap_has_color_map {
        texel = textureSample(color_map, color_sampler, uv);
    }

    let dx = dpdx(place);
    let dy = dpdy(place);
    let side = select(-1.0, 1.0, is_front);
    let outward = unit(select(cross(dy, dx) * side, point.normal, dot(point.normal, point.normal) > 1e-6));
    let to_eye = select(unit(-place), view.back, view.is_orthographic != 0u);
    var spot = Spot(place, outward * side, outward * side, to_eye, finish.metallic, finish.roughness, 1.0);
    var glow = finish.emissive;
    if neap_has_other_maps {
        let metal = textureSample(metal_map, metal_sampler, uv_of(2u, point.uvs));
        let open = textureSample(occlusion_map, occlusion_sampler, uv_of(4u, point.uvs)).r;
        glow *= textureSample(emissive_map, emissive_sampler, uv_of(1u, point.uvs)).rgb;
        spot.normal = bent(outward, point, dx, dy) * side;
        spot.metallic *= metal.b;
        spot.roughness *= metal.g;
        spot.openness = mix(1.0, open, finish.occlusion_strength);
    }
    drawn_light = Response(vec3f(1.0), vec3f());
    if !neap_is_shadow && !has(IS_UNLIT) {
        drawn_light = respond(spot);
        drawn_light.added += glow;
    }

    let size = select(vec2f(BLANK_SIDE), vec2f(textureDimensions(color_map)), has(HAS_COLOR_MAP));
    let uv_step = sqrt(drawn_steps[0] * drawn_steps[0] + drawn_steps[1] * drawn_steps[1]);
    let world = place + view.origin;
    let color = shown(base_of(texel));
    drawn_pixel = Pixel(color, uv, size, uv_step, uv * size, world.xz, values.seconds, world, spot.normal, to_eye);
    return saturate(neap_fragment(drawn_pixel));
}

@fragment
fn shaded_fragment(point: ModelPoint, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let color = shade(point, is_front);
    if neap_has_holes && color.a < 1.0 / 512.0 {
        discard;
    }
    let fogged = mix(color.rgb, to_srgb(view.fog_color.rgb), fog_at(point.place.xyz));
    return premultiplied(vec4f(fogged, select(color.a * saturate(point.place.w), 1.0, neap_is_opaque)));
}

@fragment
fn shadow_fragment(point: ModelPoint, @builtin(front_facing) is_front: bool) {
    if shade(point, is_front).a < 0.5 {
        discard;
    }
}
