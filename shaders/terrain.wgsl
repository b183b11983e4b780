// The terrain. Its vertices say how dry, wooded and rocky the ground is, and how it faces the light. Each
// pixel turns that into flat shapes with ragged edges.

// How far the fine grain shows, on a picture 600 high.
const FINE_WITHIN = 60.0;
// The thickness of a bed of rock, in metres.
const BED = 16.0;
// The width of the edge between two colours of the ground.
const CRISP = 0.016;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) @interpolate(perspective, centroid) cover: vec4f,
    // How far it is turned toward the light, the water's depth, the broad noise, and the doublings of
    // distance beyond the fine grain.
    @location(2) surface: vec4f,
    @location(3) @interpolate(perspective, centroid) haze: vec4f,
}

@vertex
fn vertex(ground: GroundVertex) -> Varyings {
    let beyond = log2(max(distance(ground.place.xy, scene.eye.xy), 1.0) / (FINE_WITHIN * sqrt(scene.pixel_scale)));
    return Varyings(
        clip_from_world(ground.place.xyz, 0.0),
        ground.place.xyz,
        ground.cover,
        vec4f(toward_the_light(ground), ground.place.w, broad_noise(ground), beyond),
        haze(ground.place.xyz),
    );
}

// The dark foot of each bed of rock. Beds are left out where they would be too thin to see.
fn strata(height: f32, ragged: f32) -> f32 {
    let uneven = abs(fract(0.375 * height) - 0.5);
    let beds = abs(fract(height + 0.7 * ragged + uneven) - 0.5) - 0.45 * uneven - 0.5 * ragged;
    let span = max(fwidth(height), 0.004);
    return 1.0 - 0.32 * edge(-beds, 1.5 * span) * saturate(1.5 - 4.0 * span);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // One read of the noise serves: fine near the eye, and broad beyond. It fades out where they meet.
    let beyond = in.surface.w;
    let is_near = beyond < 0.0;
    let place = (scene.origin + in.world.xy) / GROUND_PERIOD;
    let sample = textureSample(noise, repeating, place * select(BROAD, FINE, is_near)).rg - 0.5;
    let strength = saturate(1.5 * abs(beyond) - 0.15);
    let grain = sample * strength;
    let far = 0.45 * mix(in.surface.z, sample.r, strength) + 0.3 * grain.g;
    let ragged = select(far, 0.45 * in.surface.z + 0.25 * grain.r, is_near);

    let dryness = in.cover.x + clamp(0.7 - 0.35 * beyond, 0.35, 1.0) * ragged;
    let beds = (scene.elevation + in.world.z) / BED + 2.0 * in.surface.z;
    // An edge is never under a pixel wide, or it would crawl.
    let fields = vec4f(dryness, in.cover.yzw + vec3f(0.6, -0.7, 0.5) * ragged);
    let widths = max(fwidth(fields), vec4f(CRISP));
    var own = mix(scene.lush, scene.grass, edge(fields.x - 0.38, widths.x));
    own = mix(own, scene.dry, edge(fields.x - 0.62, widths.x));
    own = mix(own, scene.wood * (1.0 + 1.3 * grain.g), edge(fields.y - 0.5, widths.y));
    own = mix(own, scene.rock * strata(beds, ragged), edge(fields.z - 0.5, widths.z));
    own = mix(own, SNOW, edge(fields.w - 0.5, widths.w));
    own = mix(own, sand(), edge(in.surface.y + 0.1 + 0.9 * ragged, max(fwidth(in.surface.y), 0.04)));
    own *= 1.0 + 0.2 * grain.g;

    let offset = in.world.xy - scene.eye.xy;
    let turned = in.surface.x * (1.0 + 0.5 * ragged) + 0.05 * ragged;
    // A gust turns the grass's paler side up.
    let gust = 1.0 + 0.3 * scene.wind * gusts(in.world.xy + 30.0 * in.surface.z).x * saturate(1.0 - 0.5 * beyond);
    let key = scene.key * gust * sunlit(turned, max(fwidth(turned), 0.02)) * open_sky(in.world + vec3f(0.0, 0.0, 3.0 * ragged));
    let shade = scene.shade * (1.0 + 0.45 * clamp(turned, -0.6, 0.3));
    let light = shadowed(shade, key, shadow_coordinates(offset)) + LAMPLIGHT * scene.lamp * lamplight(beam_from_offset(offset));
    return premultiplied(mix(own * light, in.haze.rgb, in.haze.a), 1.0);
}
