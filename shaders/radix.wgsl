// One pass of a stable radix sort of keys with their values, by one digit of eight bits: `count` each tile's
// digits, `scan` the counts, and `scatter`. Pairs that were dropped are left out.
//
// A sort in a single pass is quicker, but its workgroups wait on each other, which can hang some GPUs. Nor are
// subgroups used, as their size varies and GL has none.

struct Pass {
    shift: u32,
    tiles: u32,
    // The pairs that there were before any was left out.
    total: u32,
    unused: u32,
}

@group(0) @binding(0) var<uniform> this_pass: Pass;
// The last is how many pairs were not dropped.
@group(0) @binding(1) var<storage> draw: array<u32, 6>;
@group(0) @binding(2) var<storage> unsorted: array<vec2u>;
// Each digit's total, and then for each digit its count in each tile. The scan makes those running sums.
@group(0) @binding(3) var<storage, read_write> counts: array<u32>;
@group(0) @binding(4) var<storage, read_write> sorted: array<vec2u>;

const WORDS = THREADS / 32u;

var<workgroup> histogram: array<atomic<u32>, THREADS>;
var<workgroup> sums: array<u32, THREADS>;
// For each digit, a bit for each thread that has it.
var<workgroup> holders: array<atomic<u32>, WORDS * THREADS>;

fn length_of_input() -> u32 {
    return select(draw[5], this_pass.total, this_pass.shift == 0u);
}

fn pair_at(index: u32) -> vec2u {
    if index < length_of_input() {
        return unsorted[index];
    }
    return vec2u(DROPPED);
}

fn digit_of(pair: vec2u) -> u32 {
    return (pair.x >> this_pass.shift) & (THREADS - 1u);
}

fn count_index(digit: u32, tile: u32) -> u32 {
    return THREADS + digit * this_pass.tiles + tile;
}

// The sum of the values of the threads before this one.
fn sum_before(thread: u32, value: u32) -> u32 {
    var sum = value;
    for (var step = 1u; step < THREADS; step <<= 1u) {
        sums[thread] = sum;
        workgroupBarrier();
        sum += select(0u, sums[(thread - step) & (THREADS - 1u)], thread >= step);
        workgroupBarrier();
    }
    return sum - value;
}

@compute @workgroup_size(THREADS)
fn count(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    atomicStore(&histogram[thread], 0u);
    workgroupBarrier();
    for (var first = 0u; first < TILE; first += THREADS) {
        let pair = pair_at(tile.x * TILE + first + thread);
        if pair.x != DROPPED {
            atomicAdd(&histogram[digit_of(pair)], 1u);
        }
    }
    workgroupBarrier();
    counts[count_index(thread, tile.x)] = atomicLoad(&histogram[thread]);
}

// A workgroup for each digit. Each thread takes a run of the tiles.
@compute @workgroup_size(THREADS)
fn scan(@builtin(workgroup_id) digit: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = (this_pass.tiles + THREADS - 1u) / THREADS;
    let start = count_index(digit.x, min(thread * run, this_pass.tiles));
    let end = count_index(digit.x, min((thread + 1u) * run, this_pass.tiles));
    var own = 0u;
    for (var index = start; index < end; index++) {
        own += counts[index];
    }
    var sum = sum_before(thread, own);
    for (var index = start; index < end; index++) {
        let count = counts[index];
        counts[index] = sum;
        sum += count;
    }
    if thread == THREADS - 1u {
        counts[digit.x] = sum;
    }
}

// How many of the first `threads` threads have a digit.
fn holders_among(digit: u32, threads: u32) -> u32 {
    var found = 0u;
    for (var word = 0u; 32u * word < threads; word++) {
        let beyond = 32u - min(threads - 32u * word, 32u);
        found += countOneBits(atomicLoad(&holders[word * THREADS + digit]) << beyond);
    }
    return found;
}

@compute @workgroup_size(THREADS)
fn scatter(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    if tile.x * TILE >= length_of_input() {
        return;
    }
    // Where the next pair goes whose digit is this thread's number.
    var next = sum_before(thread, counts[thread]) + counts[count_index(thread, tile.x)];
    for (var first = 0u; first < TILE; first += THREADS) {
        sums[thread] = next;
        for (var word = 0u; word < WORDS; word++) {
            atomicStore(&holders[word * THREADS + thread], 0u);
        }
        workgroupBarrier();
        let pair = pair_at(tile.x * TILE + first + thread);
        let digit = digit_of(pair);
        if pair.x != DROPPED {
            atomicOr(&holders[(thread / 32u) * THREADS + digit], 1u << (thread % 32u));
        }
        workgroupBarrier();
        if pair.x != DROPPED {
            sorted[sums[digit] + holders_among(digit, thread)] = pair;
        }
        next += holders_among(thread, THREADS);
        workgroupBarrier();
    }
}
