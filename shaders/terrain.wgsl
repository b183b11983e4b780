// The terrain. Its vertices say how dry, wooded and rocky the ground is, and each pixel turns that
// into flat shapes with ragged edges. So it does with the light: a hillside has a warm side and a cool one.

// How many times the noise repeats in a period, and how far its fine pattern shows on a picture 600 high.
const BROAD = 2.0;
const FINE = 64.0;
const FINE_WITHIN = 60.0;
const SNOW = vec3f(0.9, 0.93, 0.97);
// What a slope that is turned from the sun leaves of the light, and what one turned toward it adds.
const COOL = vec3f(0.6, 0.7, 0.9);
const WARM = vec3f(0.17, 0.11, -0.03);

struct GroundVertex {
    // With the water's depth last.
    @location(0) place: vec4f,
    @location(1) normal: vec2f,
    // Dryness, wood, rock and snow.
    @location(2) cover: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // The place in periods of the pattern, and in the headlamp's beam.
    @location(0) places: vec4f,
    @location(1) shadow: vec3f,
    @location(2) cover: vec4f,
    // How far the ground is turned toward the sun, the water's depth, the broad noise, and the detail.
    @location(3) surface: vec4f,
    @location(4) haze: vec4f,
    // With the headlamp's strength last.
    @location(5) @interpolate(flat, either) lush: vec4f,
    @location(6) @interpolate(flat, either) grass: vec3f,
    @location(7) @interpolate(flat, either) dry: vec3f,
    @location(8) @interpolate(flat, either) wood: vec3f,
    @location(9) @interpolate(flat, either) rock: vec3f,
    @location(10) @interpolate(flat, either) earth: vec3f,
    // Untextured, it has the slope's light and the headlamp's in it already.
    @location(11) light: vec3f,
}

// From 0 to 1 as `x` rises through 0, over this width.
fn edge(x: f32, width: f32) -> f32 {
    return saturate(0.5 + x / width);
}

// What multiplies the light on ground that is turned so far toward the sun, with edges of this width.
fn slope_light(sunward: f32, width: f32) -> vec3f {
    let shade = 0.6 * edge(-0.2 - sunward, width) + 0.4 * saturate(-3.0 * sunward);
    let sun = 0.5 * edge(sunward - 0.22, width) + 0.5 * saturate(3.0 * sunward);
    return mix(vec3f(1.0), COOL, shade) + WARM * sun;
}

@vertex
fn vertex(ground: GroundVertex) -> Varyings {
    let offset = ground.place.xy - scene.eye.xy;
    let normal = vec3f(ground.normal, sqrt(saturate(1.0 - dot(ground.normal, ground.normal))));
    // The sun counts as a little to one side, so that hills have form when it is behind the rider.
    let toward_sun = scene.toward_sun + 0.6 * vec2f(scene.toward_sun.y, -scene.toward_sun.x);
    let strength = mix(0.5, 1.0, saturate(1.0 + 9.0 * scene.sun_elevation));
    let sunward = strength * (dot(normal.xy, toward_sun) + 0.6 * (normal.z - 1.0));
    let place = (scene.origin + ground.place.xy) / GROUND_PERIOD;
    let broad = textureSampleLevel(noise, repeating, place * BROAD, 0.0).r - 0.5;
    let detail = log2(max(length(offset), 1.0) / (FINE_WITHIN * sqrt(scene.pixel_scale)));
    let lamp = scene.lamp * lamplight(beam_from_offset(offset));
    return Varyings(
        clip_from_world(ground.place.xyz, 0.0),
        vec4f(place, beam_from_offset(offset)),
        shadow_coordinates(offset),
        ground.cover,
        vec4f(sunward, ground.place.w, broad, detail),
        haze_srgb(offset),
        vec4f(scene.lush, scene.lamp), scene.grass, scene.dry, scene.wood, scene.rock, scene.earth,
        select(scene.light * slope_light(sunward, 0.35) + LAMPLIGHT * lamp, scene.light, TEXTURED),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // One read of the noise serves: fine near the eye, where `detail` is below 0, and broad beyond.
    let is_near = in.surface.w < 0.0;
    let sample = ground_noise(in.places.xy * select(BROAD, FINE, is_near), saturate(-0.35 * in.surface.w - 0.3));
    let strength = saturate(1.5 * select(-in.surface.w, abs(in.surface.w), TEXTURED) - 0.15);
    let grain = sample * strength;
    let ragged = select(0.45 * mix(in.surface.z, sample.r, strength) + 0.3 * grain.g, 0.45 * in.surface.z + 0.25 * grain.r, is_near);

    var own = mix(in.lush.rgb, in.grass, edge(in.cover.x + ragged - 0.36, 0.1));
    own = mix(own, in.dry, edge(in.cover.x + ragged - 0.64, 0.14));
    own = mix(own, in.wood * select(1.0, 1.0 + 0.7 * grain.g, TEXTURED), edge(in.cover.y - 0.5 + 0.6 * ragged, 0.12));
    let strata = select(1.0, 0.86 + 0.22 * edge(ragged + 0.2 * grain.g, 0.03), TEXTURED);
    own = mix(own, in.rock * strata, edge(in.cover.z - 0.5 - 0.7 * ragged, 0.03));
    own = mix(own, SNOW, edge(in.cover.w - 0.5 + 0.5 * ragged, 0.02));
    own = mix(own, in.earth, edge(in.surface.y + 0.24 + 0.5 * ragged, 0.08));
    own *= 1.0 + 0.14 * grain.g;

    let light = select(in.light, in.light * slope_light(in.surface.x * (1.0 + 1.2 * ragged), 0.06), TEXTURED);
    let lamp = select(0.0, in.lush.a * lamplight(in.places.zw), TEXTURED);
    let colour = seen_srgb(own, shadowed(light, in.shadow), lamp, in.haze);
    return premultiplied(colour + select(0.0, dither(in.clip.xy), TEXTURED), 1.0);
}
