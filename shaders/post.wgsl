// What the passes after the scene share: one triangle over the target, and the texture that they read.

@group(1) @binding(0) var source: texture_2d<f32>;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let uv = 2.0 * corner(index);
    return Varyings(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

// The mean of the four by four texels round a point.
fn blurred(image: texture_2d<f32>, uv: vec2f) -> vec4f {
    let texel = 1.0 / vec2f(textureDimensions(image));
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        sum += textureSampleLevel(image, clamped, uv + (2.0 * corner(tap) - 1.0) * texel, 0.0);
    }
    return 0.25 * sum;
}

fn sun_uv() -> vec2f {
    return clip_from_sky(scene.sun_in_sky).xy * vec2f(0.5, -0.5) + 0.5;
}

// From the sun to a point, in focal lengths.
fn distance_to_sun(uv: vec2f) -> f32 {
    return length((uv - sun_uv()) * scene.half_size) * 2.0 / scene.focal_length;
}

