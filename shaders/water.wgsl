// Lakes, rivers and ponds: the terrain's wet triangles, raised to the water's surface. Each pixel finds
// the shore from the depth, so it is smooth however coarse the triangles are.

const DEEP = vec3f(0.13, 0.4, 0.5);
const SHALLOW = vec3f(0.3, 0.62, 0.6);
const FOAM = vec3f(0.9, 0.96, 0.95);

struct Varyings {
    @builtin(position) clip: vec4f,
    // The place in periods of the pattern, and in the headlamp's beam.
    @location(0) places: vec4f,
    @location(1) shadow: vec3f,
    // The sky that it mirrors, and how much.
    @location(2) mirror: vec4f,
    @location(3) haze: vec4f,
    @location(4) depth: f32,
    // With the headlamp's strength last.
    @location(5) @interpolate(flat, either) light: vec4f,
    @location(6) @interpolate(flat, either) wind: f32,
    @location(7) @interpolate(flat, either) bank: vec3f,
}

@vertex
fn vertex(ground: GroundVertex) -> Varyings {
    let place = ground.place.xyz + vec3f(0.0, 0.0, ground.place.w);
    let offset = place - scene.eye;
    // Water mirrors more of the sky, and a lower part of it, the flatter it is seen.
    let distance = max(length(offset.xy), 0.01);
    let flatness = distance / (distance + 9.0 * abs(offset.z));
    let horizon = mix(scene.horizon, scene.sunward_horizon, sunward(offset.xy / distance, scene.toward_sun));
    return Varyings(
        clip_from_world(place, 0.01),
        vec4f(pattern_place(ground), beam_from_offset(offset.xy)),
        shadow_coordinates(offset.xy),
        vec4f(mix(scene.mid_sky, horizon, 0.8 * flatness * flatness), 0.15 + 0.62 * flatness),
        haze_srgb(offset.xy),
        ground.place.w,
        vec4f(scene.light, scene.lamp),
        scene.wind,
        scene.wood * scene.light,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let streaks = textureSample(noise, repeating, in.places.xy * 3.0 + in.wind).r - 0.5;
    let ripple = textureSample(noise, repeating, in.places.xy * 28.0 - in.wind * vec2f(0.0, 1.0)).r - 0.5;
    let depth = in.depth + 0.08 * ripple;
    let foam = 0.55 * (1.0 - inside(depth - 0.035));
    let own = mix(mix(SHALLOW, DEEP, saturate(0.7 * depth)), FOAM, foam);
    let light = shadowed(in.light.rgb, in.shadow);
    let lit = seen_srgb(own, light, 0.4 * in.light.a * lamplight(in.places.zw), vec4f(0.0));
    let glint = 0.16 * smoothstep(0.02, 0.1, ripple + 0.8 * streaks) + 0.3 * streaks;
    // Near a shore it mirrors the bank, and not the sky.
    let mirrored = mix(in.bank, in.mirror.rgb, 0.45 + 0.55 * smoothstep(0.5, 0.7, depth * (0.5 + streaks + ripple)));
    let colour = mix(mix(lit, mirrored, saturate(in.mirror.a + glint) * (1.0 - foam)), in.haze.rgb, 0.6 * in.haze.a);
    return premultiplied(colour + dither(in.clip.xy), inside(depth) * saturate(0.45 + in.mirror.a * 0.5 + depth));
}
