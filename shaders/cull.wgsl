// Culling on the GPU. `cull` gives each sprite its key for the sort, and `pack` makes the instances of those
// that were kept, in their sorted order. Each rule here has a twin in the `sprites` module, which is the reference.

// Whether it keeps what may cast a shadow into the picture, in the frame's order, and not what is in view.
override CASTERS: bool;
// The flag beside a shape, of a plant that grows as its wood thins out.
override THICKENS: u32;
// A billboard fades out as its size falls from twice this many pixels to this many.
override SMALLEST: f32;
// The bits of the nearest squared distance that has a key of its own, and the greatest key.
override NEAREST: u32;
override LAST_KEY: u32;
override KEY_SHIFT: u32;
// A plant fades in over this share of its reach.
override FADING: f32;

// The sprites of this dispatch, each of which has its number among them.
struct View {
    eye: vec3f,
    focal_length: f32,
    ahead: vec2f,
    right: vec2f,
    half_level: vec2f,
    rise: f32,
    near: f32,
    // `Casting`, field by field.
    stretch: f32,
    spread: f32,
    behind: f32,
    rows: f32,
    reach: f32,
    highest: f32,
    spans: u32,
    total: u32,
}

// A batch or the frame's list: a run of the stored sprites.
struct Span {
    offset: vec3f,
    // The number of its first sprite, and where that is stored.
    first: u32,
    stored_at: u32,
    // `Ring`, field by field. `far` is 0 if it has none.
    near: f32,
    far: f32,
    morph_from: f32,
    reach: f32,
    thin_from: f32,
    thin_to: f32,
    unused: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage> spans: array<Span>;
// A buffer may be larger than one binding, so these two are windows, which start at the sprites in `windows`.
@group(0) @binding(2) var<storage> stored: array<Instance>;
@group(0) @binding(3) var<uniform> windows: vec4u;
@group(0) @binding(4) var<storage, read_write> pairs: array<vec2u>;
@group(0) @binding(5) var<storage, read_write> draw: Draw;
@group(0) @binding(6) var<storage, read_write> instances: array<Instance>;

// The arguments of an indexed draw, and then the count of sprites.
struct Draw {
    arguments: array<u32, 5>,
    kept: atomic<u32>,
}

var<workgroup> kept_here: atomic<u32>;

// Clears the lowest bit, so that no compiler can fuse or reorder the arithmetic on either side.
fn settled(value: vec2f) -> vec2f {
    return bitcast<vec2f>(bitcast<vec2u>(value) & vec2u(0xFFFFFFFEu));
}

fn squared_length(offset: vec2f) -> f32 {
    let squares = settled(offset * offset);
    return squares.x + squares.y;
}

fn span_of(number: u32) -> Span {
    var found = 0u;
    for (var step = (1u << firstLeadingBit(view.spans)); step > 0u; step >>= 1u) {
        let next = min(found + step, view.spans - 1u);
        found = select(found, next, spans[next].first <= number);
    }
    return spans[found];
}

// A stored sprite as it stands in this frame. Its size is 0 if it doesn't show.
fn placed(span: Span, as_stored: Instance) -> Instance {
    var sprite = as_stored;
    sprite.place += vec4f(span.offset, 0.0);
    if span.far > 0.0 {
        let squared = squared_length(sprite.place.xy);
        let distance = sqrt(squared);
        let opacity = u32(clamp((span.reach - distance) * (255.0 / (FADING * span.reach)), 0.0, 255.0));
        let thinned = saturate((distance - span.thin_from) / (span.thin_to - span.thin_from));
        let shows = opacity > 0u && squared >= span.near * span.near && squared < span.far * span.far;
        sprite.place.z += bitcast<f32>(sprite.packed.x) * saturate((distance - span.morph_from) / (span.far - span.morph_from));
        sprite.place.w *= f32(shows) * select(1.0, 1.0 + thinned, ((sprite.packed.w >> 16u) & THICKENS) != 0u);
        sprite.packed.z = (sprite.packed.z & 0xFFFFFFu) | (opacity << 24u);
    }
    return sprite;
}

fn view_from_world(world: vec3f) -> vec3f {
    let offset = world - view.eye;
    let depth = dot(offset.xy, view.ahead);
    return vec3f(dot(offset.xy, view.right), offset.z - view.rise * depth, depth);
}

fn pixels_at(metres: f32, place: vec3f) -> f32 {
    return metres * view.focal_length / max(view_from_world(place).z, view.near);
}

// From a rod's place to its middle. Each product is rounded just once.
fn half_rod(sprite: Instance) -> vec3f {
    let axis = vec3f((sprite.packed.xxy >> vec3u(0u, 16u, 0u)) & vec3u(0xFFFFu)) - 32768.0;
    let half = axis * (sprite.place.w * (1.0 / 65536.0));
    return vec3f(settled(half.xy), half.z);
}

fn thickness(rod: Instance) -> f32 {
    return form_of(rod).w * 65.535;
}

fn is_in_view(sprite: Instance, centre: vec3f, bounds: vec4f) -> bool {
    let shape = shape_of(sprite);
    let at = view_from_world(centre);
    if shape >= CARD {
        let card = length(max(abs(bounds.xy), abs(bounds.zw))) * sprite.place.w;
        let radius = select(card, 0.5 * sprite.place.w + thickness(sprite), shape == ROD);
        let reach = view.half_level * ((at.z + radius) / view.focal_length) + radius * (1.0 + abs(view.rise));
        return at.z + radius >= view.near && all(abs(at.xy) <= reach);
    }
    let scale = view.focal_length / at.z;
    let pixels = sprite.place.w * scale;
    let box = at.xyxy * scale + select(bounds, vec4f(-bounds.z, bounds.y, -bounds.x, bounds.w), shape == MIRRORED) * pixels;
    return at.z >= view.near && pixels > SMALLEST && all(box.xy < view.half_level) && all(box.zw > -view.half_level);
}

fn may_cast(sprite: Instance, bounds: vec4f) -> bool {
    let at = view_from_world(sprite.place.xyz);
    let reach = max(abs(bounds.xy), abs(bounds.zw));
    let radius = sprite.place.w * (reach.x + view.stretch * reach.y);
    let w = max(at.z - radius, 0.0) + view.behind;
    let is_on_the_map = at.z > -radius && at.z < view.reach && abs(at.x) - radius < (at.z + radius) * view.spread;
    let casts = look_up(slot_of(sprite), MATERIAL).z > 0.0 && shape_of(sprite) != ROD && sprite.place.z < view.highest;
    return casts && is_on_the_map && 2.0 * radius * view.rows > w * w;
}

fn key_of(sprite: Instance) -> u32 {
    let bounds = look_up(slot_of(sprite), BOUNDS);
    if !(sprite.place.w > 0.0 && bounds.z > bounds.x) {
        return DROPPED;
    } else if CASTERS {
        return select(DROPPED, 0u, may_cast(sprite, bounds));
    }
    var centre = sprite.place.xyz;
    if shape_of(sprite) == ROD {
        centre = vec3f(settled(centre.xy), centre.z) + half_rod(sprite);
    }
    let squared = bitcast<u32>(squared_length(settled(centre.xy) - view.eye.xy));
    let key = LAST_KEY - min((max(squared, NEAREST) - NEAREST) >> KEY_SHIFT, LAST_KEY);
    return select(DROPPED, key, is_in_view(sprite, centre, bounds));
}

@compute @workgroup_size(THREADS)
fn cull(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&kept_here, 0u);
    }
    workgroupBarrier();
    var kept = 0u;
    for (var number = tile.x * TILE + thread; number < min((tile.x + 1u) * TILE, view.total); number += THREADS) {
        let span = span_of(number);
        let index = span.stored_at + (number - span.first) - windows.x;
        if index < arrayLength(&stored) {
            let key = key_of(placed(span, stored[index]));
            pairs[number] = vec2u(key, number);
            kept += u32(key != DROPPED);
        }
    }
    atomicAdd(&kept_here, kept);
    workgroupBarrier();
    if thread == 0u {
        atomicAdd(&draw.kept, atomicLoad(&kept_here));
    }
}

