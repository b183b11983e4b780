// The stars and the moon: an instance is a small quad, placed as the skyline is.

// The darkness at which the moon begins to show.
override DUSK: f32;
const MOON = vec3f(0.98, 0.95, 0.84);
const MOONLIGHT = vec3f(0.55, 0.66, 0.9);
// As a share of the focal length, and the halo's as a multiple of that.
const MOON_RADIUS = 0.036;
const HALO = 4.5;
// Toward the sun, which has set below it and to its left.
const MOON_LIT_FROM = vec3f(-0.74, -0.5, 0.45);

struct Body {
    @location(0) direction: vec2f,
    @location(1) height: f32,
    // The moon's is below 0.
    @location(2) brightness: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // From the middle, in radii.
    @location(0) within: vec2f,
    // A star's colour and strength. The moon's strength is below 0.
    @location(1) @interpolate(flat, either) light: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, body: Body) -> Varyings {
    let depth = dot(body.direction, scene.ahead);
    let centre = vec2f(dot(body.direction, scene.right) / max(depth, 0.1), body.height) * scene.focal_length;

    // A star is never under a pixel wide, so it can't flicker as it moves. The brightest come first.
    let wanted = (0.4 + 0.6 * body.brightness) * scene.pixel_scale;
    var radius = max(wanted, 0.85);
    let clearness = 1.0 - veil(body.height);
    let random = fract(body.height * 977.0);
    let twinkle = 0.85 + 0.15 * sin(TAU * (random + scene.phase * floor(9.0 + 14.0 * random)));
    let risen = saturate(3.0 * (scene.starlight - 0.45 + 0.45 * sqrt(body.brightness))) * saturate(7.0 * body.height - 0.2);
    var strength = (0.3 + 0.7 * body.brightness) * twinkle * risen * wanted / radius * clearness * clearness;
    var reach = 2.0;
    if body.brightness < 0.0 {
        radius = MOON_RADIUS * scene.focal_length;
        strength = -saturate(1.8 * (scene.darkness - DUSK)) * saturate(30.0 * body.height) * (0.3 + 0.7 * clearness);
        reach = HALO;
    }
    let within = (corner(index) * 2.0 - 1.0) * reach;
    return Varyings(
        select(vec4f(0.0, 0.0, -1.0, 1.0), clip_from_sky(centre + within * radius), depth > 0.1),
        within,
        vec4f(mix(vec3f(0.76, 0.85, 1.0), vec3f(1.0, 0.94, 0.82), random), strength),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let squared = dot(in.within, in.within);
    let spot = saturate(1.0 - squared / 4.0);
    let star = premultiplied_from_srgb(in.light.rgb, spot * spot * spot * in.light.a);

    let disc = inside(1.0 - squared);
    let normal = vec3f(in.within, sqrt(saturate(1.0 - squared)));
    let lit = disc * mix(0.03, 1.0, smoothstep(-0.03, 0.12, dot(normal, MOON_LIT_FROM)));
    let seas = textureSampleLevel(noise, repeating, in.within * 0.075 + 0.31, 0.0).r;
    let face = premultiplied_from_srgb(MOON * (1.0 - 0.17 * smoothstep(0.48, 0.54, seas)), lit);
    let fading = saturate(1.0 - sqrt(squared) / HALO);
    let halo = premultiplied_from_srgb(MOONLIGHT, 0.16 * fading * fading * fading * (1.0 + 40.0 * dither(in.clip.xy)));
    return select(star, (face + halo * (1.0 - lit)) * -in.light.a, in.light.a < 0.0);
}
