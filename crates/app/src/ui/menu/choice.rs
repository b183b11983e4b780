//! The rows that choose a road, its time of day and its weather: how each is shown and adjusted.

use safari_sim::{Route, TimeOfDay, Weather};

use super::Nav;
use crate::game::roads;
use crate::storage::routes::LANDSCAPES;
use crate::storage::{Logbook, RoadKey};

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
pub(crate) enum Choice {
    /// The classic road, the road of the day, or a recent one.
    Known,
    Number,
    Sort,
    Landscape,
    Time,
    Weather,
}

impl Choice {
    pub(super) fn value_text(self, route: &Route, key: Option<RoadKey>) -> String {
        match self {
            Self::Known if key == Some(roads::of_the_day()) => "Road of the day".into(),
            Self::Known => route.name().unwrap_or("Your own").chars().take(16).collect(),
            Self::Number => key
                .and_then(|key| key.number)
                .map_or("Type one".into(), |number| number.to_string()),
            Self::Sort => if route.is_journey() { "Journey" } else { "Short road" }.into(),
            Self::Landscape if route.is_journey() => "All three".into(),
            Self::Landscape => format!("{:?}", route.landscape()),
            Self::Time => match TIMES.iter().find(|(_, time)| *time == route.time()) {
                Some((_, None)) if route.is_journey() => "Early".into(),
                Some((name, _)) => (*name).into(),
                None => route.time().iter().map(TimeOfDay::to_string).collect(),
            },
            Self::Weather => format!("{:?}", route.weather()),
        }
    }

    /// The route with the next time or weather, or with the one before for a move to the left.
    pub(crate) fn adjusted_sky(self, route: &Route, nav: Nav) -> Route {
        match self {
            Self::Time => {
                route.with_time(neighbour(&TIMES.map(|(_, time)| time), route.time(), nav))
            }
            _ => route.with_weather(neighbour(Weather::ALL, route.weather(), nav)),
        }
    }

    /// The same for the other choices.
    pub(crate) fn adjusted_road(self, key: RoadKey, logbook: &Logbook, nav: Nav) -> RoadKey {
        let number = key.number.unwrap_or(0);
        match self {
            Self::Number if nav == Nav::Left => {
                RoadKey { number: Some(number.saturating_sub(1)), ..key }
            }
            Self::Number => RoadKey { number: Some(number.saturating_add(1)), ..key },
            Self::Sort => {
                RoadKey { number: Some(number), is_journey: !key.is_journey, landscape: None }
            }
            Self::Landscape if key.is_journey => key,
            Self::Landscape => {
                let own = RoadKey { landscape: None, ..key }.route().landscape();
                let all = LANDSCAPES.map(|(_, landscape)| landscape);
                RoadKey {
                    landscape: Some(neighbour(&all, key.landscape.unwrap_or(own), nav))
                        .filter(|&it| it != own),
                    ..key
                }
            }
            _ => {
                let mut known = vec![RoadKey::default(), roads::of_the_day()];
                known.extend(logbook.roads.iter().filter(|&&road| road != roads::of_the_day()));
                neighbour(&known, key, nav)
            }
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
    use safari_sim::Landscape;

    use super::*;

    #[test]
    fn the_choices_go_round_either_way() {
        let route = Route::classic();
        let shown =
            |choice: Choice, nav| choice.value_text(&choice.adjusted_sky(&route, nav), None);
        assert_eq!(
            [shown(Choice::Time, Nav::Right), shown(Choice::Time, Nav::Left)],
            ["Golden hour", "Noon"]
        );
        assert_eq!(
            [shown(Choice::Weather, Nav::Accept), shown(Choice::Weather, Nav::Left)],
            ["Cloudy", "Changing"]
        );
        assert_eq!(Choice::Time.value_text(&route.with_time(TimeOfDay::new(9, 5)), None), "09:05");
    }

    #[test]
    fn the_known_roads_are_the_classic_one_todays_and_the_recent_ones() {
        let (mut logbook, seven) =
            (Logbook::default(), RoadKey { number: Some(7), ..RoadKey::default() });
        logbook.roads.push(seven);
        let next = |key| Choice::Known.adjusted_road(key, &logbook, Nav::Right);
        assert_eq!(
            [RoadKey::default(), roads::of_the_day(), seven].map(next),
            [roads::of_the_day(), seven, RoadKey::default()]
        );
        assert_eq!(
            Choice::Landscape.adjusted_road(seven, &logbook, Nav::Right).route().landscape(),
            Landscape::Wetland
        );
    }
}
