// A grid over the level picture, behind the terrain. An instance is one column.

override COLUMNS: f32;
override ROWS: f32;

// A vertex, in pixels from the middle of the horizon.
fn grid_in_sky(index: u32, column: u32) -> vec2f {
    // The first row reaches from the picture's foot to the horizon. The rest are closest just above that.
    let horizon_y = -scene.rise * scene.focal_length;
    let lowest = clamp(horizon_y, -scene.half_level.y, scene.half_level.y);
    let share = (f32(index >> 1u) - 1.0) / (ROWS - 1.0);
    let y = select(mix(lowest, scene.half_level.y, share * (0.4 + 0.6 * share)), -scene.half_level.y, share < 0.0);
    let x = (2.0 * f32(column + (index & 1u)) / COLUMNS - 1.0) * scene.half_level.x;
    return vec2f(x, y - horizon_y);
}

