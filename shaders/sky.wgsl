// The sky and the sun: a grid over the level picture, behind the terrain. An instance is one column.
//
// The sky's gradient is worked out for each vertex, which leaves a pixel only the sun.

override COLUMNS: f32;
override ROWS: f32;

struct Varyings {
    @builtin(position) clip: vec4f,
    // With the height above the horizon last, in pixels.
    @location(0) sky: vec4f,
    // From the sun's middle, in its radii.
    @location(1) from_sun: vec2f,
    // With the sun's radius in pixels last.
    @location(2) @interpolate(flat, either) core: vec4f,
    @location(3) @interpolate(flat, either) glow: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) column: u32) -> Varyings {
    // The first row reaches from the picture's foot to the horizon, and has one colour.
    let horizon_y = -scene.rise * scene.focal_length;
    let lowest = clamp(horizon_y, -scene.half_level.y, scene.half_level.y);
    let row = f32(index >> 1u);
    let y = select(mix(lowest, scene.half_level.y, (row - 1.0) / (ROWS - 1.0)), -scene.half_level.y, row == 0.0);
    let x = (2.0 * f32(column + (index & 1u)) / COLUMNS - 1.0) * scene.half_level.x;
    let level = vec2f(x, y - horizon_y);

    let rise = max(level.y, 0.0) * level.y / (scene.focal_length * scene.focal_length);
    let horizon = mix(scene.horizon, scene.sunward_horizon, sunward(normalize(ray_in_world(x)), scene.toward_sun));
    let sky = mix(horizon, mix(scene.mid_sky, scene.zenith, rise / (rise + 0.2)), rise / (rise + 0.03));
    return Varyings(
        vec4f(ndc_from_level(vec2f(x, y)), 0.0, 1.0),
        vec4f(sky, level.y),
        (level - scene.sun_in_level) / scene.sun_radius,
        vec4f(scene.sun_core, scene.sun_radius),
        scene.sun_glow,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // The glow is screened over the sky, so it never burns out.
    let squared = dot(in.from_sun, in.from_sun);
    var sky = in.sky.rgb + (1.0 - in.sky.rgb) * in.glow * (1.0 / (1.0 + 0.12 * squared));
    let disc = saturate(0.5 + min(0.5 * (1.0 - squared) * in.core.a, in.sky.a));
    sky = mix(sky, in.core.rgb, disc * (1.0 - 0.25 * squared));
    return premultiplied(sky + dither(in.clip.xy), 1.0);
}
