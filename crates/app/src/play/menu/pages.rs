//! What each page says, and its rows.

use safari_sim::Route;

use super::species::SPECIES;
use super::{Command, Dial, Does, Matter};
use crate::play::hud;
use crate::play::safari::Standing;
use crate::play::session::Seat;
use crate::road::Identity;
use crate::settings::{Action, Settings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) enum Page {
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
    pub(super) fn may_be_left(self) -> bool {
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
            Self::Finish => "Journey's end",
        }
    }

    /// The line under the heading.
    pub(super) fn caption(self, Matter { ride, settings, safari, .. }: &Matter) -> String {
        match self {
            Self::Guide => {
                let known =
                    SPECIES.iter().filter(|species| safari.guide.knows(species.kind)).count();
                format!(
                    "{known} of {} seen. Hold an animal in the middle of your view to sight it.",
                    SPECIES.len()
                )
            }
            Self::Title | Self::Pause(_) | Self::Finish => {
                let length = hud::distance(ride.route().length(), settings.units);
                format!("{}, {length}", title(safari.road, ride.route()))
            }
            Self::Restart(_) => {
                format!(
                    "This ride will be lost. {} again starts over.",
                    settings.keys.name(Action::Restart)
                )
            }
            Self::Settings => {
                "If the motion is too much, turn down the roll and the widening.".into()
            }
            Self::Keys => "Each key is named for its place on a US keyboard.".into(),
            Self::Help => "A look widens the view, and a long one slows you down.".into(),
        }
    }

    /// What is set out in columns, above the rows.
    pub(super) fn table(self, matter: &Matter) -> Vec<Vec<String>> {
        match self {
            Self::Help => controls(matter.settings),
            Self::Finish => results(matter),
            _ => vec![],
        }
    }

    pub(super) fn rows(self) -> Vec<(&'static str, Does)> {
        let [guide, settings, help] = [Self::Guide, Self::Settings, Self::Help]
            .map(|page| (page.heading(), Does::Open(page)));
        let new_road = ("A new road", Does::Ask(Command::NewRoad));
        let (title, quit) =
            (("Title", Does::Ask(Command::Title)), ("Quit", Does::Ask(Command::Quit)));
        let [ride, tour] =
            [Seat::Saddle, Seat::Passenger].map(|seat| Does::Ask(Command::Start(seat)));
        let back = ("Back", Does::Back);
        match self {
            Self::Title => {
                vec![("Ride", ride), ("Take the tour", tour), new_road, guide, settings, help, quit]
            }
            Self::Pause(seat) => {
                let swap = match seat {
                    Seat::Saddle => ("Hand back", Does::Ask(Command::Resume(Seat::Passenger))),
                    Seat::Passenger => ("Take over", Does::Ask(Command::Resume(Seat::Saddle))),
                };
                let [resume, again] = [Command::Resume(seat), Command::Start(seat)].map(Does::Ask);
                vec![
                    ("Go on", resume),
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
                vec![("Keep riding", Does::Back), ("Start over", Does::Ask(Command::Start(seat)))]
            }
            Self::Settings => vec![
                ("Quality", Does::Turn(Dial::Quality)),
                ("Full screen", Does::Turn(Dial::Fullscreen)),
                ("Vsync", Does::Turn(Dial::Vsync)),
                ("Frame cap", Does::Turn(Dial::FrameCap)),
                ("Render scale", Does::Turn(Dial::RenderScale)),
                ("Volume", Does::Turn(Dial::Volume)),
                ("Units", Does::Turn(Dial::Units)),
                ("Roll", Does::Turn(Dial::Roll)),
                ("Widening", Does::Turn(Dial::Widening)),
                ("Keys", Does::Open(Self::Keys)),
                back,
            ],
            Self::Keys => {
                let keys = Action::all().map(|action| (action.label(), Does::Bind(action)));
                keys.chain([("The usual keys", Does::ResetKeys), back]).collect()
            }
            Self::Help => vec![back],
            Self::Guide => vec![("Turn the page", Does::Leaf), back],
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
        (
            "Camera, photograph",
            format!("{}, or the middle and left buttons", pair(Action::Camera, Action::Shutter)),
            "Bumpers",
        ),
        ("Zoom", format!("{}, or the wheel", pair(Action::ZoomOut, Action::ZoomIn)), "Right stick"),
        ("Field guide", keys(Action::Guide), "X"),
        ("Take over, hand back", keys(Action::TakeOver), "Y"),
        ("Rewind", format!("Hold {}", keys(Action::Rewind)), "Hold B"),
        ("Pause", keys(Action::Pause), "Pad down"),
        ("Start over", keys(Action::Restart), "In the menu"),
        ("Map", keys(Action::Map), "Back"),
        ("Passenger: wind", pair(Action::Left, Action::Right), "Pad left, right"),
        ("Passenger: next segment", keys(Action::Skip), "Pad up"),
        ("Menu", "Esc, or click".into(), "Start"),
        ("Frame times, full screen", "F3  /  F11".into(), ""),
    ];
    lines.map(|(what, keys, pad)| vec![what.into(), keys, pad.into()]).into()
}

fn results(Matter { ride, safari, sightings, .. }: &Matter) -> Vec<Vec<String>> {
    let standing = match safari.standing {
        Standing::Aided => "but a ride with rewinding or the autopilot sets no time".into(),
        Standing::Best(None) => "which will ride with you as a ghost".into(),
        Standing::Best(Some(old)) => format!("which beats your best of {}", hud::time(old)),
        Standing::Behind(best) => format!("and your best is {}", hud::time(best)),
    };
    let was_seen = |kind| sightings.iter().any(|(_, seen)| seen.kind == kind);
    let species = SPECIES.iter().filter(|species| was_seen(species.kind)).count();
    let passing_on = match safari.road {
        Identity::Seed(seed) => format!("safari-ride --seed {seed}"),
        road => title(road, ride.route()),
    };
    vec![
        vec!["Time".into(), format!("{}, {standing}", hud::time(ride.clock()))],
        vec!["Sightings".into(), format!("{}, of {species} species", sightings.len())],
        vec!["The road, to pass on".into(), passing_on],
    ]
}

fn title(road: Identity, route: &Route) -> String {
    match road {
        Identity::Classic => "The classic road".into(),
        Identity::Seed(seed) => format!("Road {seed}"),
        Identity::Fingerprint(_) => {
            route.name().unwrap_or("A road of your own").chars().take(30).collect()
        }
    }
}
