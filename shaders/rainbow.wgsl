// A rainbow: a strip round the point opposite the sun, which adds its light in front of the far hills.

override SEGMENTS: f32;
// The angles from that point of the strip's two edges, and of the middle of the bow and half its width.
const EDGES = vec2f(0.5, 0.78);
const BOW = vec2f(0.72, 0.03);
const DISTANCE = 900.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    // The angle from the middle, and the strength.
    @location(0) bow: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let round = 0.5 * TAU * f32(index >> 1u) / SEGMENTS;
    let angle = select(EDGES.x, EDGES.y, (index & 1u) == 1u);
    let away = -vec3f(scene.toward_sun * cos(scene.sun_elevation), sin(scene.sun_elevation));
    let side = vec3f(scene.toward_sun.y, -scene.toward_sun.x, 0.0);
    let way = away * cos(angle) + (side * cos(round) + cross(away, side) * sin(round)) * sin(angle);
    let strength = scene.rainbow * smoothstep(-0.03, 0.1, way.z) * (1.0 - 0.7 * saturate(way.z));
    return Varyings(clip_from_world(scene.eye + way * DISTANCE, 0.0), vec2f(angle, strength));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // Red is outermost, and the sky is a little brighter inside the bow.
    let across = (in.bow.x - BOW.x) / BOW.y;
    let bands = saturate(1.0 - abs(across - vec3f(0.45, 0.0, -0.5)) / vec3f(0.62, 0.55, 0.6));
    let violet = 0.35 * saturate(1.0 - abs(across + 0.9) / 0.35);
    let within = 0.14 * smoothstep(EDGES.x, BOW.x, in.bow.x) * smoothstep(0.0, 1.2, -across);
    let light = bands * bands * (3.0 - 2.0 * bands) * vec3f(1.0, 0.75, 0.8) + vec3f(violet, 0.0, violet) + within;
    let cover = 0.3 * in.bow.y * saturate(1.2 - abs(across));
    return vec4f(select(0.32, 0.42, TAKES_LINEAR) * light * in.bow.y, cover);
}
