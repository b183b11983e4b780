// The sky and the sun. The gradient is worked out for each vertex, which leaves a pixel only the sun.

// With headroom, the sun is so many times brighter than its colour.
const BRILLIANCE = 3.0;
// The pole of the Milky Way's band.
const GALACTIC_POLE = vec3f(0.62, 0.48, 0.62);

struct Varyings {
    @builtin(position) clip: vec4f,
    // With the height above the horizon last, in pixels.
    @location(0) sky_srgb: vec4f,
    // From the sun's middle, in its radii, and then how much of it shows.
    @location(1) from_sun: vec3f,
    // With the sun's radius in pixels last.
    @location(2) @interpolate(flat, either) core_srgb: vec4f,
    @location(3) @interpolate(flat, either) glow_srgb: vec3f,
    @location(4) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) column: u32) -> Varyings {
    let at = grid_in_sky(index, column);
    let rise = at.y / scene.focal_length;
    let direction = normalize(ray_in_world(at.x));
    let mist = mix(scene.mist_srgb, scene.sunward_horizon_srgb, 0.6 * sunward(direction));
    return Varyings(
        clip_from_sky(at),
        vec4f(mix(sky_srgb(direction, rise), mist, veil(rise)), at.y),
        vec3f((at - scene.sun_in_sky) / scene.sun_radius, scene.sun_opacity * (1.0 - 0.6 * veil(rise))),
        vec4f(scene.sun_core_srgb, scene.sun_radius),
        scene.sun_glow_srgb,
        vec3f(ray_in_world(at.x), rise),
    );
}

// Its light, on a night with no moon.
fn milky_way(ray: vec3f) -> vec3f {
    let way = normalize(ray);
    let uv = way.xy / (1.0 + abs(way.z));
    let dust = textureSampleLevel(noise, repeating, uv * 0.45, 0.0).r;
    let across = dot(way, GALACTIC_POLE) + 0.12 * (dust - 0.5);
    let band = exp(-across * across * 45.0) * (0.3 + dust) - 0.55 * exp(-across * across * 900.0) * dust;
    return vec3f(0.13, 0.13, 0.17) * band * smoothstep(0.0, 0.25, way.z) * smoothstep(0.6, 1.0, scene.starlight);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // The glow is screened over the sky, so it never burns out.
    let squared = dot(in.from_sun.xy, in.from_sun.xy);
    var sky = in.sky_srgb.rgb + (1.0 - in.sky_srgb.rgb) * in.glow_srgb * (1.0 / (1.0 + 0.12 * squared));
    let disc = in.from_sun.z * saturate(0.5 + min(0.5 * (1.0 - squared) * in.core_srgb.a, in.sky_srgb.a));
    sky = mix(sky, in.core_srgb.rgb, disc);
    if HAS_HEADROOM {
        let light = linear_from_srgb(saturate(sky + milky_way(in.ray)));
        return vec4f(light * (1.0 + BRILLIANCE * disc * in.from_sun.z), 0.0);
    }
    return premultiplied_from_srgb(sky + dither(in.clip.xy), 1.0);
}
