//! The entities' systems, and their properties on seeded cases.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use safari_sim::entity::{self, Ball, Entity, Solid, Steerable, World};
use safari_sim::glam::{DQuat, DVec3, dvec3};

fn step(world: &mut World, controls: DVec3) {
    entity::redirect(world, controls);
    entity::accelerate(world);
    entity::advance(world);
    entity::collide(world);
    entity::teleport(world);
}

fn moving(world: &mut World, place: DVec3, velocity: DVec3) -> Entity {
    let entity = world.spawn(place);
    world.velocity.insert(entity, velocity);
    entity
}

fn block(world: &mut World, place: DVec3, size: DVec3, turn: DQuat) -> Entity {
    let (entity, mut solid) = (world.spawn(place), Solid::new(size));
    solid.turn = turn;
    world.solid.insert(entity, solid);
    entity
}

/// Six thin walls 20 apart, turned as one, with posts inside.
fn room(turn: DQuat, posts: u8) -> World {
    let mut world = World::default();
    for (axis, side) in DVec3::AXES.into_iter().flat_map(|axis| [(axis, -10.0), (axis, 10.0)]) {
        block(&mut world, turn * axis * side, 21.0 - axis * 20.999, turn);
    }
    for n in (0..posts).map(f64::from) {
        block(
            &mut world,
            turn * dvec3(n % 5.0 * 3.0 - 6.5, (n / 5.0).floor() * 3.0 - 6.5, 0.0),
            dvec3(0.5, 0.5, 4.0),
            DQuat::IDENTITY,
        );
    }
    world
}

fn vector(most: f64) -> impl Strategy<Value = DVec3> {
    [-most..most, -most..most, -most..most].prop_map(DVec3::from)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn nothing_passes_through_a_solid_at_any_speed_and_a_bounce_adds_no_energy(
        (turn, posts) in (vector(2.0), 0..25_u8),
        (way, power) in (vector(1.0), -2..7_i32),
        (radius, restitution, friction) in (0.0..0.5, prop_oneof![Just(0.0), Just(1.0), 0.0..1.0], prop_oneof![Just(0.0), 0.0..1.0]),
    ) {
        let turn = DQuat::from_scaled_axis(turn);
        let mut world = room(turn, posts);
        let mut speed = way.length() * libm::pow(10.0, f64::from(power));
        let ball = moving(&mut world, turn * DVec3::Z * 7.0, way.normalize() * speed);
        world.ball.insert(ball, Ball::new(radius, restitution, friction));
        for _ in 0..100 {
            step(&mut world, DVec3::ZERO);
            let (place, now) = (turn.inverse() * *world.place.get(ball).unwrap(), world.velocity.get(ball).unwrap().length());
            prop_assert!(place.abs().max_element() <= 10.0 - radius, "{place}");
            prop_assert!(now <= speed * (1.0 + 1e-12));
            speed = now;
        }
    }

    #[test]
    fn a_paddle_at_any_speed_never_passes_a_ball(speed in 0.01..1e4, gap in 0.6..50.0, own in -9.0..0.0) {
        let mut world = World::default();
        let ball = moving(&mut world, DVec3::X * gap, DVec3::X * own);
        let paddle = block(&mut world, DVec3::ZERO, DVec3::ONE, DQuat::IDENTITY);
        world.steerable.insert(paddle, Steerable::new(speed));
        for _ in 0..50 {
            step(&mut world, DVec3::X);
            prop_assert!(world.place.get(ball).unwrap().x >= world.place.get(paddle).unwrap().x + 0.499);
        }
    }

    #[test]
    fn the_same_controls_give_the_same_world(controls in prop::collection::vec(vector(0.3), 60), velocities in prop::collection::vec(vector(2.0), 9)) {
        let mut world = room(DQuat::IDENTITY, 12);
        for velocity in velocities {
            let ball = moving(&mut world, DVec3::Z * 7.0, velocity);
            world.acceleration.insert(ball, DVec3::NEG_Z * 0.1);
            world.ball.insert(ball, Ball::new(0.2, 0.3, 0.3));
        }
        let paddle = block(&mut world, DVec3::NEG_Z * 9.0, DVec3::splat(3.0), DQuat::IDENTITY);
        world.steerable.insert(paddle, Steerable::new(1.0));
        let ridden = |mut world: World, controls: &[DVec3]| {
            controls.iter().for_each(|&controls| step(&mut world, controls));
            world
        };
        let half_way = ridden(world.clone(), &controls[..30]);
        prop_assert_eq!(ridden(half_way.clone(), &controls[30..]), ridden(world, &controls));
    }
}

