//! What entities cost, by their number: `cargo bench -p safari-benches --bench entities`.

use divan::Bencher;
use safari_sim::entity::{self, Ball, Solid, World};
use safari_sim::glam::{DVec3, dvec3};

fn main() {
    divan::main();
}

const COUNTS: [u32; 3] = [1000, 10_000, 100_000];

/// Balls that bounce for ever on a floor, four metres apart, with a post for each so many of them.
fn field(balls: u32, balls_per_post: u32) -> World {
    let (mut world, side) = (World::default(), balls.isqrt());
    let floor = world.spawn(DVec3::NEG_Z);
    world.solid.insert(floor, Solid::new(dvec3(1e6, 1e6, 2.0)));
    let ends = [0.0, 40.0].map(|y| world.spawn(dvec3(9.0, y, 1.0)));
    world.link(ends[0], ends[1], 1.0);
    for n in 0..balls {
        let (place, angle) =
            (dvec3((n % side).into(), (n / side).into(), 0.25) * 4.0, f64::from(n));
        let ball = world.spawn(place + DVec3::Z * angle.sin().abs());
        world.velocity.insert(ball, dvec3(angle.cos(), angle.sin(), 0.0) * 0.2);
        world.acceleration.insert(ball, DVec3::NEG_Z * 0.01);
        world.ball.insert(ball, Ball::new(0.25, 1.0, 0.0));
        if (n + 1) % balls_per_post == 0 {
            let post = world.spawn(place + dvec3(2.0, 2.0, 0.0));
            world.solid.insert(post, Solid::new(dvec3(1.0, 1.0, 9.0)));
        }
    }
    world
}

fn step(world: &mut World) {
    entity::redirect(world, DVec3::ZERO);
    entity::accelerate(world);
    entity::advance(world);
    entity::collide(world);
    entity::teleport(world);
    entity::cull(world, DVec3::splat(-1e6), DVec3::splat(1e6));
}

/// Every system, with a floor and a portal.
#[divan::bench(args = COUNTS)]
fn moving(bencher: Bencher, balls: u32) {
    let mut world = field(balls, u32::MAX);
    bencher.bench_local(|| step(&mut world));
}

/// The same among a post for every four balls, so that both sides of the collisions grow.
#[divan::bench(args = COUNTS)]
fn among_posts(bencher: Bencher, balls: u32) {
    let mut world = field(balls, 4);
    bencher.bench_local(|| step(&mut world));
}
