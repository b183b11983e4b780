// Ponds: an instance is a quad on the ground, in which each pixel finds the shore for itself.

const WATER = vec3f(0.184, 0.494, 0.549);
const SAND = vec3f(0.761, 0.698, 0.502);
const SHORE_WIDTH = 1.0;

struct Oval {
    @location(0) centre: vec2f,
    @location(1) radii: vec2f,
    @location(2) ahead: vec2f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // From the middle, in radii.
    @location(0) within: vec2f,
    @location(1) offset: vec2f,
    @location(2) @interpolate(flat, either) radius: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, pond: Oval) -> Varyings {
    let within = (corner(index) * 2.0 - 1.0) * (1.2 + SHORE_WIDTH / pond.radii);
    let reach = within * pond.radii;
    let place = pond.centre + vec2f(pond.ahead.y, -pond.ahead.x) * reach.x + pond.ahead * reach.y;
    return Varyings(clip_from_world(vec3f(place, 0.0)), within, place - scene.eye.xy, pond.radii.x);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let squared = in.within * in.within;
    let bays = 0.02 * (sin(in.within.x * 7.0 + 1.0) + sin(in.within.y * 9.0));
    let out_in_water = (0.98 + bays - sqrt(length(squared))) * in.radius;

    // Water mirrors more of the sky, and a lower part of it, the flatter it is seen.
    let distance = length(in.offset);
    let flatness = distance / (distance + 12.0 * scene.eye.z);
    let ripple = textureSample(noise, repeating, in.within * 0.6).g - 0.5;
    let horizon = mix(scene.horizon, scene.sunward_horizon, sunward(in.offset / distance, scene.toward_sun));
    let air = air();
    let sky = mix(scene.mid_sky, horizon, flatness * flatness);
    let water = mix(seen_srgb(air, WATER, in.offset), sky, saturate(0.75 * flatness + 0.5 * ripple));
    let colour = mix(seen_srgb(air, mix(SAND, scene.earth, 0.4), in.offset), water, inside(out_in_water));
    let far = saturate(2.0 - 2.0 * distance / scene.pond_sight);
    return premultiplied(colour + dither(in.clip.xy), inside(out_in_water + SHORE_WIDTH) * far);
}
