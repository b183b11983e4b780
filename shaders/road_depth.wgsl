// A depth pre-pass of the near road's middle. It draws no colour, and saves shading the terrain under it.

// Less than any sprite's, so that it hides none.
const PULL = 0.012;
// The road's ragged edge never comes this far in.
const MIDDLE = 0.93;

struct Piece {
    @location(0) centres: vec4f,
    @location(1) edges: vec4f,
    @location(2) distance: f32,
    @location(3) heights: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, piece: Piece) -> @builtin(position) vec4f {
    let at = corner(index);
    let centre = select(vec3f(piece.centres.xy, piece.heights.x), vec3f(piece.centres.zw, piece.heights.y), at.y > 0.5);
    let edge = select(vec3f(piece.edges.xy, piece.heights.z), vec3f(piece.edges.zw, piece.heights.w), at.y > 0.5);
    return clip_from_world(centre + edge * (at.x * 2.0 - 1.0) * MIDDLE, PULL);
}

@fragment
fn fragment() {}
