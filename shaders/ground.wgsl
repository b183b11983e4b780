// The plain: one quad over the lower half of the level picture. Each pixel finds its own point of
// the ground, so the plain reaches the horizon with no mesh.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) level: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let level = (corner(index) * vec2f(2.0, 1.0) - 1.0) * scene.half_level;
    return Varyings(clip_from_level(level), level);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let depth = scene.eye.z * scene.focal_length / max(-in.level.y, 0.05);
    let offset = ray_in_world(in.level.x) * depth;
    let place = (scene.origin + scene.eye.xy + offset) / GROUND_PERIOD;
    let broad = textureSample(noise, repeating, place * 2.0).rg;
    let fine = textureSample(noise, repeating, place * 64.0).rg;

    let field = broad.r + 0.3 * (fine.r - 0.5);
    var grass = mix(scene.lush, scene.grass, smoothstep(0.34, 0.48, field));
    grass = mix(grass, scene.dry, smoothstep(0.52, 0.72, field));
    grass *= 0.86 + 0.14 * (fine.g + broad.g);
    return premultiplied(seen_srgb(grass, offset) + dither(in.clip.xy), 1.0);
}
