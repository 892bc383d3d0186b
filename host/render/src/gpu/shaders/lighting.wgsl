// How light leaves a surface: glTF's metallic-roughness model, in units in which a matt white surface that faces a
// directional light of 1 gives 1. It follows view.wgsl.

// How much a surface that is no metal reflects, seen head on.
const GLOSS = 0.04;
// The neutral tone mapping leaves what is dimmer than this alone.
const KNEE = 0.8;

@group(0) @binding(6) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(7) var shadow_sampler: sampler_comparison;

struct Spot {
    place: vec3f,
    // Before and after the normal map.
    outward: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    metallic: f32,
    roughness: f32,
    // How much of the ambient light reaches it.
    openness: f32,
}

// The light that leaves is the surface's colour times `scattered`, plus `added`. So a game's shader can ask for any
// colour, and the lights are gone through once.
struct Response {
    scattered: vec3f,
    added: vec3f,
}

// Of length 1, unless it is zero.
fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

// How much of the first lamp's light gets to a spot, which faces it by `cosine`.
fn sunlight(spot: Spot, cosine: f32) -> f32 {
    let fade = saturate((-dot(spot.place, view.back) / view.shadow_distance - 0.9) * 10.0);
    for (var cascade = 0u; cascade < 3u && fade < 1.0; cascade++) {
        // The spot is lifted past the texels that the filter reads, or the surface would shade itself.
        let lift = spot.outward * 2.2 * sqrt(saturate(1.0 - cosine * cosine)) - view.lamps[0].aim.xyz * 0.7;
        let at = (view.to_shadows[cascade] * vec4f(spot.place + lift * view.shadow_texels[cascade], 1.0)).xyz;
        let nudge = 0.5 / f32(textureDimensions(shadow_maps).x);
        if all(abs(at.xy - 0.5) < vec2f(0.5 - 4.0 * nudge)) && at.z > 0.0 {
            let open = textureSampleCompareLevel(shadow_maps, shadow_sampler, at.xy - nudge, cascade, at.z)
                + textureSampleCompareLevel(shadow_maps, shadow_sampler, at.xy + nudge, cascade, at.z)
                + textureSampleCompareLevel(shadow_maps, shadow_sampler, at.xy + vec2f(nudge, -nudge), cascade, at.z)
                + textureSampleCompareLevel(shadow_maps, shadow_sampler, at.xy + vec2f(-nudge, nudge), cascade, at.z);
            return mix(open / 4.0, 1.0, fade);
        }
    }
    return 1.0;
}

// The ambient light on a matt surface. The sky gives it a hue and a direction, and leaves its strength.
fn ambient_on(normal: vec3f) -> vec3f {
    let sky = (view.sky_horizon + 2.0 * mix(view.sky_ground, view.sky_top, normal.y * 0.5 + 0.5)) / 3.0;
    return view.ambient * select(vec3f(1.0), mix(vec3f(1.0), sky / view.sky_brightness, 0.6), view.has_sky != 0u);
}

// Schlick's approximation: how much of what is not reflected head on is reflected at this angle.
fn grazing(cosine: f32) -> f32 {
    let rest = 1.0 - saturate(cosine);
    return rest * rest * rest * rest * rest;
}

// For the light that a wholly matt surface would scatter, and that a whole mirror would reflect.
fn respond_to(spot: Spot, matt: vec3f, mirrored: vec3f, edge: f32) -> Response {
    let reflected = mix(GLOSS, 1.0, edge);
    return Response(
        mix(matt * (1.0 - reflected), mirrored * (1.0 - edge), spot.metallic),
        mirrored * mix(reflected, edge, spot.metallic),
    );
}

fn respond(spot: Spot) -> Response {
    let roughness = clamp(spot.roughness, 0.05, 1.0);
    // The square of the GGX distribution's width.
    let spread = roughness * roughness * roughness * roughness;
    let facing = max(dot(spot.normal, spot.to_eye), 1e-3);

    let mirror = 2.0 * facing * spot.normal - spot.to_eye;
    let sharp = select(view.ambient, sky_toward(mirror), view.has_sky != 0u);
    let around = mix(ambient_on(mirror), sharp, (1.0 - roughness) * (1.0 - roughness));
    let rim = grazing(facing) * (1.0 - roughness);
    var total = respond_to(spot, ambient_on(spot.normal) * spot.openness, around * spot.openness, rim);

    for (var index = 0u; index < view.lamp_count; index++) {
        let lamp = view.lamps[index];
        var to_lamp = -lamp.aim.xyz;
        var strength = 1.0;
        if lamp.place.w >= 0.0 {
            let way = lamp.place.xyz - spot.place;
            let square = dot(way, way);
            let within = saturate(1.0 - square * lamp.place.w * square * lamp.place.w);
            to_lamp = unit(way);
            let cone = saturate(lamp.aim.w - dot(to_lamp, lamp.aim.xyz) * lamp.color.w);
            strength = within * within * cone * cone / max(square, 0.01);
        }
        let cosine = dot(spot.normal, to_lamp);
        if cosine <= 0.0 || strength <= 0.0 {
            continue;
        }
        if index == 0u && view.shadow_distance > 0.0 {
            strength = sunlight(spot, dot(spot.outward, to_lamp));
        }
        let halfway = unit(to_lamp + spot.to_eye);
        let aligned = saturate(dot(spot.normal, halfway));
        let peak = 1.0 - aligned * aligned + aligned * aligned * spread;
        // Smith's height-correlated masking.
        let masking =
            cosine * sqrt(mix(facing * facing, 1.0, spread)) + facing * sqrt(mix(cosine * cosine, 1.0, spread));
        let light = lamp.color.rgb * strength * cosine;
        let mirrored = light * spread / (2.0 * masking * peak * peak);
        let own = respond_to(spot, light, mirrored, grazing(dot(halfway, to_lamp)));
        total = Response(total.scattered + own.scattered, total.added + own.added);
    }
    return total;
}

fn tone_mapped(light: vec3f) -> vec3f {
    let color = clamp(light * view.exposure, vec3f(), vec3f(1e4));
    if view.tone_mapping == 1u {
        // The brightest channel bends smoothly toward 1, and what it loses turns the colour toward white.
        let peak = max(max(color.r, color.g), max(color.b, KNEE));
        let kept = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
        return mix(vec3f(kept), color * (kept / peak), 1.0 / (1.0 + 0.15 * (peak - kept)));
    } else if view.tone_mapping == 2u {
        // An S-curve that leaves a middle grey of 0.18 where it is.
        let raised = color * sqrt(color);
        return raised / (raised + 0.348);
    }
    return color;
}
