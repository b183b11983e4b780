// The sky and the sun: one quad over the upper half of the level picture.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) level: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let level = (corner(index) * vec2f(2.0, 1.0) - vec2f(1.0, 0.0)) * scene.half_level;
    return Varyings(clip_from_level(level), level);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let rise = max(in.level.y, 0.0) / scene.focal_length;
    let low = rise * rise / (rise * rise + 0.03);
    let high = rise * rise / (rise * rise + 0.2);
    let horizon = horizon_srgb(normalize(ray_in_world(in.level.x)));
    var sky = mix(horizon, mix(scene.mid_sky, scene.zenith, high), low);

    // The glow is screened over the sky, so it never burns out.
    let radii = distance(in.level, scene.sun_in_level) / scene.sun_radius;
    sky += (1.0 - sky) * scene.sun_glow / (1.0 + 0.12 * radii * radii);
    let disc = saturate(0.5 + (1.0 - radii) * scene.sun_radius);
    sky = mix(sky, mix(scene.sun_core, sky, 0.25 * radii * radii), disc);
    return premultiplied(sky + dither(in.clip.xy), 1.0);
}
