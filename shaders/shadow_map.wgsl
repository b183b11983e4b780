// The shadow map, for the passes that draw the ground and its grass.

@group(2) @binding(0) var shadow_map: texture_2d<f32>;
@group(2) @binding(1) var clamped: sampler;

// What a full shadow leaves of the light.
const SHADOW = vec3f(0.34, 0.47, 0.66);

// A point of the ground, from the eye, as the map's uv times w, and then w.
fn shadow_coordinates(offset: vec2f) -> vec3f {
    let map = map_from_offset(offset);
    return vec3f(0.5 * (map.z + vec2f(map.x, -map.y)), map.z);
}

fn shadowed(light: vec3f, coordinates: vec3f) -> vec3f {
    let shadow = textureSampleLevel(shadow_map, clamped, coordinates.xy / coordinates.z, 0.0).r;
    return light * mix(vec3f(1.0), SHADOW, shadow);
}
