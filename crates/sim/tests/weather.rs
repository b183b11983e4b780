//! A route's time of day and weather.

use safari_sim::{Frame, History, Recording, Ride, Route, TimeOfDay, View, Weather};

fn stormy_dawn() -> Route {
    Route::classic().with_time(TimeOfDay::new(5, 30)).with_weather(Weather::Storm)
}

#[test]
fn they_change_neither_the_riders_steps_nor_the_roads_fingerprint() {
    assert_eq!(stormy_dawn().fingerprint(), Route::classic().fingerprint());
    let [plain, stormy] = [Route::classic(), stormy_dawn()].map(|route| Ride::new(route).tour());
    for (plain, stormy) in plain.zip(stormy).take(2000) {
        assert_eq!(plain.rider(), stormy.rider());
    }
}

#[test]
fn a_route_file_and_a_recording_keep_them() {
    let text = stormy_dawn().to_toml();
    assert!(text.contains("time = \"05:30\"\nweather = \"storm\"\n"), "{text}");
    assert_eq!(Route::from_toml(&text), Ok(stormy_dawn()));
    for typed in ["\"5:30\"", "\"5:30 AM\"", "05:30:00", "05:30"] {
        let text = text.replace("\"05:30\"", typed).replace("storm", " Storm");
        assert_eq!(Route::from_toml(&text), Ok(stormy_dawn()), "{typed}");
    }
    let plain = Route::classic().to_toml();
    assert!(!plain.contains("time") && !plain.contains("weather"));

    let mut history = History::new(Ride::new(stormy_dawn()));
    history.step(history.ride().autopilot());
    let read = Recording::from_bytes(&history.recording().unwrap().to_bytes()).unwrap();
    assert_eq!(read.route(), &stormy_dawn());
}

#[test]
fn a_bad_value_in_a_file_is_answered_with_a_good_one() {
    let text = stormy_dawn().to_toml();
    for (good, bad, shown) in [("05:30", "25:00", "06:30"), ("storm", "snow", "cloudy")] {
        let message = Route::from_toml(&text.replace(good, bad)).unwrap_err().to_string();
        assert!(message.contains(shown), "{message}");
    }
}

#[test]
fn a_frame_has_the_hour_and_the_weather_of_its_step() {
    let frame_at = |step| {
        let mut frame = Frame::default();
        Ride::new(stormy_dawn()).tour().nth(step).unwrap().frame(&View::default(), &mut frame);
        frame
    };
    let (before, after) = (frame_at(490), frame_at(510));
    assert!(before.daylight.sun_elevation < 0.0 && after.daylight.sun_elevation > 0.0);
    assert!(after.daylight.is_morning && after.conditions.rain == 1.0);
}

#[test]
fn mist_rain_and_the_dark_shorten_what_can_be_sighted() {
    let visibility = |hour, weather| {
        let route = Route::classic().with_time(TimeOfDay::new(hour, 0)).with_weather(weather);
        route.visibility(1000.0).round()
    };
    let by_day = [Weather::Clear, Weather::Storm, Weather::Mist].map(|it| visibility(11, it));
    assert_eq!(by_day, [1500.0, 220.0, 70.0]);
    assert_eq!([19, 1].map(|hour| visibility(hour, Weather::Clear)), [90.0, 45.0]);

    let first_sighting = |weather| {
        let mut tour = Ride::new(Route::classic().with_weather(weather)).tour();
        tour.position(|ride| !ride.sightings().is_empty()).unwrap()
    };
    assert!(first_sighting(Weather::Mist) > first_sighting(Weather::Clear));
}
