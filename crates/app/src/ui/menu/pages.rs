//! Each page's text and rows.

use safari_sim::Route;

use super::setting::Setting;
use super::{Command, RowAction, SkyChoice};
use crate::game::{Seat, TimeResult};
use crate::storage::routes::{self, RouteId};
use crate::storage::settings::{Action, Settings};
use crate::ui::{GameView, hud};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Title,
    Pause(Seat),
    Restart(Seat),
    Settings,
    Keys,
    Help,
    Guide,
    Finish,
}

impl Page {
    pub(super) fn can_go_back(self) -> bool {
        !matches!(self, Self::Title | Self::Finish)
    }

    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Title => "Safari Ride",
            Self::Pause(_) => "Paused",
            Self::Restart(_) => "Start over?",
            Self::Settings => "Settings",
            Self::Keys => "Keys",
            Self::Help => "Controls",
            Self::Guide => "Field guide",
            Self::Finish => "Finished",
        }
    }

    /// The line under the heading.
    pub(super) fn caption(self, GameView { session, settings, progress, .. }: &GameView) -> String {
        let ride = session.ride();
        match self {
            Self::Guide => {
                let known = ride
                    .route()
                    .species()
                    .filter(|species| progress.guide.has_species(species))
                    .count();
                format!(
                    "{known} of {} seen. Keep an animal in the middle of your view to add it.",
                    ride.route().species().count()
                )
            }
            Self::Title | Self::Pause(_) | Self::Finish => {
                let length = hud::distance(ride.route().length(), settings.units);
                format!("{}, {length}", title(progress.road, ride.route()))
            }
            Self::Restart(_) => {
                format!(
                    "This ride will be lost. Press {} to confirm.",
                    settings.keys.name(Action::Restart)
                )
            }
            Self::Settings => {
                "Motion sick? Lower the roll, pitch and dynamic field of view.".into()
            }
            Self::Keys => "Each key is named for its place on a US keyboard.".into(),
            Self::Help => "Looking aside widens the view. Looking far aside slows you down.".into(),
        }
    }

    /// The table shown above the rows, if the page has one.
    pub(super) fn table(self, game: &GameView) -> Vec<Vec<String>> {
        match self {
            Self::Help => controls(game.settings),
            Self::Finish => results(game),
            _ => vec![],
        }
    }

    pub(super) fn rows(self) -> Vec<(&'static str, RowAction)> {
        let [guide, settings, help] = [Self::Guide, Self::Settings, Self::Help]
            .map(|page| (page.heading(), RowAction::Open(page)));
        let new_road = ("New road", RowAction::Command(Command::NewRoad));
        let (title, quit) = (
            ("Main menu", RowAction::Command(Command::Title)),
            ("Quit", RowAction::Command(Command::Quit)),
        );
        let [ride, tour] =
            [Seat::Saddle, Seat::Passenger].map(|seat| RowAction::Command(Command::Start(seat)));
        let back = ("Back", RowAction::Back);
        match self {
            Self::Title => {
                vec![
                    ("Ride", ride),
                    ("Take the tour", tour),
                    new_road,
                    ("New journey", RowAction::Command(Command::NewJourney)),
                    ("Time of day", RowAction::Choose(SkyChoice::Time)),
                    ("Weather", RowAction::Choose(SkyChoice::Weather)),
                    guide,
                    settings,
                    help,
                    quit,
                ]
            }
            Self::Pause(seat) => {
                let swap = match seat {
                    Seat::Saddle => (
                        "Switch to autopilot",
                        RowAction::Command(Command::Resume(Seat::Passenger)),
                    ),
                    Seat::Passenger => {
                        ("Take the controls", RowAction::Command(Command::Resume(Seat::Saddle)))
                    }
                };
                let [resume, again] =
                    [Command::Resume(seat), Command::Start(seat)].map(RowAction::Command);
                vec![
                    ("Resume", resume),
                    swap,
                    ("Start over", again),
                    new_road,
                    guide,
                    settings,
                    help,
                    title,
                    quit,
                ]
            }
            Self::Restart(seat) => {
                vec![
                    ("Keep riding", RowAction::Back),
                    ("Start over", RowAction::Command(Command::Start(seat))),
                ]
            }
            Self::Settings => vec![
                ("Quality", RowAction::Adjust(Setting::Quality)),
                ("Full screen", RowAction::Adjust(Setting::Fullscreen)),
                ("Vsync", RowAction::Adjust(Setting::Vsync)),
                ("Frame cap", RowAction::Adjust(Setting::FrameCap)),
                ("Render scale", RowAction::Adjust(Setting::RenderScale)),
                ("Volume", RowAction::Adjust(Setting::Volume)),
                ("Units", RowAction::Adjust(Setting::Units)),
                ("Camera roll", RowAction::Adjust(Setting::Roll)),
                ("Camera pitch", RowAction::Adjust(Setting::Pitch)),
                ("Dynamic field of view", RowAction::Adjust(Setting::Widening)),
                ("Lightning", RowAction::Adjust(Setting::Lightning)),
                ("Keys", RowAction::Open(Self::Keys)),
                back,
            ],
            Self::Keys => {
                let keys = Action::all().map(|action| (action.label(), RowAction::Bind(action)));
                keys.chain([("Reset to defaults", RowAction::ResetKeys), back]).collect()
            }
            Self::Help => vec![back],
            Self::Guide => vec![("Page", RowAction::GuidePage), back],
            Self::Finish => vec![("Ride again", ride), new_road, guide, title],
        }
    }
}

