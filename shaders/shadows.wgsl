// Shadows: an instance is a quad on the shadow map, with a coarse mip of its caster or a soft oval.
// The first hides the key light, in the red channel, and the second some of the sky's, in the green.

struct Shadow {
    @location(0) anchor: vec2f,
    // Where the picture's right and up lie on the ground.
    @location(1) axes: vec4f,
    @location(2) opacity: f32,
    // -1 for a pool of shade, and -2 for a crown's disc.
    @location(3) slot: f32,
    @location(4) mip: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // The uv, and for an oval the place in radii from its middle.
    @location(0) at: vec4f,
    // The opacity of the picture and of the oval, the page and the mip.
    @location(1) @interpolate(flat, either) look: vec4f,
    // A crown's place in the noise that dapples it, and its opacity.
    @location(2) crown: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, shadow: Shadow) -> Varyings {
    let is_oval = shadow.slot < 0.0;
    let is_crown = shadow.slot < -1.5;
    let slot = u32(max(shadow.slot, 0.0));
    let bounds = look_up(slot, BOUNDS);
    let mapping = look_up(slot, MAPPING);
    let mip = sharpened_mip(shadow.mip, 4.0);
    let margin = BLOCK / SIDE / mapping.z * min(exp2(mip - 2.5), 1.0);
    let radii = corner(index) * 2.0 - 1.0;
    let local = select(mix(bounds.xy - margin, bounds.zw + margin, corner(index)), radii, is_oval);
    let place = shadow.anchor + shadow.axes.xy * local.x + shadow.axes.zw * local.y;
    let map = map_from_offset(place - scene.eye.xy);
    return Varyings(
        vec4f(map.xy, 0.0, map.z),
        vec4f(uv_from_local(local, mapping), radii),
        vec4f(select(vec2f(shadow.opacity, 0.0), vec2f(0.0, shadow.opacity * f32(!is_crown)), is_oval), mapping.w, mip),
        vec3f((scene.origin + place) * (16.0 / GROUND_PERIOD), shadow.opacity * f32(is_crown)),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let picture = textureSampleLevel(atlas, trilinear, in.at.xy, i32(in.look.z), in.look.w).a;
    let oval = smoothstep(0.0, 0.9, 1.0 - dot(in.at.zw, in.at.zw));
    let leaves = textureSampleLevel(noise, repeating, in.crown.xy, 0.0).r;
    let crown = edge(min(0.62, 1.0 - dot(in.at.zw, in.at.zw)) * 0.8 + leaves - 0.8, 0.06) * saturate(8.0 * oval);
    return vec4f(vec2f(picture, oval) * in.look.xy + vec2f(crown * in.crown.z, 0.0), 0.0, 0.0);
}
