// The layer of cloud: noise on a plane overhead, cut into flat tones. It thickens from scattered banks to
// a full overcast. Low quality reads the noise twice, and the rest five times.

override IS_FINE: bool;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
    // The sky behind it, and how far it melts into that.
    @location(1) sky_srgb: vec4f,
    @location(2) lit_srgb: vec3f,
    @location(3) shade_srgb: vec3f,
    // The drift, and a step toward the key light.
    @location(4) @interpolate(flat, either) shifts: vec4f,
    @location(5) @interpolate(flat, either) cover: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) column: u32) -> Varyings {
    let at = grid_in_sky(index, column);
    let rise = at.y / scene.focal_length;
    let direction = normalize(ray_in_world(at.x));
    let toward = sunward(direction);
    let mist = mix(scene.mist_srgb, scene.sunward_horizon_srgb, 0.6 * toward);
    let sky = mix(sky_srgb(direction, rise), mist, veil(rise));
    let near_the_stroke = smoothstep(0.55, 1.0, dot(direction, scene.toward_lightning));
    let flash = scene.flash * vec3f(0.42, 0.42, 0.55) * (0.12 + near_the_stroke);
    return Varyings(
        clip_from_sky(at),
        vec3f(ray_in_world(at.x), rise),
        vec4f(sky + 0.4 * flash, max(veil(rise) * veil(rise), 1.0 - smoothstep(0.0, 0.17, rise))),
        mix(scene.cloud_lit_srgb, max(scene.cloud_lit_srgb, scene.sunward_horizon_srgb), toward * scene.lowness) + flash,
        scene.cloud_shade_srgb + 0.4 * flash,
        vec4f(scene.drift, scene.toward_light * 0.006),
        scene.cloud,
    );
}

// The broad banks alone, and with their billows.
fn thickness(uv: vec2f, drift: vec2f) -> vec2f {
    let broad = textureSampleLevel(noise, repeating, uv + drift, 0.0);
    var billows = 0.5;
    if IS_FINE {
        billows = textureSampleLevel(noise, repeating, uv * 3.0 + 4.0 * drift, 0.0).a;
    }
    return vec2f(broad.b, 0.85 * broad.b + 0.12 * broad.a + 0.03 * billows);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // The plane is bent down toward the horizon, so that far clouds keep some height.
    let uv = in.ray.xy * 0.085 / (max(in.ray.z, 0.0) + 0.14 * length(in.ray.xy));
    let here = thickness(uv, in.shifts.xy) - mix(0.68, 0.2, in.cover);
    var turned = 0.0;
    if IS_FINE {
        turned = here.y + mix(0.68, 0.2, in.cover) - thickness(uv + in.shifts.zw, in.shifts.xy).y;
    }
    // Each bank has a crisp, lit edge, and darkens smoothly within until the next begins.
    let banks = 7.0 * here.y;
    let within = fract(banks);
    let step = smoothstep(0.0, 0.07, within) * (1.0 - within);
    // A bank's far side is its belly, which is darker than the edge that is nearer overhead.
    let belly = here.x - textureSampleLevel(noise, repeating, uv * 0.9 + in.shifts.xy, 0.0).b + mix(0.68, 0.2, in.cover);
    let tone = saturate(2.3 * here.x + 0.26 * step * saturate(banks) - 2.2 * turned - 2.2 * belly + 0.12);
    let colour = mix(mix(in.lit_srgb, in.shade_srgb, tone), in.sky_srgb.rgb, in.sky_srgb.a);
    let opacity = edge(here.y, 0.012) * saturate(0.85 + 6.0 * here.y) * saturate(30.0 * in.ray.z) * saturate(4.0 * in.cover);
    return premultiplied_from_srgb(colour + dither(in.clip.xy), opacity);
}
