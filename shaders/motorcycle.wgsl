// The motorcycle, in the same light as the ground just ahead of it.

const BACKLIGHT = vec3f(1.0, 0.85, 0.57);
// How much of the headlamp's light comes back to it, and how much passing shadows darken it.
const SPILL = 0.07;
const DAPPLE = 0.7;

@vertex
fn vertex(@builtin(vertex_index) index: u32, part: ScreenSprite) -> Varyings {
    let shadows = read_shadows(shadow_coordinates(2.5 * scene.ahead));
    let key = scene.key * open_sky(scene.eye) * (1.0 - DAPPLE * shadows.x);
    // The rider looks down on it, so a light from ahead still reaches its top.
    let upright = light_in_picture(side_of(part), -scene.ahead);
    let to_light = vec3f(upright.x, 0.88 * upright.y - 0.47 * upright.z, 0.88 * upright.z + 0.47 * upright.y);
    let shade = scene.shade + LAMPLIGHT * SPILL * scene.lamp;
    return varyings(screen_quad(part, index, 1.0), Exposure(
        vec4f(1.0, 1.0, 1.0, part.opacity),
        mix(shade, max(shade, BACKLIGHT), part.backlight),
        key * (1.0 - 0.8 * part.backlight),
        to_light,
        0.6 * scene.muting * (1.0 - part.backlight),
        vec4f(scene.near_haze, 0.02),
        0.0,
    ));
}
