// The terrain at low quality, and in the water's mirror. Each vertex works out the light and two colours,
// of open ground and of wood or rock. A pixel only chooses between them and reads the shadow map.

// The far triangles are beyond any shadow.
override IS_NEAR: bool = false;
override IN_WATER: bool = false;

struct Varyings {
    @builtin(position) clip: vec4f,
    // Both are lit and dimmed by the haze. Above 0, the last part chooses the second.
    @location(0) open: vec4f,
    // With the height above the mirror last.
    @location(1) covered: vec4f,
    // What the haze adds.
    @location(2) haze: vec3f,
    @location(3) shadow: vec3f,
    // The share of its light that is the key light's.
    @location(4) key_share: vec3f,
}

@vertex
fn vertex(ground: GroundVertex) -> Varyings {
    let world = ground.place.xyz;
    let offset = world.xy - scene.eye.xy;
    let ragged = 0.45 * broad_noise(ground);
    // Near the eye each vertex is a little lighter or darker, so that the ground is seen to pass.
    let cell = vec2u(floor(0.5 * (scene.origin + world.xy + GROUND_PERIOD) + 0.5)) % u32(0.5 * GROUND_PERIOD);
    let grain = 1.0 + 0.3 * (hash(cell.x + 4096u * cell.y).x - 0.5) * saturate(1.5 - length(offset) / 24.0);
    var open = mix(scene.lush, scene.grass, edge(ground.cover.x + ragged - 0.38, 0.1));
    open = mix(open, scene.dry, edge(ground.cover.x + ragged - 0.62, 0.1)) * grain;
    open = mix(open, sand(), edge(ground.place.w + 0.1, 0.3));
    var covered = mix(scene.wood, scene.rock, edge(ground.cover.z - ground.cover.y, 0.2));
    covered = mix(covered, SNOW, edge(ground.cover.w - 0.5, 0.1));

    let air = haze(world);
    let turned = toward_the_light(ground);
    let key = scene.key * sunlit(turned, 0.25) * open_sky(world);
    let lamp = LAMPLIGHT * scene.lamp * lamplight(beam_from_offset(offset));
    let light = scene.shade * (1.0 + 0.45 * clamp(turned, -0.6, 0.3)) + key + lamp;
    let height = world.z - scene.mirror_level;
    return Varyings(
        clip_from_world(world - vec3f(0.0, 0.0, select(0.0, 2.0 * height, IN_WATER)), 0.0),
        vec4f(open * light * (1.0 - air.a), max(ground.cover.y, ground.cover.z) - 0.5 + 0.6 * ragged),
        vec4f(covered * light * (1.0 - air.a), height),
        air.rgb * air.a,
        shadow_coordinates(offset),
        key / light,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    var lit = mix(in.open.rgb, in.covered.rgb, edge(in.open.a, 0.03));
    if IN_WATER {
        if in.covered.a < 0.0 {
            discard;
        }
    }
    if IS_NEAR {
        lit *= shadowed(1.0 - in.key_share, in.key_share, in.shadow);
    }
    return premultiplied(lit + in.haze, 1.0);
}
