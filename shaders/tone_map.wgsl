// The last pass: adds the bloom and the shafts, and brings what is brighter than white down to it.

@group(2) @binding(0) var bloom: texture_2d<f32>;
@group(3) @binding(0) var shafts: texture_2d<f32>;

// Below this, a colour is shown exactly as it was shaded.
const KNEE = 0.75;
const BLOOM = 0.55;

// It keeps the hue, and lets only the very brightest go to white.
fn tone_mapped(light: vec3f) -> vec3f {
    let peak = max(max(light.r, light.g), max(light.b, KNEE));
    let shown = 1.0 - (1.0 - KNEE) * exp((KNEE - peak) / (1.0 - KNEE));
    let burnt = max(peak - 1.0, 0.0);
    return mix(light / peak, vec3f(1.0), burnt / (burnt + 5.0)) * shown;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let shaded = textureLoad(source, vec2u(in.clip.xy), 0);
    // The bloom is a sum, with one more term for each doubling of the picture's size.
    let terms = log2(max(scene.half_size.y / 16.0, 2.0));
    var light = shaded.rgb + blurred(bloom, in.uv).rgb * (BLOOM / terms);
    if scene.shafts > 0.0 {
        let scattered = blurred(shafts, in.uv).r * mix(0.35, 1.0, saturate(shaded.a));
        light += scene.sunward_haze * scene.shafts * scattered;
    }
    let srgb = srgb_from_linear(tone_mapped(light));
    return premultiplied_from_srgb(srgb + dither(in.clip.xy), 1.0);
}