#[test]
fn a_ball_bounces_ever_lower_rests_and_wakes_when_it_is_struck() {
    let mut world = World::default();
    block(&mut world, DVec3::NEG_Z, dvec3(900.0, 900.0, 2.0), DQuat::IDENTITY);
    let ball = moving(&mut world, DVec3::Z * 5.0, DVec3::X * 0.1);
    world.acceleration.insert(ball, DVec3::NEG_Z * 0.01);
    world.ball.insert(ball, Ball::new(0.5, 0.6, 0.05));
    let heights: Vec<_> = (0..400)
        .map(|_| {
            step(&mut world, DVec3::ZERO);
            world.place.get(ball).unwrap().z
        })
        .collect();
    let peaks: Vec<_> =
        heights.windows(3).filter(|z| z[0] + 1e-6 < z[1] && z[1] >= z[2]).map(|z| z[1]).collect();
    assert!(peaks.len() > 3 && peaks.is_sorted_by(|a, b| a > b));
    assert!((heights[399] - 0.5).abs() < 1e-6 && !world.velocity.contains(ball));

    let paddle = block(&mut world, dvec3(-20.0, 0.0, 0.5), DVec3::ONE, DQuat::IDENTITY);
    world.steerable.insert(paddle, Steerable::new(40.0));
    step(&mut world, DVec3::X);
    assert_eq!(world.velocity.get(ball).map(|velocity| velocity.x), Some(64.0));
}

#[test]
fn a_portal_puts_a_thing_out_still_moving_and_does_not_take_it_back() {
    let mut world = World::default();
    let ends = [0.0, 100.0].map(|y| world.spawn(DVec3::Y * y));
    world.link(ends[0], ends[1], 1.0);
    let [slow, fast, large] =
        [0.5, 50.0, 0.5].map(|speed| moving(&mut world, DVec3::NEG_X * 1.4, DVec3::X * speed));
    world.ball.insert(large, Ball::new(1.1, 1.0, 0.0));
    (0..3).for_each(|_| step(&mut world, DVec3::ZERO));
    let places = [slow, fast, large].map(|entity| *world.place.get(entity).unwrap());
    assert_eq!(
        (places[0], places[1], places[2].y),
        (dvec3(2.0, 100.0, 0.0), dvec3(101.0, 100.0, 0.0), 0.0)
    );
}

#[test]
fn cull_takes_only_what_cannot_return_and_an_old_id_then_finds_nothing() {
    let mut world = World::default();
    let [leaving, returning, thrown] =
        [1.0, -1.0, 1.0].map(|speed| moving(&mut world, DVec3::Z * 20.0, DVec3::Z * speed));
    world.acceleration.insert(thrown, DVec3::NEG_Z);
    entity::cull(&mut world, DVec3::splat(-9.0), DVec3::splat(9.0));
    assert_eq!(
        [leaving, returning, thrown].map(|entity| world.is_alive(entity)),
        [false, true, true]
    );
    let heir = world.spawn(DVec3::ONE);
    world.place.insert(leaving, DVec3::ZERO);
    assert_eq!([heir, leaving].map(|entity| world.place.get(entity)), [Some(&DVec3::ONE), None]);
}
