// What the shaders of the terrain's mesh share.

const SAND = vec3f(0.57, 0.49, 0.27);
const SNOW = vec3f(0.8, 0.85, 0.93);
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



// A vertex's place, in periods of the ground's pattern.
fn pattern_place(ground: GroundVertex) -> vec2f {
    return (scene.origin + ground.place.xy) / GROUND_PERIOD;
}

// The broad noise at a vertex, from -0.5 to 0.5.
fn broad_noise(ground: GroundVertex) -> f32 {
    return textureSampleLevel(noise, repeating, pattern_place(ground) * BROAD, 0.0).r - 0.5;
}

fn sand() -> vec3f {
    return mix(scene.earth, muted(SAND, scene.muting), 0.55);
}

// How far the ground is turned toward the key light. It is 0 where it is level.
fn toward_the_light(ground: GroundVertex) -> f32 {
    // The light counts as a little to one side, so that hills have form when it is behind the rider.
    let toward = scene.toward_light + 0.35 * vec2f(scene.toward_light.y, -scene.toward_light.x);
    let up = sqrt(saturate(1.0 - dot(ground.normal, ground.normal)));
    return dot(ground.normal, toward) + 0.6 * (up - 1.0);
}

// How much of the key light falls on ground that is turned so far toward it, with edges of this width.
fn sunlit(turned: f32, width: f32) -> f32 {
    let away = turned / scene.terminator;
    let level = 0.45 * edge(away + 1.0, width / scene.terminator) + 0.25 * edge(away + 0.45, width / scene.terminator) + 0.3 * saturate(1.0 + away);
    let toward = 0.5 * edge(turned - 0.2, width) + 0.5 * saturate(3.0 * turned);
    return scene.level_share * level + (1.2 - scene.level_share) * toward;
}

