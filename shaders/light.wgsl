// The light and the air, which every pass shares. The numbers are set by eye.
//
// A surface is its own colour, muted, times `shade + key * sunlit + lamp`, and is then seen through the haze.

const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);
const LAMPLIGHT = vec3f(1.05, 0.86, 0.5);
// Mist thins by e for each so many metres of height.
const MIST_DEPTH = 11.0;
// What a hill's shadow and a cloud's take of the key light. The rest stands for the bright sky round it.
const HILL_SHADOW = 0.88;
const CLOUD_SHADOW = 0.56;
// How much darker things are at the eye than far off.
const FOREGROUND = 0.34;

fn muted(own: vec3f, muting: f32) -> vec3f {
    return mix(own, vec3f(dot(own, LUMINANCE)), muting);
}

// How much a direction of unit length shares in the sun's side of the sky.
fn sunward(direction: vec2f) -> f32 {
    let facing = 0.5 + 0.5 * dot(direction, scene.toward_sun);
    let squared = facing * facing;
    return squared * mix(facing, squared * squared * squared, 0.6);
}

// The clear sky in a direction of unit length, so far above the horizon for each metre of that.
fn sky_srgb(direction: vec2f, rise: f32) -> vec3f {
    let toward = sunward(direction);
    let squared = max(rise, 0.0) * rise;
    let horizon = mix(scene.horizon_srgb, scene.sunward_horizon_srgb, toward);
    let upper = mix(scene.mid_sky_srgb, scene.zenith_srgb, squared / (squared + 0.12 + 0.14 * toward));
    return mix(horizon, upper, squared / (squared + 0.018 + 0.03 * toward));
}

// How much of the sky the mist and the fog hide, so far above the horizon.
fn veil(rise: f32) -> f32 {
    let overhead = scene.mist * MIST_DEPTH * mist_thinning(scene.eye.z) + 45.0 * scene.fog;
    return 1.0 - exp(-overhead / (0.03 + max(rise, 0.0)));
}

fn mist_thinning(height: f32) -> f32 {
    return exp(min((scene.lowland - height) / MIST_DEPTH, 1.0));
}

// The colour of the air in front of a point, and how much of the point it hides.
fn haze(world: vec3f) -> vec4f {
    let offset = world.xy - scene.eye.xy;
    let distance = max(length(offset), 1e-3);
    let toward = sunward(offset / distance);
    let far = distance / (distance + scene.haze_distance);
    let ramp = mix(mix(scene.near_haze, scene.mid_haze, saturate(1.8 * far)), scene.far_haze, smoothstep(0.5, 1.0, far));
    let colour = mix(ramp, scene.sunward_haze, toward * (0.1 + 0.75 * far * far));
    let clear = (1.0 - far) * (0.987 - 0.2 * far);

    // The mist's mean density along the line has a closed form, as it thins exponentially with height.
    let ends = vec2f(mist_thinning(scene.eye.z), mist_thinning(world.z));
    let climb = log(max(ends.x, 1e-9) / max(ends.y, 1e-9));
    let mean = select((ends.x - ends.y) / climb, ends.x, abs(climb) < 0.01);
    // It lies in drifting banks, which average out with distance.
    let patches = textureSampleLevel(noise, repeating, (scene.origin + world.xy) * (3.0 / GROUND_PERIOD) + 3.0 * scene.drift, 0.0).b;
    let banks = mix(0.25 + 2.2 * smoothstep(0.4, 0.7, patches), 1.0, saturate(distance / 700.0));
    // The first few metres are kept clear, so that the foreground stays dark against it.
    let misted = 1.0 - exp(-distance * distance / (distance + 70.0) * (scene.mist * mean * banks + scene.fog));
    let mist = mix(linear_from_srgb(scene.mist_srgb), scene.sunward_haze, 0.45 * toward);

    let hidden = 1.0 - clear * (1.0 - misted);
    // A summit fades into the sky that is behind it, which is darker than the horizon.
    let aloft = saturate((5.0 + 7.0 * scene.rain) * (world.z - scene.eye.z) / distance) * max(far * far, misted * far) * (1.0 - 0.8 * scene.darkness);
    let behind = linear_from_srgb(mix(scene.mid_sky_srgb, scene.cloud_shade_srgb, 0.95 * scene.cloud));
    let added = hidden * mix(mix(colour, mist, misted / hidden), behind, aloft * (1.0 - 0.7 * toward));
    // The foreground is the darkest plane, as in a poster.
    let taken = 1.0 - (1.0 - hidden) * (1.0 - FOREGROUND / (1.0 + distance / 16.0));
    return vec4f(added / taken, taken);
}

// How much of the key light the hills and the clouds let reach a point.
fn open_sky(world: vec3f) -> f32 {
    return open_sky_up(world, 0.0).x;
}

// The same for a point, and for one so far above it.
fn open_sky_up(world: vec3f, rise: f32) -> vec2f {
    let below = textureSampleLevel(hill_shadows, clamped, (world.xy - scene.hills.xy) * scene.hills.z, 0.0).r;
    let softness = 2.5 + 0.008 * distance(world.xy, scene.eye.xy);
    let cloud = textureSampleLevel(noise, repeating, (scene.origin + world.xy) / GROUND_PERIOD + scene.drift, 0.0).b;
    let over_the_hills = 1.0 - HILL_SHADOW * saturate(1.0 - (vec2f(0.0, rise) + world.z - below + 4.0) / softness);
    return min(over_the_hills, vec2f(1.0 - CLOUD_SHADOW * edge(cloud - scene.cloud_shadows, 0.035)));
}

// Metres along the headlamp's beam, and to its right.
fn beam_from_offset(offset: vec2f) -> vec2f {
    return vec2f(dot(offset, scene.lamp_ahead), offset.x * scene.lamp_ahead.y - offset.y * scene.lamp_ahead.x);
}

// How much of the headlamp's light falls at a point of its beam.
fn lamplight(beam: vec2f) -> f32 {
    let along = max(beam.x, 0.0);
    let aside = beam.y / (0.6 + 0.2 * along);
    let rim = aside * aside;
    return saturate(0.22 * along - 0.5) / ((1.0 + rim * rim) * (1.0 + along * along * 0.0014));
}

// From -1 to 1: gusts that run over the land, and a flutter. Both repeat with the ground's pattern.
fn gusts(place: vec2f) -> vec2f {
    let at = (scene.origin + place) / GROUND_PERIOD;
    let waves = vec2f(dot(at, vec2f(41.0, 23.0)), dot(at, vec2f(-410.0, 590.0))) + scene.phase * vec2f(7.0, 23.0);
    let swing = abs(fract(waves) - 0.5) * 2.0;
    return swing * swing * (6.0 - 4.0 * swing) - 1.0;
}

