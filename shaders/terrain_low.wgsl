// The terrain at low quality. Each vertex works out two finished colours, of open ground and of wood or
// rock. A pixel only chooses between them and reads the shadow map, which halves a software rasteriser's work.

// The far triangles are beyond any shadow.
override IS_NEAR: bool;

struct Varyings {
    @builtin(position) clip: vec4f,
    // Both are lit and dimmed by the haze. Above 0, the last part chooses the second.
    @location(0) open: vec4f,
    @location(1) covered: vec3f,
    // What the haze adds.
    @location(2) haze: vec3f,
    @location(3) shadow: vec3f,
}

@vertex
fn vertex(ground: GroundVertex) -> Varyings {
    let offset = ground.place.xy - scene.eye.xy;
    let ragged = 0.45 * broad_noise(ground);
    // Near the eye each vertex is a little lighter or darker, so that the ground is seen to pass.
    let fine = textureSampleLevel(noise, repeating, pattern_place(ground) * 8.0, 0.0).a - 0.5;
    let grain = 1.0 + 0.2 * fine * saturate(1.5 - length(offset) / 40.0);
    var open = mix(scene.lush, scene.grass, edge(ground.cover.x + ragged - 0.38, 0.1));
    open = mix(open, scene.dry, edge(ground.cover.x + ragged - 0.62, 0.1)) * grain;
    open = mix(open, mix(scene.earth, SAND, 0.55), edge(ground.place.w + 0.1, 0.3));
    var covered = mix(scene.wood, scene.rock, edge(ground.cover.z - ground.cover.y, 0.2));
    covered = mix(covered, SNOW, edge(ground.cover.w - 0.5, 0.1));

    let haze = haze_srgb(offset);
    let lamp = LAMPLIGHT * scene.lamp * lamplight(beam_from_offset(offset));
    let light = (scene.light * slope_light(toward_the_sun(ground), 0.35) + lamp) * (1.0 - haze.a);
    return Varyings(
        clip_from_world(ground.place.xyz, 0.0),
        vec4f(open * light, max(ground.cover.y, ground.cover.z) - 0.5 + 0.6 * ragged),
        covered * light,
        haze.rgb * haze.a,
        shadow_coordinates(offset),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    var lit = mix(in.open.rgb, in.covered, edge(in.open.a, 0.03));
    if IS_NEAR {
        lit = shadowed(lit, in.shadow);
    }
    return premultiplied(lit + in.haze, 1.0);
}
