//! Recordings: what they replay, and what their reader makes of a stranger's bytes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use safari_sim::{
    Controls, Frame, Hands, History, Kind, Quality, Recording, RecordingError, Ride, Route,
    Segment, Step, View,
};

/// A ride with a crash, a look and a photograph in it.
fn ridden(steps: u32) -> History {
    let mut history = History::new(Ride::new(Route::classic()));
    for step in 0..steps {
        let mut hands = Hands::default();
        (hands.throttle, hands.shutter) = (1.0, step == 30);
        (hands.look, hands.zoom) = if (10..40).contains(&step) { (-0.3, 3.0) } else { (0.0, 0.0) };
        history.step(hands.controls(history.ride()));
    }
    history
}

fn replayed(recording: &Recording) -> Ride {
    let mut ride = Ride::new(recording.route().clone());
    while let Some(controls) = recording.controls(&ride) {
        ride.step(controls);
    }
    ride
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len().saturating_sub(8));
    let sum = bytes.iter().fold(0xCBF2_9CE4_8422_2325_u64, |sum, &byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    });
    [bytes, sum.to_le_bytes().into()].concat()
}

#[test]
fn a_file_replays_the_rider_and_every_animal_exactly() {
    let history = ridden(900);
    let bytes = history.recording().unwrap().to_bytes();
    let recording = Recording::from_bytes(&bytes).unwrap();
    assert_eq!(recording, history.recording().unwrap());
    assert_eq!(&replayed(&recording), history.ride());
}

#[test]
fn a_file_keeps_who_was_riding_and_who_was_looking() {
    let (mut history, mut passenger) = (ridden(60), Hands::default());
    (0..900).for_each(|_| _ = history.step(history.ride().autopilot()));
    passenger.look = 0.5;
    (0..9).for_each(|_| _ = history.step(passenger.as_a_passenger(history.ride())));
    let recording = Recording::from_bytes(&history.recording().unwrap().to_bytes()).unwrap();
    assert_eq!(recording, history.recording().unwrap());
    assert_eq!(&replayed(&recording), history.ride());
}

#[test]
fn an_hour_is_under_five_megabytes() {
    let mut history = History::new(Ride::new(Route::generate(1)));
    while !history.ride().is_finished() {
        history.step(history.ride().autopilot());
    }
    let recording = history.recording().unwrap();
    assert!(recording.to_bytes().len() * 108_000 / (recording.end().0 as usize) < 5_000_000);
}

#[test]
fn only_an_unaided_ride_to_the_finish_sets_a_time() {
    let time = |aid: &dyn Fn(&mut History)| {
        let mut history =
            History::new(Ride::new(Route::new(vec![Segment::new(60.0, None)]).unwrap()));
        (0..5).for_each(|_| _ = history.step(Controls::new(0.0, 0.01)));
        assert_eq!(history.recording().unwrap().time(), None);
        aid(&mut history);
        while !history.step(Controls::new(0.0, 0.01)).finish {}
        Recording::from_bytes(&history.recording().unwrap().to_bytes()).unwrap().time()
    };
    assert_eq!(time(&|_| ()), Some(Step(84)));
    assert_eq!(time(&|history| history.rewind(u32::MAX)), Some(Step(84)));
    assert_eq!(time(&|history| history.rewind(1)), None);
    assert_eq!(time(&|history| _ = history.step(history.ride().autopilot())), None);
}

#[test]
fn a_ghost_is_where_its_rider_was() {
    let (history, mut ride, mut frame) =
        (ridden(100), Ride::new(Route::classic()), Frame::default());
    (0..100).for_each(|_| _ = ride.step(Controls::default()));
    ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
    history.recording().unwrap().add_ghost(&mut frame);
    let ghost = frame.sprites.last().unwrap();
    assert_eq!((ghost.kind, ghost.pose), (Kind::GHOST, 0));
    assert!(
        (ghost.place.truncate().as_dvec2() + frame.origin).distance(history.ride().position())
            < 1e-4
    );
}

