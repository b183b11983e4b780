// The drawn clouds. Their greys choose between the hour's two colours, and their normals turn the lit one
// toward the sun.

// The grey of a drawing's underside. Its top is white.
const UNDERSIDE = 0.44;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec3f,
    @location(1) normals_uv: vec2f,
    // The sky behind it, and how far it melts into that.
    @location(2) sky_srgb: vec4f,
    @location(3) @interpolate(flat, either) uv_limits: vec4f,
    // The first has the opacity last, and the third how much the drawing's own tones count.
    @location(4) @interpolate(flat, either) lit_srgb: vec4f,
    @location(5) @interpolate(flat, either) shade_srgb: vec3f,
    @location(6) @interpolate(flat, either) to_light: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, cloud: ScreenSprite) -> Varyings {
    let quad = screen_quad(cloud, index, 0.0);
    let unroll = mat2x2f(scene.roll.x, -scene.roll.y, scene.roll.y, scene.roll.x);
    let anchor = unroll * cloud.anchor;
    let direction = normalize(ray_in_world(anchor.x));
    let rise = (unroll * (quad.clip.xy * scene.half_size)).y / scene.focal_length + scene.rise;
    let melted = max(veil(rise), 0.8 * (1.0 - smoothstep(0.0, 0.2, rise)));
    let sky = mix(sky_srgb(direction, rise), scene.mist_srgb, veil(rise));

    // A sun that is lower than the cloud lights it from below.
    var to_light = light_in_picture(side_of(cloud), -direction);
    to_light.y = clamp(4.0 * scene.sun_elevation - 0.45, -0.6, 0.7) + 1.2 * smoothstep(0.7, 1.0, scene.darkness);
    let toward = sunward(direction) * scene.lowness * scene.sun_opacity;
    return Varyings(
        quad.clip,
        quad.uv,
        normals_uv(quad),
        vec4f(sky, melted),
        uv_limits_of(quad.slot),
        vec4f(mix(scene.cloud_lit_srgb, max(scene.cloud_lit_srgb, scene.sunward_horizon_srgb), toward), cloud.opacity),
        scene.cloud_shade_srgb,
        vec4f(to_light, clamp(1.4 * to_light.y + 0.1, -0.6, 0.9)),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let texel = read_atlas(in.uv, in.uv_limits);
    let tone = (texel.rgb - UNDERSIDE) / (1.0 - UNDERSIDE) - 0.6;
    let facing = dot(read_normal(in.normals_uv), in.to_light.xyz * vec3f(0.45, 0.4, 0.22));
    let colour = mix(in.shade_srgb, in.lit_srgb.rgb, saturate(0.55 + facing + tone * in.to_light.w));
    return premultiplied_from_srgb(mix(colour, in.sky_srgb.rgb, in.sky_srgb.a) + dither(in.clip.xy), texel.a * in.lit_srgb.a);
}
