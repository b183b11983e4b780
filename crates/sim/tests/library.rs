//! What a program that builds on the sim relies on.

use safari_sim::entity::{Look, World};
use safari_sim::{
    Attention, Controls, Crossing, Cue, Encounter, Frame, History, Kind, Quality, Recording, Ride,
    Route, Segment, View,
};

const HARE: Kind = Kind::custom(0);

fn with_a_hare(
    cues: impl IntoIterator<Item = Cue>,
    attention: f64,
) -> Result<Route, safari_sim::RouteError> {
    let mut segment = Segment::new(300.0, None);
    segment.crossing = Some(Crossing::new(HARE, 0.8, Attention(attention), cues));
    Route::new(vec![segment])
}

fn dash() -> impl Iterator<Item = Cue> {
    (0..=30).map(|step| Cue::new(step % 2, 100.0, 6.0 - 0.4 * f64::from(step), 0.0))
}

/// If this fails, the tour has changed, on this machine or in this profile.
#[test]
fn the_classic_tours_states_have_one_hash() {
    let numbers = Ride::new(Route::classic()).tour().flat_map(|ride| {
        let (bike, eyes) = (ride.rider().bike, ride.rider().eyes);
        let rider = [
            ride.distance(),
            bike.place.across,
            bike.yaw,
            bike.speed,
            bike.lean,
            eyes.gaze,
            eyes.look_depth,
        ];
        let world = ride.world().place.iter().flat_map(|(_, place)| place.to_array());
        rider
            .into_iter()
            .chain([ride.focal_length(), ride.truck().distance])
            .chain(world)
            .collect::<Vec<_>>()
    });
    let hash = numbers.fold(0_u64, |hash, number| {
        (hash.rotate_left(5) ^ number.to_bits()).wrapping_mul(0x100_0000_01B3)
    });
    assert_eq!(hash, 16_944_369_539_595_194_465);
}

#[test]
fn a_ride_goes_to_other_threads() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let ride = shared(Ride::new(Route::classic()));
    shared((History::new(ride.clone()), None::<Recording>, Frame::default()));
    let there =
        std::thread::scope(|scope| scope.spawn(|| ride.clone().tour().nth(99)).join().unwrap());
    assert_eq!(there, ride.tour().nth(99));
}

#[test]
fn without_wildlife_the_rider_goes_just_the_same_way() {
    let [mut alone, mut among] =
        [Ride::without_wildlife, Ride::new].map(|start| start(Route::classic()));
    for step in 0..2000 {
        for ride in [&mut alone, &mut among] {
            ride.step(if step < 400 { Controls::new(0.0, 0.01) } else { ride.autopilot() });
        }
        assert_eq!((alone.rider(), alone.truck()), (among.rider(), among.truck()));
    }
    assert!(alone.world().look.iter().len() == 0 && among.world().look.iter().len() > 0);
}

#[test]
fn a_crossing_of_ones_own_draws_attention_and_is_clear_in_time() {
    let tour: Vec<_> = Ride::new(with_a_hare(dash(), 1.5).unwrap()).tour().collect();
    assert_eq!(tour.iter().map(|ride| ride.attention().0).fold(0.0, f64::max), 1.5);
    let mut frame = Frame::default();
    tour.iter()
        .find(|ride| ride.distance() > 98.5)
        .unwrap()
        .frame(&View::default().with_quality(Quality::Low), &mut frame);
    assert!(
        (frame.sprites.iter().find(|sprite| sprite.kind == HARE).unwrap().place.x + 6.0).abs()
            < 0.01
    );
}

#[test]
fn a_crossing_that_cannot_be_is_refused() {
    let cause = |route: Result<Route, safari_sim::RouteError>| route.unwrap_err().to_string();
    assert!(
        cause(with_a_hare([], 1.0))
            .contains("segment 1: its crossing must have from 1 to 10,000 cues")
    );
    assert!(
        cause(with_a_hare(std::iter::repeat(Cue::new(0, 9.0, 0.0, 0.0)), 1.0))
            .contains("10,000 cues")
    );
    assert!(
        cause(with_a_hare([Cue::new(0, f64::NAN, 0.0, 0.0)], 1.0))
            .contains("cue 1 is off its straight")
    );
    assert!(cause(with_a_hare(dash(), 3.0)).contains("from 0 to 2"));
}

#[test]
fn a_pose_that_a_kind_lacks_and_two_crossings_at_once_are_refused() {
    let cause = |pose, encounter| {
        let mut segment = Segment::new(300.0, None);
        let cues = [Cue::new(pose, 100.0, 6.0, 0.0)];
        segment.crossing = Some(Crossing::new(Kind::CAT, 0.5, Attention(1.0), cues));
        segment.encounter = encounter;
        Route::new(vec![segment]).err().map(|error| error.to_string())
    };
    assert_eq!(cause(8, None), None);
    assert_eq!(cause(9, None).unwrap(), "segment 1: cue 1: a cat has no pose 9");
    assert!(cause(0, Some(Encounter::Cat)).unwrap().contains("both"));
}

#[test]
fn the_autopilots_controls_once_changed_or_kept_are_ones_own() {
    let start = Ride::new(Route::classic());
    let after = |controls: &dyn Fn(&Ride) -> Controls| {
        let mut ride = start.clone();
        (0..400).for_each(|_| _ = ride.step(controls(&ride)));
        ride
    };
    let veering = |mut controls: Controls| {
        (controls.lean, controls.acceleration) = (0.02, 0.01);
        controls
    };
    assert_eq!(after(&|ride| veering(ride.autopilot())), after(&|_| veering(Controls::default())));

    let (mut ride, kept) = (start.clone(), start.autopilot());
    assert!((0..400).any(|_| ride.step(kept).crash.is_some()), "the first corner has a rail");
}

#[test]
fn the_rides_sprites_leave_the_low_ids_free() {
    let mut frame = Frame::default();
    for ride in Ride::new(Route::classic()).tour().step_by(100) {
        ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
        assert!(frame.sprites.iter().all(|sprite| sprite.id >= 1 << 61));
    }
    let entity = World::default().spawn(Default::default());
    assert!(Look::new(entity, HARE, 0, 1.0).id < 1 << 61);
}

#[test]
fn a_frame_is_whole_whatever_it_is_asked_with() {
    let at = |route, steps| Ride::new(route).tour().nth(steps).unwrap();
    let (ride, mut frame) = (at(Route::classic(), 330), Frame::default());
    for number in [f64::NAN, f64::INFINITY, -1.0, 0.0] {
        let mut view = View::default().with_quality(Quality::Low);
        (view.aspect, view.roll, view.widening) = (number, number, number);
        ride.frame_toward(&at(Route::classic(), 331), number, &view, &mut frame);
        let camera = frame.camera;
        assert!(frame.origin.is_finite() && camera.roll.is_finite(), "{number}");
        assert!(camera.focal_length > 0.0 && camera.focal_length.is_finite(), "{number}");
    }
    let (other, mut alone) = (at(with_a_hare(dash(), 1.0).unwrap(), 99), Frame::default());
    let view = View::default().with_quality(Quality::Low);
    ride.frame_toward(&other, 0.3, &view, &mut frame);
    other.frame(&view, &mut alone);
    assert_eq!(frame.sprites, alone.sprites);
}
