// The terrain. Its vertices say how dry, wooded and rocky the ground is, and how it faces the sun. Each
// pixel turns that into flat shapes with ragged edges.

// How far the fine grain shows, on a picture 600 high.
const FINE_WITHIN = 60.0;
// The thickness of a bed of rock, in metres.
const BED = 16.0;
// The width of the edge between two colours of the ground.
const CRISP = 0.016;

struct Varyings {
    @builtin(position) clip: vec4f,
    // The place in periods of the pattern, and in the headlamp's beam.
    @location(0) places: vec4f,
    // With the height last, in beds of rock.
    @location(1) shadow: vec4f,
    @location(2) cover: vec4f,
    // How far it is turned toward the sun, the water's depth, the broad noise, and the doublings of
    // distance beyond the fine grain.
    @location(3) surface: vec4f,
    @location(4) haze: vec4f,
    // With the headlamp's strength last.
    @location(5) @interpolate(flat, either) light: vec4f,
    @location(6) @interpolate(flat, either) lush: vec3f,
    @location(7) @interpolate(flat, either) grass: vec3f,
    @location(8) @interpolate(flat, either) dry: vec3f,
    @location(9) @interpolate(flat, either) wood: vec3f,
    @location(10) @interpolate(flat, either) rock: vec3f,
    @location(11) @interpolate(flat, either) sand: vec3f,
}

@vertex
fn vertex(ground: GroundVertex) -> Varyings {
    let offset = ground.place.xy - scene.eye.xy;
    let broad = broad_noise(ground);
    let beyond = log2(max(length(offset), 1.0) / (FINE_WITHIN * sqrt(scene.pixel_scale)));
    return Varyings(
        clip_from_world(ground.place.xyz, 0.0),
        vec4f(pattern_place(ground), beam_from_offset(offset)),
        vec4f(shadow_coordinates(offset), (scene.elevation + ground.place.z) / BED + 2.0 * broad),
        ground.cover,
        vec4f(toward_the_sun(ground), ground.place.w, broad, beyond),
        haze_srgb(offset),
        vec4f(scene.light, scene.lamp),
        scene.lush, scene.grass, scene.dry, scene.wood, scene.rock, mix(scene.earth, SAND, 0.55),
    );
}

// The dark foot of each bed of rock. Beds are left out where they would be too thin to see.
fn strata(height: f32, ragged: f32) -> f32 {
    let uneven = abs(fract(0.375 * height) - 0.5);
    let beds = abs(fract(height + 0.7 * ragged + uneven) - 0.5) - 0.45 * uneven - 0.5 * ragged;
    let span = max(fwidth(height), 0.004);
    return 1.0 - 0.2 * edge(-beds, 1.5 * span) * saturate(1.5 - 4.0 * span);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // One read of the noise serves: fine near the eye, and broad beyond. It fades out where they meet.
    let beyond = in.surface.w;
    let is_near = beyond < 0.0;
    let sample = textureSample(noise, repeating, in.places.xy * select(BROAD, FINE, is_near)).rg - 0.5;
    let strength = saturate(1.5 * abs(beyond) - 0.15);
    let grain = sample * strength;
    let far = 0.45 * mix(in.surface.z, sample.r, strength) + 0.3 * grain.g;
    let ragged = select(far, 0.45 * in.surface.z + 0.25 * grain.r, is_near);

    let dryness = in.cover.x + clamp(0.7 - 0.35 * beyond, 0.35, 1.0) * ragged;
    var own = mix(in.lush, in.grass, edge(dryness - 0.38, CRISP));
    own = mix(own, in.dry, edge(dryness - 0.62, CRISP));
    own = mix(own, in.wood * (1.0 + 0.7 * grain.g), edge(in.cover.y - 0.5 + 0.6 * ragged, CRISP));
    own = mix(own, in.rock * strata(in.shadow.w, ragged), edge(in.cover.z - 0.5 - 0.7 * ragged, CRISP));
    own = mix(own, SNOW, edge(in.cover.w - 0.5 + 0.5 * ragged, CRISP));
    own = mix(own, in.sand, edge(in.surface.y + 0.1 + 0.9 * ragged, 0.04));
    own *= 1.0 + 0.09 * grain.g;

    let light = shadowed(in.light.rgb * slope_light(in.surface.x * (1.0 + 0.5 * ragged), 0.012), in.shadow.xyz);
    let colour = seen_srgb(own, light, in.light.a * lamplight(in.places.zw), in.haze);
    return premultiplied(colour + dither(in.clip.xy), 1.0);
}
