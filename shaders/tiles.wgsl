// How the compute shaders share out their items: a tile of them to each workgroup.

// There is a thread for each value of a digit of the sort.
const THREADS = 256u;
override TILE: u32;
// The key of a sprite that has been culled.
const DROPPED = 0xFFFFFFFFu;
