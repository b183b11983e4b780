//! A ride that is saved with serde, and loaded whole or damaged.

use std::collections::BTreeMap;

use safari_sim::{
    Attention, Controls, Crossing, Cue, Frame, Kind, Quality, Ride, Route, Segment, View,
};
use serde_json::{Value, json};

fn with_a_hare() -> Route {
    let cues = (0..=30).map(|step| Cue::new(step % 2, 100.0, 6.0 - 0.4 * f64::from(step), 0.0));
    let mut segment = Segment::new(300.0, None);
    segment.crossing = Some(Crossing::new(Kind::custom(0), 0.8, Attention(1.0), cues));
    Route::new(vec![segment]).unwrap()
}

fn reloaded(ride: &Ride) -> Ride {
    serde_json::from_str(&serde_json::to_string(ride).unwrap()).unwrap()
}

#[test]
fn a_saved_ride_goes_on_exactly_as_it_would_have() {
    for (route, step) in [(Route::classic(), 372), (Route::generate(1), 1500), (with_a_hare(), 100)]
    {
        let ride = Ride::new(route).tour().nth(step).unwrap();
        assert!(reloaded(&ride).tour().take(600).eq(ride.tour().take(600)));
    }
}

#[test]
fn every_state_of_a_tour_or_of_wild_riding_loads() {
    for start in [Ride::new, Ride::without_wildlife] {
        let mut ride = start(Route::classic());
        for step in 0..7000 {
            let is_wild = step % 1000 > 700;
            ride.step(if is_wild { Controls::new(0.002, 1.0) } else { ride.autopilot() });
            if step % 29 == 0 {
                assert!(reloaded(&ride) == ride, "at step {step}");
            }
        }
    }
}

/// The pointer to one number or list of each sort: of a long list, only the last item is entered.
fn fields(value: &Value, pointer: String, found: &mut BTreeMap<String, bool>) {
    match value {
        Value::Object(map) => {
            map.iter().for_each(|(key, value)| fields(value, format!("{pointer}/{key}"), found));
        }
        Value::Array(items) => {
            let first = if items.len() > 3 { items.len() - 1 } else { 0 };
            (first..items.len()).for_each(|n| fields(&items[n], format!("{pointer}/{n}"), found));
            found.insert(pointer, false);
        }
        Value::Number(number) => _ = found.insert(pointer, number.is_f64()),
        _ => {}
    }
}

#[test]
fn a_damaged_save_is_refused_or_rides_on() {
    let (view, mut frame) = (View::default().with_quality(Quality::Low), Frame::default());
    for (route, step) in [(Route::classic(), 560), (with_a_hare(), 100)] {
        let saved = serde_json::to_value(Ride::new(route).tour().nth(step).unwrap()).unwrap();
        let (mut found, mut refused) = (BTreeMap::new(), 0);
        fields(&saved, String::new(), &mut found);
        for (pointer, is_float) in found {
            let damage = match saved.pointer(&pointer).unwrap() {
                Value::Array(_) => vec![json!([])],
                _ if is_float => vec![json!(0.0), json!(-1e300), json!(1e6)],
                _ => vec![json!(0), json!(255), json!(u32::MAX)],
            };
            for wrong in damage {
                println!("{pointer} = {wrong}");
                let mut damaged = saved.clone();
                *damaged.pointer_mut(&pointer).unwrap() = wrong;
                let Ok(mut ride) = serde_json::from_value::<Ride>(damaged) else {
                    refused += 1;
                    continue;
                };
                for step in 0..10 {
                    ride.step(if step < 5 { ride.autopilot() } else { Controls::new(0.01, 0.01) });
                }
                ride.frame(&view, &mut frame);
                assert!(
                    frame.camera.place.is_finite()
                        && frame.sprites.iter().all(|sprite| sprite.place.is_finite())
                );
            }
        }
        assert!(refused > 100);
    }
}

#[test]
fn the_refusal_names_the_part() {
    let mut saved = serde_json::to_value(Ride::new(Route::classic())).unwrap();
    saved["rider"]["bike"]["place"]["segment"] = json!(99);
    let error = serde_json::from_value::<Ride>(saved).unwrap_err();
    assert_eq!(error.to_string(), "the saved ride's rider is damaged");
}
