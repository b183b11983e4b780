// Every standing thing, in the light of the hour. Each vertex works out the light and the air where it is.

// At most one is set: whether it is mirrored in the water, or about its own foot for a wet road.
override IN_WATER: bool = false;
override IN_ROAD: bool = false;

// A lamp at night is so many times brighter than white, and so blooms.
const GLOW = 7.0;
// Others' shadows reach this far up a sprite.
const SHADOW_HEIGHT = 7.0;
// A wet road mirrors nothing further off than this.
const ROAD_MIRROR_REACH = 320.0;

@vertex
fn vertex(@builtin(vertex_index) index: u32, group: Group) -> Varyings {
    let sprite = billboard(group, index);
    var quad = sprite.quad;
    if IN_WATER || IN_ROAD {
        let level = select(sprite.anchor.z, scene.mirror_level, IN_WATER);
        let is_on_a_road = sprite.shape != ROD && distance(sprite.anchor, scene.eye) < ROAD_MIRROR_REACH;
        let shows = select(is_on_a_road, sprite.anchor.z > level - 0.5, IN_WATER) && sprite.finish != GRASSY;
        let image = vec3f(sprite.world.xy, 2.0 * level - sprite.world.z);
        quad.clip = select(vec4f(0.0, 0.0, -1.0, 1.0), clip_from_world(image, 0.03), shows);
        quad.uv.z = min(quad.uv.z + 1.0, log2(BLOCK));
    }
    return varyings(quad, exposure(sprite));
}

fn exposure(sprite: Billboard) -> Exposure {
    var tint = vec4f(linear_from_srgb(sprite.tint.rgb), sprite.tint.a);
    let offset = sprite.anchor.xy - scene.eye.xy;
    let distance = max(length(offset), 0.01);
    let to_light = light_in_picture(sprite.side, -offset / distance);
    // A triangle's corners stand well outside its picture, and would take light and air from there.
    let height = select(clamp(sprite.world.z - sprite.anchor.z, 0.0, sprite.size), 0.0, sprite.shape == ROD);
    let place = select(sprite.anchor + vec3f(0.0, 0.0, height), sprite.world, sprite.shape >= CARD);
    var air = haze(place);
    if sprite.finish == GLOWING {
        air.a *= air.a;
        return Exposure(tint, vec3f(1.0), vec3f(0.0), to_light, 0.0, air, GLOW * max(scene.lamp, scene.darkness));
    }

    // A thing's own shadow falls away from the light, so it reads the map a little toward it.
    let is_grass = sprite.finish == GRASSY;
    let shadows = read_shadows(shadow_coordinates(offset + scene.toward_light * select(0.4 + 0.3 * sprite.size, 0.0, is_grass)));
    let reach = select(0.8 * vec2f(1.0, saturate(1.0 - sprite.size / SHADOW_HEIGHT)) * saturate(2.0 - distance / 40.0), vec2f(1.0), is_grass);
    let behind = smoothstep(-0.1, 0.85, -to_light.z) * scene.lowness;
    // The light goes evenly from its foot to its top, so a sprite that the cull has cropped looks the same.
    let ends = open_sky_up(place - vec3f(0.0, 0.0, height), sprite.size) * (1.0 - shadows.x * reach);
    var key = scene.key * mix(ends.x, ends.y, height / max(sprite.size, 1e-6));
    var shade = scene.shade * (1.0 - 0.55 * behind);
    var toward = to_light;
    if is_grass {
        // It is lit as the ground is, from above, and a gust turns its paler side up.
        shade = scene.shade * shadows.y;
        key *= scene.level_share * (1.0 + 0.5 * scene.wind * sprite.gust);
        // Some of the ground shows through it, and with that the light on the slope.
        tint.a *= 0.55 + 0.45 / (1.0 + 0.08 * distance);
        toward = normalize(vec3f(0.35 * to_light.x, 0.4, 0.8));
    }
    // The beam is low, so it reaches little of a tall thing.
    let lamp = scene.lamp * lamplight(beam_from_offset(offset)) / (1.0 + 0.05 * sprite.size * sprite.size);
    return Exposure(tint, shade + LAMPLIGHT * lamp, key, toward, scene.muting * (1.0 - 0.25 * lamp), air, 0.0);
}
