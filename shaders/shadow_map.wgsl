// The shadow map, for the passes that draw the ground and its grass.

@group(2) @binding(0) var shadow_map: texture_2d<f32>;
@group(2) @binding(1) var clamped: sampler;

// Whether to read the noise for each pixel, which takes a software rasteriser a quarter of its time.
override TEXTURED: bool = true;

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

// From -0.5 to 0.5 in two channels, for a place in periods of the noise. Untextured, it is a cheap
// pattern with no mips, which `strength` must fade out before it shimmers.
fn ground_noise(place: vec2f, strength: f32) -> vec2f {
    if TEXTURED {
        return textureSample(noise, repeating, place).rg - 0.5;
    }
    let warp = abs(fract(place.yx * vec2f(5.0, 7.0)) - 0.5);
    let waves = abs(fract(place * vec2f(9.0, 11.0) + 1.7 * warp) - 0.5);
    return strength * vec2f(waves.x - waves.y, waves.x + waves.y - 0.5);
}
