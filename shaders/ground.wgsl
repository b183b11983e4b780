// The plain: one quad over the lower half of the level picture. Each pixel finds its own point of
// the ground, so the plain reaches the horizon with no mesh.

struct Varyings {
    @builtin(position) clip: vec4f,
    // The way over the ground in one metre of depth, and the share of the eye's height lost in it.
    @location(0) ray: vec3f,
    // Where the eye is, in periods of the pattern.
    @location(1) @interpolate(flat, either) eye: vec2f,
    @location(2) @interpolate(flat, either) lush: vec3f,
    @location(3) @interpolate(flat, either) grass: vec3f,
    @location(4) @interpolate(flat, either) dry: vec3f,
    @location(5) @interpolate(flat, either) haze: vec4f,
    @location(6) @interpolate(flat, either) glare: vec4f,
    @location(7) @interpolate(flat, either) light: vec4f,
    @location(8) @interpolate(flat, either) ways: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let level = (corner(index) * vec2f(2.0, 1.0) - 1.0) * scene.half_level;
    let air = air();
    return Varyings(
        clip_from_level(level),
        vec3f(ray_in_world(level.x), -level.y / (scene.focal_length * scene.eye.z)),
        (scene.origin + scene.eye.xy) / GROUND_PERIOD,
        scene.lush, scene.grass, scene.dry,
        air.haze, air.glare, air.light, air.ways,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let offset = in.ray.xy / max(in.ray.z, 2e-5);
    let place = in.eye + offset / GROUND_PERIOD;
    let broad = textureSample(noise, repeating, place * 2.0).rg;
    let fine = textureSample(noise, repeating, place * 64.0).rg;

    let field = broad.r + 0.3 * (fine.r - 0.5);
    var grass = mix(in.lush, in.grass, smoothstep(0.34, 0.48, field));
    grass = mix(grass, in.dry, smoothstep(0.52, 0.72, field));
    grass *= 0.86 + 0.14 * (fine.g + broad.g);
    let air = Air(in.haze, in.glare, in.light, in.ways);
    return premultiplied(seen_srgb(air, grass, offset) + dither(in.clip.xy), 1.0);
}