fn controls(settings: &Settings) -> Vec<Vec<String>> {
    let keys = |action| settings.keys.names(action);
    let pair = |one, other| format!("{}  /  {}", keys(one), keys(other));
    let look =
        format!("{}, or drag with the right button", pair(Action::LookLeft, Action::LookRight));
    let lines = [
        ("Throttle, brake", pair(Action::Throttle, Action::Brake), "Triggers"),
        ("Lean", pair(Action::Left, Action::Right), "Left stick"),
        ("Look", look, "Right stick"),
        ("Look up, down", pair(Action::LookUp, Action::LookDown), "Right stick"),
        (
            "Camera, photograph",
            format!("{}, or the middle and left buttons", pair(Action::Camera, Action::Shutter)),
            "Bumpers",
        ),
        ("Zoom", format!("{}, or the wheel", pair(Action::ZoomOut, Action::ZoomIn)), "Left stick"),
        ("Horn, toss a melon", pair(Action::Horn, Action::Melon), "Press the sticks"),
        ("Field guide", keys(Action::Guide), "X"),
        ("Autopilot on, off", keys(Action::TakeOver), "Y"),
        ("Rewind", format!("Hold {}", keys(Action::Rewind)), "Hold B"),
        ("Pause", keys(Action::Pause), "D-pad down"),
        ("Start over", keys(Action::Restart), "In the menu"),
        ("Map", keys(Action::Map), "Back"),
        ("On autopilot: seek", pair(Action::Left, Action::Right), "D-pad left, right"),
        ("On autopilot: next bend", keys(Action::Skip), "D-pad up"),
        ("Menu", "Esc, or click".into(), "Start"),
        ("Frame times, full screen", "F3  /  F11".into(), ""),
    ];
    lines.map(|(what, keys, pad)| vec![what.into(), keys, pad.into()]).into()
}

fn results(GameView { session, progress, .. }: &GameView) -> Vec<Vec<String>> {
    let (ride, sightings) = (session.ride(), session.sightings());
    let time_result = match progress.time_result {
        TimeResult::Assisted => "but a ride with rewinding or the autopilot sets no time".into(),
        TimeResult::Best(None) => "and you can now race this ride as a ghost".into(),
        TimeResult::Best(Some(old)) => format!("which beats your best of {}", hud::time(old)),
        TimeResult::Behind(best) => format!("and your best is {}", hud::time(best)),
    };
    let was_seen = |kind| sightings.iter().any(|(_, seen)| seen.kind == kind);
    let species = ride.route().species().filter(|species| was_seen(species.kind())).count();
    let share_text = match progress.road {
        RouteId::Seed(seed) => {
            format!("safari-ride --seed {seed}{}", routes::sky_flags(ride.route()))
        }
        RouteId::Journey(seed) => {
            format!("safari-ride --journey {seed}{}", routes::sky_flags(ride.route()))
        }
        road => title(road, ride.route()),
    };
    vec![
        vec!["Time".into(), format!("{}, {time_result}", hud::time(ride.clock()))],
        vec!["Sightings".into(), format!("{}, of {species} species", sightings.len())],
        vec!["Share this road".into(), share_text],
    ]
}

fn title(road: RouteId, route: &Route) -> String {
    match road {
        RouteId::Classic => "The classic road".into(),
        RouteId::Seed(seed) => format!("Road {seed}"),
        RouteId::Journey(seed) => format!("Journey {seed}"),
        RouteId::Fingerprint(_) => {
            route.name().unwrap_or("A road of your own").chars().take(30).collect()
        }
    }
}
