//! Properties of the grids, on seeded cases.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use safari_sim::glam::{DVec2, IVec2};
use safari_sim::grid::{Arc, DenseGrid, Fan, Grid, Ray, TreeGrid};

fn pattern(place: IVec2) -> u8 {
    ((place.x / 3 + place.y / 2) % 2) as u8
}

fn place() -> impl Strategy<Value = IVec2> {
    (-1..13, -1..13).prop_map(IVec2::from)
}

/// The directions in which a ray from `centre` enters `target`: every one between two corners.
fn rays_toward(target: IVec2, centre: DVec2, side: i32) -> Vec<DVec2> {
    let arc = Arc::of_tile(target, centre);
    let corners =
        (0..=side).flat_map(|y| (0..=side).map(move |x| IVec2::new(x, y).as_dvec2() - centre));
    let turns = corners.map(|corner| {
        (libm::atan2(corner.y, corner.x) - arc.start()).rem_euclid(std::f64::consts::TAU)
    });
    let mut turns: Vec<_> =
        turns.filter(|&turn| turn <= arc.size()).chain([0.0, arc.size()]).collect();
    turns.sort_by(f64::total_cmp);
    let between = turns.windows(2).filter(|pair| pair[1] - pair[0] > 1e-9);
    between.map(|pair| DVec2::from_angle(arc.start() + pair[0].midpoint(pair[1]))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_two_stores_agree_under_any_writes_and_old_versions_never_change(
        (width, height, start) in (0..13_u32, 0..13_u32, 0..4),
        batches in prop::collection::vec(prop::collection::vec((place(), 0..3_u8), 1..4), 0..40),
    ) {
        let dense = DenseGrid::from_fn(width, height, |place| if start == 0 { 0 } else { pattern(place) });
        let tree = match start {
            0 => TreeGrid::filled(width, height, 0),
            1 => TreeGrid::lazy(width, height, pattern),
            2 => TreeGrid::forced(width, height, pattern),
            _ => TreeGrid::over(dense.clone()),
        };
        let mut versions = vec![(dense, tree)];
        for writes in batches {
            let (dense, tree) = versions.last().unwrap();
            let written = match writes[..] {
                [(place, tile)] => (dense.set_at(place, tile), tree.set_at(place, tile)),
                _ => (dense.set_many(writes.clone()), tree.set_many(writes.clone())),
            };
            match written {
                (Ok(dense), Ok(tree)) => {
                    prop_assert_eq!(tree.get_at(writes.last().unwrap().0), Some(writes.last().unwrap().1));
                    versions.push((dense, tree));
                }
                (dense, tree) => prop_assert_eq!(dense.err(), tree.err()),
            }
        }
        for (dense, tree) in &versions {
            prop_assert_eq!(dense, &DenseGrid::copy_of(tree));
            prop_assert_eq!((tree.get(-1, 0), tree.get(0, height as i32)), (None, None));
            prop_assert_eq!(tree == &versions[0].1, dense == &versions[0].0);
            // However it came about, a tree with no default left is as small as its tiles allow.
            let smallest = TreeGrid::forced(width, height, |place| dense.get_at(place).unwrap());
            prop_assert_eq!(tree, &smallest);
            prop_assert!(start % 2 == 1 || width * height == 0 || tree.statistics() == smallest.statistics());
        }
    }

    #[test]
    fn the_fan_is_exactly_what_some_ray_reaches(
        floor in prop::collection::vec(prop::bool::weighted(0.8), 121),
        (x, y, from_a_tile) in (0.01..10.99, 0.01..10.99, any::<bool>()),
        (range, from, size) in (0.0..12.0, 0.0..6.3, 0.1..8.0),
    ) {
        let grid = DenseGrid::from_fn(11, 11, |place| floor[(place.y * 11 + place.x) as usize]);
        let home = DVec2::new(x, y).floor().as_ivec2();
        let mut fan = if from_a_tile { Fan::from_tile(home, range) } else { Fan::new(DVec2::new(x, y), range) };
        (fan.arc, fan.walls) = (Arc::new(from, from + size), true);
        let seen: Vec<_> = fan.places(&grid, |&floor| !floor).collect();
        let distance = |place: IVec2| fan.centre.distance(place.as_dvec2() + 0.5);
        prop_assert!(seen.is_sorted_by(|&a, &b| a != b && distance(a) <= distance(b) + 1e-9));

        for target in grid.walk(Default::default()).places().filter(|&place| place != home) {
            let marked = grid.set_at(target, false).unwrap();
            let reaches = |direction: DVec2| {
                let mut ray = Ray::new(fan.centre, direction, 99.0);
                ray.ignore_start = true;
                fan.arc.contains(libm::atan2(direction.y, direction.x))
                    && ray.cast_on_floor(&marked).is_some_and(|hit| hit.place == target)
            };
            let at_the_ends = [from + 1e-9, from + size - 1e-9].map(DVec2::from_angle);
            let by_any_ray = rays_toward(target, fan.centre, 11).into_iter().chain(at_the_ends).any(reaches);
            let times_seen = seen.iter().filter(|&&place| place == target).count();
            prop_assert_eq!(times_seen, usize::from(by_any_ray && distance(target) <= range), "{}", target);
            let to_its_centre = reaches(target.as_dvec2() + 0.5 - fan.centre);
            prop_assert!(times_seen == 1 || !to_its_centre || distance(target) > range);
        }
    }
}
