//! Checksums of what a seed gives.
//!
//! Those of the road and of the tour's rider must never change: best times are filed under a road's
//! fingerprint, and a tour's trace is promised to the bit. The rest change only with the land or the animals.

use safari_sim::glam::IVec2;
use safari_sim::grid::{Grid, Rect};
use safari_sim::{Hands, Land, Ride, Route};

/// FNV-1a over whole numbers.
fn checksum(numbers: impl IntoIterator<Item = u64>) -> u64 {
    let bytes = numbers.into_iter().flat_map(u64::to_le_bytes);
    bytes.fold(0xCBF2_9CE4_8422_2325, |sum, byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}

/// The classic route, a savanna and a highland.
fn routes() -> [Route; 3] {
    [Route::classic(), Route::generate(7), Route::generate(2)]
}

/// The tiles within 240 m of every 500th metre of the road.
fn tiles_along(route: &Route) -> impl Iterator<Item = IVec2> {
    (0..).map_while(|n| route.centre_at(500.0 * f64::from(n))).flat_map(|point| {
        let tile = Land::tile_at(point);
        route.land().grid().walk(Rect::new(tile - 40, tile + 40)).places()
    })
}

fn animals(ride: &Ride) -> Vec<u64> {
    let world = ride.world();
    let numbers = world.look.iter().flat_map(|(entity, look)| {
        let place = world.place.get(entity).unwrap();
        [look.id, look.kind.index() as u64, look.pose.into(), place.x.to_bits(), place.y.to_bits()]
    });
    numbers.collect()
}

#[test]
fn a_seed_gives_the_same_road() {
    assert_eq!(
        routes().map(|route| route.fingerprint()),
        [0x6C86_438F_4124_8559, 0x42BA_EBEB_F4B7_EBC8, 0xED54_B72C_1D83_9754]
    );
}

#[test]
fn so_do_the_first_300_seeds_and_the_last() {
    let seeds = (0..300).chain([u64::MAX]);
    assert_eq!(
        checksum(seeds.map(|seed| Route::generate(seed).fingerprint())),
        0xDB06_6403_B64E_BA09
    );
}

#[test]
fn a_seed_gives_the_same_journey() {
    assert_eq!(
        checksum((0..10).chain([u64::MAX]).map(|seed| Route::journey(seed).fingerprint())),
        0x37CB_4E59_C9CF_1528
    );
}

#[test]
fn the_land_has_the_same_tiles() {
    let tiles = |route: Route| {
        checksum(tiles_along(&route).map(|tile| route.land().grid().get_at(tile).unwrap() as u64))
    };
    assert_eq!(
        routes().map(tiles),
        [0x89E6_792D_8F8B_76C6, 0x9847_9365_1B1E_E821, 0x984F_8EC5_E68E_48A5]
    );
}

#[test]
fn a_tour_has_the_same_rider_and_truck() {
    let state = |ride: Ride| {
        let (bike, eyes) = (ride.rider().bike, ride.rider().eyes);
        let (place, truck) = (bike.place, ride.truck().distance);
        [place.along, place.across, bike.speed, bike.lean, eyes.gaze, ride.focal_length(), truck]
    };
    let trace =
        |route| checksum(Ride::without_wildlife(route).tour().flat_map(state).map(f64::to_bits));
    assert_eq!(
        routes().map(trace),
        [0x3C35_DF65_B270_FC07, 0xBDD9_4D08_B6DA_FD64, 0xED2A_195A_821F_1A26]
    );
}

#[test]
fn a_tour_has_the_same_animals_in_the_same_poses_and_places() {
    let all = |route| checksum(Ride::new(route).tour().step_by(10).flat_map(|ride| animals(&ride)));
    assert_eq!(
        routes().map(all),
        [0x0CDA_12E8_60F0_3E36, 0x473B_E3E2_1C10_7844, 0x679D_C685_A514_35D5]
    );
}

#[test]
fn a_tour_has_the_same_sightings_and_photograph_scores() {
    let sightings = |route| {
        checksum(Ride::new(route).tour().flat_map(|ride| {
            let last =
                ride.sightings().last().map(|seen| (seen.kind.index(), seen.behaviour as u64));
            let photograph = ride.clock().0.is_multiple_of(25).then(|| ride.photograph()).flatten();
            let (kind, behaviour) = last.unwrap_or_default();
            [kind as u64, behaviour, photograph.map_or(0, |photograph| photograph.score().into())]
        }))
    };
    assert_eq!(
        routes().map(sightings),
        [0x6CB2_1AFF_737C_A5F2, 0x80FF_12A8_4432_6573, 0x43A4_A617_7BA3_844C]
    );
}

#[test]
fn a_tour_sees_the_same_tiles() {
    let seen = |route: Route| {
        let end = Ride::new(route.clone()).tour().last().unwrap();
        checksum(tiles_along(&route).map(|tile| end.has_seen(tile).into()))
    };
    assert_eq!(
        routes().map(seen),
        [0x7F31_06A3_BFB3_2FA5, 0xDFAC_2C6A_9EEA_A1E4, 0x1E2F_B4AB_EC7C_8D64]
    );
}

#[test]
fn a_rider_who_weaves_off_the_road_has_the_same_ride() {
    let weave = |route| {
        let (mut ride, mut hands) = (Ride::new(route), Hands::default());
        hands.throttle = 1.0;
        checksum((0..4000).flat_map(|step| {
            hands.lean = [0.0, 0.0, 0.3, -0.6, 0.0, 0.5, 0.0][step / 20 % 7];
            let crash =
                ride.step(hands.controls(&ride)).crash.map_or(0, |obstacle| obstacle as u64 + 1);
            [ride.position().x.to_bits(), ride.position().y.to_bits(), crash]
        }))
    };
    assert_eq!(
        routes().map(weave),
        [0x6A56_A2A0_1ABA_C966, 0xCC1F_4842_67C6_5FB0, 0x0B47_FDB5_8584_19F1]
    );
}
