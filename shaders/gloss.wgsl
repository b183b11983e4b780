// What the road and the water mirror.

// The mirror images of the things above them, over a clear sky. Low quality has none.
@group(3) @binding(0) var mirror: texture_2d<f32>;
override HAS_MIRROR: bool;

// The sky in a level mirror, seen in this direction and so far downward for each metre of that.
fn mirrored_sky(direction: vec2f, fall: f32) -> vec3f {
    let clouds = mix(scene.cloud_lit_srgb, scene.cloud_shade_srgb, 0.55);
    let sky = mix(sky_srgb(direction, fall), clouds, scene.cloud * smoothstep(0.0, 0.2, fall));
    return linear_from_srgb(mix(sky, scene.mist_srgb, veil(fall)));
}

// From 0 to 1, the sun's or the moon's path on such a mirror. A rougher one spreads it wider.
fn glint(direction: vec2f, fall: f32, roughness: f32) -> f32 {
    let aside = (1.0 - dot(direction, scene.toward_light)) / (roughness * roughness);
    let along = (fall - scene.to_light.z) / (2.5 * roughness + 0.08);
    let spread = 1.0 + aside + along * along;
    return 1.0 / (spread * spread);
}

// The mirror image at a pixel, shifted so many heights of the level picture right and down.
fn read_mirror(pixel: vec2f, shift: vec2f) -> vec4f {
    let rolled = scene.roll * vec2f(1.0, -1.0) * shift.x + scene.roll.yx * shift.y;
    return textureSampleLevel(mirror, clamped, (0.5 * pixel + rolled * scene.half_size.y) / scene.half_size, 0.0);
}

