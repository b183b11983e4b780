// What the shaders of the terrain's mesh share.

const SAND = vec3f(0.78, 0.73, 0.56);
const SNOW = vec3f(0.9, 0.93, 0.97);
// What a slope that is turned from the sun leaves of the light, and what one turned toward it adds.
const COOL = vec3f(0.6, 0.7, 0.9);
const WARM = vec3f(0.17, 0.11, -0.03);
// How many times the noise repeats in the ground's period, for broad patches and for fine grain.
const BROAD = 2.0;
const FINE = 64.0;

struct GroundVertex {
    // With the water's depth last.
    @location(0) place: vec4f,
    @location(1) normal: vec2f,
    // Dryness, wood, rock and snow.
    @location(2) cover: vec4f,
}

// From 0 to 1 as `x` rises through 0, over this width.
fn edge(x: f32, width: f32) -> f32 {
    return saturate(0.5 + x / width);
}

// A vertex's place, in periods of the ground's pattern.
fn pattern_place(ground: GroundVertex) -> vec2f {
    return (scene.origin + ground.place.xy) / GROUND_PERIOD;
}

// The broad noise at a vertex, from -0.5 to 0.5.
fn broad_noise(ground: GroundVertex) -> f32 {
    return textureSampleLevel(noise, repeating, pattern_place(ground) * BROAD, 0.0).r - 0.5;
}

// How far the ground is turned toward the sun. It is 0 where it is level.
fn toward_the_sun(ground: GroundVertex) -> f32 {
    // The sun counts as a little to one side, so that hills have form when it is behind the rider.
    let toward_sun = scene.toward_sun + 0.6 * vec2f(scene.toward_sun.y, -scene.toward_sun.x);
    let up = sqrt(saturate(1.0 - dot(ground.normal, ground.normal)));
    let strength = mix(0.5, 1.0, saturate(1.0 + 9.0 * scene.sun_elevation));
    return strength * (dot(ground.normal, toward_sun) + 0.6 * (up - 1.0));
}

// What multiplies the light on ground that is turned so far toward the sun, with edges of this width.
fn slope_light(turned: f32, width: f32) -> vec3f {
    let shade = 0.4 * edge(-0.16 - turned, width) + 0.4 * edge(-0.5 - turned, width) + 0.2 * saturate(-5.0 * turned);
    let sun = 0.7 * edge(turned - 0.24, width) + 0.3 * saturate(3.0 * turned);
    return mix(vec3f(1.0), COOL, shade) + WARM * sun;
}