#[test]
fn a_cut_a_flipped_bit_and_a_newer_version_are_each_named() {
    let bytes = ridden(20).recording().unwrap().to_bytes();
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 2;
        let expected = match at {
            0..=7 => RecordingError::Foreign,
            9..12 => RecordingError::Newer(2 ^ 2 << (8 * (at - 8))),
            _ => RecordingError::Damaged,
        };
        assert_eq!(Recording::from_bytes(&flipped), Err(expected));
        assert!(Recording::from_bytes(&bytes[..at]).is_err());
    }
    let newer = [&bytes[..8], &[3], &bytes[9..]].concat();
    assert_eq!(Recording::from_bytes(&newer), Err(RecordingError::Newer(3)));
    assert_eq!(
        Recording::from_bytes(&vec![0; Recording::LARGEST_FILE + 1]),
        Err(RecordingError::TooLarge)
    );
}

#[test]
fn no_bytes_make_the_reader_or_the_replay_panic_or_hang() {
    let (whole, read) = (ridden(40).recording().unwrap().to_bytes(), std::cell::Cell::new(0));
    let config = ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    let number = prop_oneof![any::<f64>(), -999.0..999.0, Just(f64::NAN)]
        .prop_map(|number| number.to_le_bytes().to_vec());
    let patch = prop_oneof![number, prop::collection::vec(any::<u8>(), 1..3)];
    // The checksum is mended, so that the damage gets past it.
    proptest!(config, |(patches in prop::collection::vec((0..whole.len() - 8, patch), 1..3), cut in prop::option::weighted(0.1, 0..whole.len()))| {
        let mut bytes = whole.clone();
        for (at, patch) in patches {
            bytes[at..at + patch.len()].copy_from_slice(&patch);
        }
        bytes.truncate(cut.unwrap_or(usize::MAX));
        if let Ok(recording) = Recording::from_bytes(&sealed(bytes)) {
            let ride = replayed(&recording);
            prop_assert!(ride.position().is_finite() && ride.focal_length().is_finite());
            ride.photograph();
            read.set(read.get() + 1);
        }
    });
    assert!(read.get() > 50, "only {} were read", read.get());
}

#[test]
fn one_past_the_limit_is_called_too_long_and_not_damaged() {
    let mut bytes = ridden(1).recording().unwrap().to_bytes();
    bytes[20..24].copy_from_slice(&(Recording::MOST_STEPS + 1).to_le_bytes());
    assert_eq!(Recording::from_bytes(&sealed(bytes)), Err(RecordingError::TooLong));
}

#[test]
fn a_tour_that_span_round_in_0_1_0_is_read() {
    let mut bytes = History::new(Ride::new(Route::classic())).recording().unwrap().to_bytes();
    bytes[20] = 1;
    let step = [&[0, 0, 64, 0b100][..], &(-77.0_f64).to_le_bytes()].concat();
    bytes.splice(bytes.len() - 8..bytes.len() - 8, step);
    assert_eq!(replayed(&Recording::from_bytes(&sealed(bytes)).unwrap()).rider().bike.yaw, -77.0);
}

#[test]
fn each_photograph_of_a_paused_ride_is_recorded_as_it_was_aimed() {
    for steps in [0, 64] {
        let (mut history, mut taken) = (ridden(steps), vec![]);
        for look in [0.3, -0.2] {
            let (mut controls, before) = (Controls::default(), history.ride().clock());
            (controls.look, controls.zoom) = (look, 4.0);
            (0..30).for_each(|_| _ = history.aim(controls));
            assert_eq!(history.ride().clock(), before);
            controls.shutter = true;
            history.aim(controls);
            taken.push((history.ride().clock(), look, 4.0));
        }
        assert_eq!(taken[0].0, Step(steps.max(1)));
        let recording = Recording::from_bytes(&history.recording().unwrap().to_bytes()).unwrap();
        let (mut ride, mut found) = (Ride::new(Route::classic()), vec![]);
        while let Some(controls) = recording.controls(&ride) {
            ride.step(controls);
            let eyes = ride.rider().eyes;
            found.extend(eyes.shutter.then_some((ride.clock(), eyes.gaze, eyes.zoom)));
        }
        assert!(found.ends_with(&taken), "{found:?}");
        assert_eq!(&ride, history.ride());
    }
}
