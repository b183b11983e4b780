//! The title's rows for the time of day and the weather: how each is shown and adjusted.

use safari_sim::{Route, TimeOfDay, Weather};

use super::Nav;

/// The times on offer. The first is that of a route with none.
const TIMES: [(&str, Option<TimeOfDay>); 8] = [
    ("Afternoon", None),
    ("Golden hour", TimeOfDay::new(16, 45)),
    ("Dusk", TimeOfDay::new(18, 15)),
    ("Moonlight", TimeOfDay::new(20, 0)),
    ("Starlight", TimeOfDay::new(1, 0)),
    ("Dawn", TimeOfDay::new(5, 30)),
    ("Morning", TimeOfDay::new(7, 0)),
    ("Noon", TimeOfDay::new(11, 0)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SkyChoice {
    Time,
    Weather,
}

impl SkyChoice {
    pub(super) fn value_text(self, route: &Route) -> String {
        match self {
            Self::Time => match TIMES.iter().find(|(_, time)| *time == route.time()) {
                Some((_, None)) if route.is_journey() => "Early".into(),
                Some((name, _)) => (*name).into(),
                None => route.time().iter().map(TimeOfDay::to_string).collect(),
            },
            Self::Weather => format!("{:?}", route.weather()),
        }
    }

    /// The route with the next choice, or with the one before for a move to the left.
    pub(crate) fn adjusted(self, route: &Route, nav: Nav) -> Route {
        match self {
            Self::Time => {
                route.with_time(neighbour(&TIMES.map(|(_, time)| time), route.time(), nav))
            }
            Self::Weather => route.with_weather(neighbour(Weather::ALL, route.weather(), nav)),
        }
    }
}

/// It wraps round, and goes to the first from a value that is not among them.
fn neighbour<T: Copy + PartialEq>(options: &[T], value: T, nav: Nav) -> T {
    let step = if nav == Nav::Left { options.len() - 1 } else { 1 };
    options[options
        .iter()
        .position(|&option| option == value)
        .map_or(0, |at| (at + step) % options.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_choices_go_round_either_way() {
        let route = Route::classic();
        let shown = |choice: SkyChoice, nav| choice.value_text(&choice.adjusted(&route, nav));
        assert_eq!(
            [shown(SkyChoice::Time, Nav::Right), shown(SkyChoice::Time, Nav::Left)],
            ["Golden hour", "Noon"]
        );
        assert_eq!(
            [shown(SkyChoice::Weather, Nav::Accept), shown(SkyChoice::Weather, Nav::Left)],
            ["Cloudy", "Changing"]
        );
        assert_eq!(SkyChoice::Time.value_text(&route.with_time(TimeOfDay::new(9, 5))), "09:05");
    }
}
