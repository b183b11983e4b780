// Lakes, rivers and ponds: the terrain's wet triangles, raised to the water's surface. Each pixel finds
// the shore from the depth, so it is smooth however coarse the triangles are.

const DEEP = vec3f(0.012, 0.1, 0.15);
const SHALLOW = vec3f(0.07, 0.28, 0.26);
const FOAM = vec3f(0.8, 0.9, 0.9);

struct Varyings {
    @builtin(position) clip: vec4f,
    // The place in periods of the pattern, the wind's phase, and the depth.
    @location(0) place: vec4f,
    @location(1) shadow: vec3f,
    // The sky that it mirrors, and how much.
    @location(2) @interpolate(perspective, centroid) mirrored: vec4f,
    @location(3) @interpolate(perspective, centroid) haze: vec4f,
    @location(4) @interpolate(perspective, centroid) key: vec3f,
    // With the muting last.
    @location(5) @interpolate(perspective, centroid) shade: vec4f,
    // From the eye.
    @location(6) offset: vec3f,
    @location(7) @interpolate(flat, either) bank: vec3f,
}

@vertex
fn vertex(ground: GroundVertex) -> Varyings {
    let world = ground.place.xyz + vec3f(0.0, 0.0, ground.place.w);
    let offset = world - scene.eye;
    // Water mirrors more of the sky, and a lower part of it, the flatter it is seen.
    let distance = max(length(offset.xy), 0.01);
    let fall = abs(offset.z) / distance;
    return Varyings(
        clip_from_world(world, 0.01),
        vec4f(pattern_place(ground), scene.phase, ground.place.w),
        shadow_coordinates(offset.xy),
        vec4f(mirrored_sky(offset.xy / distance, fall + 0.08), 0.22 + 0.62 / (1.0 + 5.0 * fall)),
        haze(world),
        scene.key * open_sky(world),
        vec4f(scene.shade + 0.3 * LAMPLIGHT * scene.lamp * lamplight(beam_from_offset(offset.xy)), scene.muting),
        offset,
        scene.wood * (scene.shade + 0.4 * scene.key),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let streaks = textureSample(noise, repeating, in.place.xy * 3.0 + in.place.z).r - 0.5;
    let ripple = textureSample(noise, repeating, in.place.xy * 28.0 - vec2f(0.0, in.place.z)).r - 0.5;
    let depth = in.place.w + 0.08 * ripple;
    let foam = 0.4 * (1.0 - inside(depth - 0.035));
    let own = muted(mix(mix(SHALLOW, DEEP, saturate(0.7 * depth)), FOAM, foam), in.shade.a);
    let lit = own * shadowed(in.shade.rgb, in.key * 0.8, in.shadow);

    // Without a mirror image at its own level, water near a shore takes the colour of a bank.
    var mirrored = mix(in.bank, in.mirrored.rgb, 0.45 + 0.55 * smoothstep(0.5, 0.7, depth * (0.5 + streaks + ripple)));
    let distance = max(length(in.offset.xy), 0.01);
    let ruffled = smoothstep(0.04, 0.12, 0.5 * ripple + streaks + 0.25 * (scene.wind - 0.5));
    if HAS_MIRROR {
        let fits = saturate(2.0 - abs(in.offset.z + scene.eye.z - scene.mirror_level) / (0.6 + 0.008 * distance));
        let waves = (0.3 + scene.wind) / (1.0 + distance / 150.0);
        let image = read_mirror(in.clip.xy, vec2f(0.014, 0.035) * ripple * waves) * (1.0 - 0.45 * ruffled);
        mirrored = mix(mirrored, in.mirrored.rgb * (1.0 - image.a) + image.rgb, fits);
    }
    let path = glint(in.offset.xy / distance, abs(in.offset.z) / distance, 0.07);
    let sparkle = in.key * path * (0.6 + 6.0 * smoothstep(0.02, 0.14, ripple + 0.3 * streaks));
    let colour = mix(lit, mirrored + sparkle, saturate(in.mirrored.a + 0.1 * ruffled) * (1.0 - foam));
    return premultiplied(mix(colour, in.haze.rgb, 0.7 * in.haze.a), inside(depth) * saturate(0.45 + in.mirrored.a * 0.5 + depth));
}
