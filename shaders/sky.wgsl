// The sky and the sun: one quad over the upper half of the level picture.

struct Varyings {
    @builtin(position) clip: vec4f,
    // The way over the ground in one metre of depth, and the rise.
    @location(0) ray: vec3f,
    // From the sun's middle, in its radii.
    @location(1) from_sun: vec2f,
    // Toward the sun, and its radius in pixels.
    @location(2) @interpolate(flat, either) sun: vec3f,
    @location(3) @interpolate(flat, either) core: vec3f,
    @location(4) @interpolate(flat, either) glow: vec3f,
    @location(5) @interpolate(flat, either) zenith: vec3f,
    @location(6) @interpolate(flat, either) mid_sky: vec3f,
    @location(7) @interpolate(flat, either) horizon: vec3f,
    @location(8) @interpolate(flat, either) sunward_horizon: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let level = (corner(index) * vec2f(2.0, 1.0) - vec2f(1.0, 0.0)) * scene.half_level;
    return Varyings(
        clip_from_level(level),
        vec3f(ray_in_world(level.x), level.y / scene.focal_length),
        (level - scene.sun_in_level) / scene.sun_radius,
        vec3f(scene.toward_sun, scene.sun_radius), scene.sun_core, scene.sun_glow,
        scene.zenith, scene.mid_sky, scene.horizon, scene.sunward_horizon,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let rise = in.ray.z * in.ray.z;
    let horizon = mix(in.horizon, in.sunward_horizon, sunward(normalize(in.ray.xy), in.sun.xy));
    var sky = mix(horizon, mix(in.mid_sky, in.zenith, rise / (rise + 0.2)), rise / (rise + 0.03));

    // The glow is screened over the sky, so it never burns out.
    let squared = dot(in.from_sun, in.from_sun);
    sky += (1.0 - sky) * in.glow * (1.0 / (1.0 + 0.12 * squared));
    let disc = saturate(0.5 + 0.5 * (1.0 - squared) * in.sun.z);
    sky = mix(sky, in.core, disc * (1.0 - 0.25 * squared));
    return premultiplied(sky + dither(in.clip.xy), 1.0);
}
