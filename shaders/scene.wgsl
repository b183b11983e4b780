// What every pass shares: the camera, the light, and the way onto the target.
//
// Spaces: `world` is metres east, north and up from the frame's origin. `level` is pixels right and
// up from the middle of the picture, before the roll. A colour is linear light unless its name ends
// in `srgb`. The sky's gradients were chosen in sRGB, and are mixed in it.
//
// At low quality, a pass that fills much of the picture hands its pixels what they need of `scene` as
// flat varyings. Mesa's software rasteriser reads those far faster than a uniform.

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
    // In pixels from the middle of the horizon.
    sun_in_sky: vec2f,
    // The sun's bearing, as a unit vector.
    toward_sun: vec2f,
    // The same of the key light, which is the sun, its afterglow or the moon.
    toward_light: vec2f,
    lamp_ahead: vec2f,
    // How far the clouds have drifted, in periods of the noise.
    drift: vec2f,
    toward_lightning: vec2f,
    // How the ground falls on the shadow map. `map_from_offset` says what each is.
    shadow_map: vec4f,
    // Where a shadow's tip lies for one height, and the opacities of a shadow and of a crown's disc.
    shadow_cast: vec4f,
    // The map's rows in a metre of depth, times w squared. Then how far it reaches, and the tallest thing with a pool.
    shadow_limits: vec4f,
    // The corner of the hills' shadows, and their uv for each metre.
    hills: vec3f,
    // The line of sight rises by this much for each metre ahead.
    rise: f32,

    zenith_srgb: vec3f,
    darkness: f32,
    mid_sky_srgb: vec3f,
    // How many of the stars show, from 0 to 1.
    starlight: f32,
    // The horizon opposite the sun, and under it.
    horizon_srgb: vec3f,
    // In pixels.
    sun_radius: f32,
    sunward_horizon_srgb: vec3f,
    sun_elevation: f32,
    sun_core_srgb: vec3f,
    // How much of the sun's disc the weather lets through.
    sun_opacity: f32,
    sun_glow_srgb: vec3f,
    // The strength of the sun's shafts.
    shafts: f32,
    cloud_lit_srgb: vec3f,
    // How much of the sky is overcast.
    cloud: f32,
    cloud_shade_srgb: vec3f,
    // The brightness of any lightning.
    flash: f32,
    mist_srgb: vec3f,
    // What mist takes for each metre, at the height of the low ground.
    mist: f32,

    // The sky's light, which is all that there is in a shadow.
    shade: vec3f,
    // How far the art's own colours give way to the light's.
    muting: f32,
    // What the key light adds.
    key: vec3f,
    // How much of that level ground takes.
    level_share: f32,
    // Toward the key light, of unit length.
    to_light: vec3f,
    // Ground is in shade when its normal leans this far from the key light.
    terminator: f32,
    // The ramp of colour with distance. It ends in the horizon's.
    near_haze: vec3f,
    // The distance at which it is half way.
    haze_distance: f32,
    mid_haze: vec3f,
    // What rain or mist takes for each metre, at any height.
    fog: f32,
    far_haze: vec3f,
    lowland: f32,
    sunward_haze: vec3f,
    // The headlamp's strength, from 0 to 1.
    lamp: f32,

    // The ground's colours, from here to `rock`. They are already muted.
    lush: vec3f,
    // How far the wind is through its period, from 0 to 1.
    phase: f32,
    grass: vec3f,
    wind: f32,
    dry: vec3f,
    wetness: f32,
    earth: vec3f,
    // The target's height over 600, the height that sizes in pixels are given for.
    pixel_scale: f32,
    wood: vec3f,
    // How far the terrain reaches, and how far sprites do.
    reach: f32,
    rock: vec3f,
    sight: f32,

    near: f32,
    // The height of the frame's origin, within the ground's period.
    elevation: f32,
    // The height of the water that has a mirror image.
    mirror_level: f32,
    rain: f32,
    rainbow: f32,
    // The motorcycle's, as a share of its top speed.
    pace: f32,
    // From 0 to 1, how low the key light is and so how much it makes silhouettes.
    lowness: f32,
    // A cloud's shadow is where the noise is above this.
    cloud_shadows: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var noise: texture_2d<f32>;
@group(0) @binding(2) var repeating: sampler;
// For each place, the height below which a hill hides the key light.
@group(0) @binding(3) var hill_shadows: texture_2d<f32>;
@group(0) @binding(4) var clamped: sampler;

// Whether the target takes linear light, as an sRGB or a float one does. Any other takes sRGB.
override TAKES_LINEAR: bool;
// Whether it holds more than white, and is tone-mapped afterwards. Its alpha is then 0 in the open sky.
override HAS_HEADROOM: bool;

// The side of the square after which the ground's pattern repeats, in metres.
override GROUND_PERIOD: f32;

const TAU = 6.2831853;
const MAX_PULL = 0.3;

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

// From 0 to 1 as `x` rises through 0, over this width.
fn edge(x: f32, width: f32) -> f32 {
    return saturate(0.5 + x / width);
}

// Three numbers from 0 to 1 that look random.
fn hash(seed: u32) -> vec3f {
    var bits = (seed + vec3u(1u, 7919u, 104729u)) * 0x9E3779B1u;
    bits = (bits ^ (bits >> vec3u(15u))) * 0x85EBCA77u;
    bits = (bits ^ (bits >> vec3u(13u))) * 0xC2B2AE3Du;
    return vec3f(bits >> vec3u(8u)) / 16777216.0;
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
fn linear_from_srgb(c: vec3f) -> vec3f {
    let curve = (((-0.1018065 * c + 0.4995355) * c + 0.5755466) * c + 0.0255365) * c + 0.0011843;
    return select(c * (1.0 / 12.92), curve, c > vec3f(0.04));
}

// This one is within two thirds of a step.
fn srgb_from_linear(c: vec3f) -> vec3f {
    let root = sqrt(c + 0.00168945);
    return (((-0.7410094 * root + 1.8568942) * root - 1.770843) * root + 1.7221235) * root - 0.0702733;
}

// What a pixel writes, for a colour in linear light.
fn premultiplied(linear: vec3f, alpha: f32) -> vec4f {
    if HAS_HEADROOM {
        return vec4f(max(linear, vec3f(0.0)) * alpha, alpha);
    } else if TAKES_LINEAR {
        return vec4f(saturate(linear) * alpha, alpha);
    }
    return vec4f(srgb_from_linear(saturate(linear)) * alpha, alpha);
}



fn premultiplied_from_srgb(srgb: vec3f, alpha: f32) -> vec4f {
    return vec4f(select(saturate(srgb), linear_from_srgb(saturate(srgb)), TAKES_LINEAR) * alpha, alpha);
}

