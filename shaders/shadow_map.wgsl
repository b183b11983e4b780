// The shadow map, for the passes that draw the ground and what stands on it.

@group(2) @binding(0) var shadow_map: texture_2d<f32>;

// A point of the ground, from the eye, as the map's uv times w, and then w.
fn shadow_coordinates(offset: vec2f) -> vec3f {
    let map = map_from_offset(offset);
    return vec3f(0.5 * (map.z + vec2f(map.x, -map.y)), map.z);
}

// How much of the key light is hidden, and how much of the sky's is left.
fn read_shadows(coordinates: vec3f) -> vec2f {
    let shadows = textureSampleLevel(shadow_map, clamped, coordinates.xy / coordinates.z, 0.0).rg;
    return vec2f(shadows.x, 1.0 - shadows.y);
}

// The light on the ground, where the sky and the key light would give these.
fn shadowed(shade: vec3f, key: vec3f, coordinates: vec3f) -> vec3f {
    let shadows = read_shadows(coordinates);
    return (shade + key * (1.0 - shadows.x)) * shadows.y;
}

