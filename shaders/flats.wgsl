// The clouds and the motorcycle: an instance is a picture, placed in the pixels of the target.

struct Flat {
    @location(0) anchor: vec2f,
    // One sprite size to the picture's right, and up it.
    @location(1) axes: vec4f,
    // With the opacity last.
    @location(2) gain: vec4f,
    // With the slot last.
    @location(3) lift: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) gain: vec4f,
    @location(2) @interpolate(flat, either) lift: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, picture: Flat) -> Varyings {
    let bounds = slot_bounds(u32(picture.lift.w));
    let mapping = slot_mapping(u32(picture.lift.w));
    let margin = min(1.0 / length(picture.axes.zw), GUTTER / mapping.z);
    let local = mix(bounds.xy - margin, bounds.zw + margin, corner(index));
    let place = picture.anchor + picture.axes.xy * local.x + picture.axes.zw * local.y;
    return Varyings(
        vec4f(place / scene.half_size, 0.0, 1.0),
        uv_from_local(local, mapping),
        picture.gain,
        vec4f(picture.lift.rgb, mapping.w),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return tinted(in.uv, in.gain, in.lift + vec4f(vec3f(dither(in.clip.xy)), 0.0));
}
