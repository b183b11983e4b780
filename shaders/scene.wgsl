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
    // The ground's colours, from here to `earth`.
    lush: vec3f,
    // How much the headlamp tells, from 0 to 1.
    lamp: f32,
    grass: vec3f,
    // How far the wind is through its period, from 0 to 1.
    wind: f32,
    dry: vec3f,
    pond_sight: f32,
    earth: vec3f,
    // The pixels of the target in one of a picture 600 high.
    resting_pixel: f32,
    lamp_ahead: vec2f,
    spare: vec2f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var noise: texture_2d<f32>;
@group(0) @binding(2) var repeating: sampler;

// An sRGB target takes linear light and encodes it. Any other takes sRGB as it is.
override TARGET_ENCODES: bool = true;

// The side of the square after which the ground's pattern repeats, in metres.
override GROUND_PERIOD: f32;

const TAU = 6.2831853;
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

fn clip_from_level(level: vec2f) -> vec4f {
    return vec4f(ndc_from_level(level), 0.0, 1.0);
}

// There is no depth buffer, so z only clips what is nearer than the near plane.
fn clip_from_world(world: vec3f) -> vec4f {
    let offset = world - scene.eye;
    let sideways = vec2f(dot(offset.xy, scene.right), offset.z) * scene.focal_length;
    return vec4f(ndc_from_level(sideways), scene.near, dot(offset.xy, scene.ahead));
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

// What lights a thing, and what lies between it and the eye.
struct Air {
    // The haze's colour opposite the sun, and the most that it takes.
    haze: vec4f,
    // What the sun's side adds to that colour, and the haze's distance.
    glare: vec4f,
    // The sky's light, and the headlamp's strength.
    light: vec4f,
    // Toward the sun, and along the headlamp's beam.
    ways: vec4f,
}

fn air() -> Air {
    return Air(
        vec4f(mix(scene.horizon, scene.mid_sky, 0.4), scene.most_haze),
        vec4f(0.6 * (scene.sunward_horizon - scene.horizon), scene.haze_distance),
        vec4f(scene.light, scene.lamp),
        vec4f(scene.toward_sun, scene.lamp_ahead),
    );
}

// The colour of the haze in front of a thing at this offset from the eye, and how much it takes.
fn haze_srgb(air: Air, offset: vec2f) -> vec4f {
    let nearness = inverseSqrt(max(dot(offset, offset), 1e-6));
    let colour = air.haze.rgb + air.glare.rgb * sunward(offset * nearness, air.ways.xy);
    return vec4f(colour, air.haze.a / (1.0 + air.glare.a * nearness));
}

// How much of the headlamp's light falls at this offset from the eye.
fn lamplight(air: Air, offset: vec2f) -> f32 {
    let along = max(dot(offset, air.ways.zw), 0.0);
    let aside = (offset.x * air.ways.w - offset.y * air.ways.z) / (0.5 + 0.2 * along);
    let edge = aside * aside;
    return air.light.a * saturate(0.3 * along - 0.6) / ((1.0 + edge * edge) * (1.0 + along * along * 0.00091));
}

// A colour of the afternoon, as it is seen now from this offset.
fn seen_srgb(air: Air, own: vec3f, offset: vec2f) -> vec3f {
    let haze = haze_srgb(air, offset);
    return mix(own * (air.light.rgb + LAMPLIGHT * lamplight(air, offset)), haze.rgb, haze.a);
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

