// The clouds and the motorcycle: an instance is a picture, placed in the pixels of the target.

// 0 is behind everything, and 1 is in front.
override DEPTH: f32;

struct ScreenSprite {
    @location(0) anchor: vec2f,
    // One sprite size to the picture's right, and up it.
    @location(1) axes: vec4f,
    // With the opacity last.
    @location(2) gain: vec4f,
    // With the slot last.
    @location(3) lift: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, picture: ScreenSprite) -> AtlasVaryings {
    let slot = u32(picture.lift.w);
    let bounds = look_up(slot, BOUNDS);
    let mapping = look_up(slot, MAPPING);
    let margin = 1.0 / length(picture.axes.zw);
    let local = mix(bounds.xy - margin, bounds.zw + margin, corner(index));
    let place = picture.anchor + picture.axes.xy * local.x + picture.axes.zw * local.y;
    return AtlasVaryings(
        vec4f(place / scene.half_size, DEPTH, 1.0),
        vec3f(uv_from_local(local, mapping), sharpened_mip(mip_at(1.0 / margin, mapping), 4.0)),
        picture.gain,
        vec4f(picture.lift.rgb, mapping.w),
        look_up(slot, UV_LIMITS),
        vec4f(0.0, 0.0, -1.0, 1.0),
    );
}

@fragment
fn fragment(in: AtlasVaryings) -> @location(0) vec4f {
    return shade_from_atlas(in, dither(in.clip.xy));
}