// Gives a sprite its slot, its material, and the shape and opacity that suit its size.
fn finished(as_placed: Instance) -> Instance {
    var sprite = as_placed;
    var shape = shape_of(sprite);
    let detail = look_up(slot_of(sprite), DETAIL);
    let material = vec2u(look_up(slot_of(sprite), MATERIAL).xy);
    var pixels = pixels_at(sprite.place.w, sprite.place.xyz);
    if shape == ROD {
        let ends = vec2f(pixels_at(1.0, sprite.place.xyz), pixels_at(1.0, sprite.place.xyz + 2.0 * half_rod(sprite)));
        pixels = max(thickness(sprite) * min(ends.x, ends.y), 1.0);
    } else if shape != CARD {
        let opacity = f32(sprite.packed.z >> 24u) * min(pixels / SMALLEST - 1.0, 1.0);
        sprite.packed = vec4u(0u, 0xFFFFFFFFu, (sprite.packed.z & 0xFFFFFFu) | (u32(opacity) << 24u), sprite.packed.w);
        shape |= select(0u, TRIANGLE, pixels < detail.w);
    }
    let slot = slot_of(sprite) + select(slot_for(detail, pixels), CLOSE_UP, pixels > detail.z);
    sprite.packed.w = slot | (shape << 16u) | (material.x << 20u) | (material.y << 24u);
    return sprite;
}

@compute @workgroup_size(THREADS)
fn pack(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    // Sprites are drawn four to an instance, so the last is filled up with some of no size.
    let kept = atomicLoad(&draw.kept);
    let groups = (kept + 3u) / 4u;
    if tile.x == 0u && thread == 0u {
        draw.arguments[1] = select(groups, kept, CASTERS);
    }
    for (var out = tile.x * TILE + thread; out < min((tile.x + 1u) * TILE, arrayLength(&instances)); out += THREADS) {
        let rank = windows.y + out;
        if rank < kept {
            let number = pairs[rank].y;
            let span = span_of(number);
            let index = span.stored_at + (number - span.first) - windows.x;
            if index < arrayLength(&stored) {
                var sprite = placed(span, stored[index]);
                if !CASTERS {
                    sprite = finished(sprite);
                }
                instances[out] = sprite;
            }
        } else if rank < 4u * groups {
            instances[out] = Instance();
        }
    }
}
