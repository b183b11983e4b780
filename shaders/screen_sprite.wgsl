// Places a picture in the pixels of the target: a cloud, or a part of the motorcycle.

struct ScreenSprite {
    @location(0) anchor: vec2f,
    // One sprite size to the picture's right, and up it.
    @location(1) axes: vec4f,
    @location(2) slot: u32,
    @location(3) opacity: f32,
    // From 0 to 1, how much of its own light it gives.
    @location(4) backlight: f32,
}

// `depth` is 0 behind everything, and 1 in front.
fn screen_quad(picture: ScreenSprite, index: u32, depth: f32) -> Quad {
    let bounds = look_up(picture.slot, BOUNDS);
    let mapping = mapping_of(picture.slot);
    let pixels = length(picture.axes.zw);
    let local = mix(bounds.xy - 1.0 / pixels, bounds.zw + 1.0 / pixels, corner(index));
    let place = picture.anchor + picture.axes.xy * local.x + picture.axes.zw * local.y;
    let uv = vec3f(uv_from_local(local, mapping), sharpened_mip(mip_at(pixels, mapping), 4.0));
    return Quad(vec4f(place / scene.half_size, depth, 1.0), uv, vec4f(0.0, 0.0, -1.0, 1.0), picture.slot, local, pixels);
}

// The way in the world to the picture's right, which may be mirrored.
fn side_of(picture: ScreenSprite) -> vec3f {
    return vec3f(scene.right * sign(picture.axes.x), 0.0);
}

