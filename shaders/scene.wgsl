// What every pass shares: the camera, the light, and the way onto the target.
//
// Spaces: `world` is metres east, north and up from the frame's origin. `level` is pixels right and
// up from the middle of the picture, before the roll. Colours are shaded as sRGB, in which the
// poster's gradients were chosen, and blended as linear light.
//
// A pass that fills much of the picture hands its pixels what they need of `scene` as flat
// varyings. Mesa's software rasteriser reads those far faster than a uniform.

struct Scene {
    eye: vec3f,
    // In pixels of the target.
    focal_length: f32,
    ahead: vec2f,
    right: vec2f,
    // The cosine and sine of the roll.
    roll: vec2f,
    // Half the target's size in pixels, and half that of a level box round it.
    half_size: vec2f,
    half_level: vec2f,
    // The frame's origin, within the square after which the ground's pattern repeats.
    origin: vec2f,
    sun_in_level: vec2f,
    // The sun's bearing, as a unit vector.
    toward_sun: vec2f,
    zenith: vec3f,
    darkness: f32,
    mid_sky: vec3f,
    warmth: f32,
    // The horizon opposite the sun, and under it.
    horizon: vec3f,
    // The distance at which haze has taken half of what it ever takes.
    haze_distance: f32,
    sunward_horizon: vec3f,
    most_haze: f32,
    // Multiplies whatever the sky lights.
    light: vec3f,
    // In pixels.
    sun_radius: f32,
    sun_core: vec3f,
    near: f32,
    sun_glow: vec3f,
    sight: f32,
    // The ground's colours, from here to `rock`.
    lush: vec3f,
    // The headlamp's strength, from 0 to 1.
    lamp: f32,
    grass: vec3f,
    // How far the wind is through its period, from 0 to 1.
    wind: f32,
    dry: vec3f,
    // The line of sight rises by this much for each metre ahead.
    rise: f32,
    earth: vec3f,
    // The target's height over 600, the height that sizes in pixels are given for.
    pixel_scale: f32,
    wood: vec3f,
    // How far the terrain reaches.
    reach: f32,
    rock: vec3f,
    sun_elevation: f32,
    // How the ground falls on the shadow map. `map_from_offset` says what each is.
    shadow_map: vec4f,
    lamp_ahead: vec2f,
    // The height of the frame's origin, within the ground's period.
    elevation: f32,
    spare: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var noise: texture_2d<f32>;
@group(0) @binding(2) var repeating: sampler;

// An sRGB target takes linear light and encodes it. Any other takes sRGB as it is.
override TARGET_ENCODES: bool = true;

// The side of the square after which the ground's pattern repeats, in metres.
override GROUND_PERIOD: f32;

const TAU = 6.2831853;
const MAX_PULL = 0.3;
const LAMPLIGHT = vec3f(1.25, 1.02, 0.56);

// The corners of a four-vertex strip, from (0, 0) to (1, 1).
fn corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

fn ndc_from_level(level: vec2f) -> vec2f {
    let roll = scene.roll;
    let rolled = vec2f(level.x * roll.x - level.y * roll.y, level.x * roll.y + level.y * roll.x);
    return rolled / scene.half_size;
}

// For what is infinitely far. `sky` is as `level`, but from the horizon.
fn clip_from_sky(sky: vec2f) -> vec4f {
    return vec4f(ndc_from_level(sky - vec2f(0.0, scene.rise * scene.focal_length)), 0.0, 1.0);
}

// Metres right of the eye, above its line of sight, and ahead of it.
fn view_from_world(world: vec3f) -> vec3f {
    let offset = world - scene.eye;
    let depth = dot(offset.xy, scene.ahead);
    return vec3f(dot(offset.xy, scene.right), offset.z - scene.rise * depth, depth);
}

// Depth is reversed, and is 0 at infinity. For the depth test, a point counts as nearer by the share
// `pull` of its depth, so that the terrain doesn't cut into what lies or stands on it.
fn clip_from_world(world: vec3f, pull: f32) -> vec4f {
    let view = view_from_world(world);
    let near = scene.near * (1.0 - MAX_PULL) / (1.0 - min(pull, MAX_PULL));
    return vec4f(ndc_from_level(view.xy * scene.focal_length), near, view.z);
}

// A point of the ground, from the eye, on the shadow map: x and y from -w to w, and then w.
// The map is a perspective view from above and behind, so it has most texels near the eye.
fn map_from_offset(offset: vec2f) -> vec3f {
    let w = dot(offset, scene.ahead) + scene.shadow_map.x;
    return vec3f(dot(offset, scene.right) * scene.shadow_map.y, scene.shadow_map.z * w + scene.shadow_map.w, w);
}

// The direction over the ground of a column of the level picture, for one metre of depth.
fn ray_in_world(level_x: f32) -> vec2f {
    return scene.ahead + scene.right * (level_x / scene.focal_length);
}

// How much a direction of unit length shares in the sun's side of the sky.
fn sunward(direction: vec2f, toward_sun: vec2f) -> f32 {
    let facing = 0.5 + 0.5 * dot(direction, toward_sun);
    return facing * facing * facing;
}

// The colour of the haze in front of a thing at this offset from the eye, and how much it takes.
fn haze_srgb(offset: vec2f) -> vec4f {
    let nearness = inverseSqrt(max(dot(offset, offset), 1e-6));
    let glare = 0.6 * (scene.sunward_horizon - scene.horizon) * sunward(offset * nearness, scene.toward_sun);
    // The middle distance is blue, and only the furthest is as pale as the horizon.
    let pale = 1.0 / (1.0 + 2.5 * scene.haze_distance * nearness);
    let colour = mix(mix(scene.mid_sky, scene.zenith, 0.45) * 0.82, mix(scene.horizon, scene.mid_sky, 0.4), pale);
    return vec4f(colour + glare, scene.most_haze / (1.0 + scene.haze_distance * nearness));
}

// Metres along the headlamp's beam, and to its right.
fn beam_from_offset(offset: vec2f) -> vec2f {
    return vec2f(dot(offset, scene.lamp_ahead), offset.x * scene.lamp_ahead.y - offset.y * scene.lamp_ahead.x);
}

// How much of the headlamp's light falls at a point of its beam.
fn lamplight(beam: vec2f) -> f32 {
    let along = max(beam.x, 0.0);
    let aside = beam.y / (0.5 + 0.2 * along);
    let edge = aside * aside;
    return saturate(0.3 * along - 0.6) / ((1.0 + edge * edge) * (1.0 + along * along * 0.00091));
}

// The colour of a surface under this light and the headlamp's, through this haze.
fn seen_srgb(own: vec3f, light: vec3f, lamp: f32, haze: vec4f) -> vec3f {
    return mix(own * (light + LAMPLIGHT * lamp), haze.rgb, haze.a);
}

// Noise of one 8-bit step, which breaks up the bands of a slow gradient.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) * (1.0 / 255.0);
}

// How much of a pixel is inside an edge, from a field that is positive inside.
fn inside(field: f32) -> f32 {
    let slope = vec2f(dpdx(field), dpdy(field));
    return saturate(0.5 + field * inverseSqrt(max(dot(slope, slope), 1e-18)));
}

// The quartic is within a sixth of an 8-bit step of the sRGB curve, and far cheaper in software.
fn target_from_srgb(c: vec3f) -> vec3f {
    if !TARGET_ENCODES {
        return c;
    }
    let curve = (((-0.1018065 * c + 0.4995355) * c + 0.5755466) * c + 0.0255365) * c + 0.0011843;
    return select(c * (1.0 / 12.92), curve, c > vec3f(0.04));
}

fn premultiplied(srgb: vec3f, alpha: f32) -> vec4f {
    return vec4f(target_from_srgb(saturate(srgb)) * alpha, alpha);
}

