// What all that is drawn in space knows of its view. space/records.rs declares the same layouts, and says what the
// fields mean. Places are measured from the view's origin, which keeps them precise.

struct Lamp {
    place: vec4f,
    color: vec4f,
    aim: vec4f,
}

struct View {
    to_clip: mat4x4f,
    to_shadows: array<mat4x4f, 3>,
    origin: vec3f,
    is_orthographic: u32,
    right: vec3f,
    lamp_count: u32,
    up: vec3f,
    tone_mapping: u32,
    back: vec3f,
    exposure: f32,
    level_right: vec3f,
    has_sky: u32,
    ambient: vec3f,
    sky_brightness: f32,
    sky_top: vec3f,
    fog_start: f32,
    sky_horizon: vec3f,
    fog_rate: f32,
    sky_ground: vec3f,
    shadow_distance: f32,
    fog_color: vec4f,
    to_ray: vec4f,
    shadow_texels: vec4f,
    lamps: array<Lamp, 64>,
}

@group(0) @binding(0) var<uniform> view: View;

fn to_srgb(color: vec3f) -> vec3f {
    let light = saturate(color);
    let curved = 1.055 * pow(max(light, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, light * 12.92, light < vec3f(0.0031308));
}

fn from_srgb(color: vec3f) -> vec3f {
    return select(pow((saturate(color) + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color < vec3f(0.04045));
}

// The sky's linear colour along a direction of length 1.
fn sky_toward(direction: vec3f) -> vec3f {
    let above = 1.0 - saturate(direction.y);
    // The ground sets in slowly, so that a floor that ends in the fog meets the horizon's colour.
    let below = smoothstep(0.0, 0.3, -direction.y);
    return mix(mix(view.sky_top, view.sky_horizon, above * above * above), view.sky_ground, below);
}

// How much the fog hides at a place.
fn fog_at(place: vec3f) -> f32 {
    let away = select(length(place), -dot(place, view.back), view.is_orthographic != 0u);
    return saturate((away - view.fog_start) * view.fog_rate);
}
