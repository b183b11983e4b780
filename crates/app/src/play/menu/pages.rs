//! What each page says, and its rows.

use safari_sim::Ride;

use super::{Command, Dial, Does};
use crate::play::hud;
use crate::play::session::Seat;
use crate::road;
use crate::settings::{Action, Settings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) enum Page {
    Title,
    Pause(Seat),
    Settings,
    Keys,
    Help,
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
            Self::Settings => "Settings",
            Self::Keys => "Keys",
            Self::Help => "Controls",
            Self::Finish => "Journey's end",
        }
    }

    /// The line under the heading.
    pub(super) fn caption(self, ride: &Ride, settings: &Settings) -> String {
        match self {
            Self::Title | Self::Pause(_) | Self::Finish => {
                let length = hud::distance(ride.route().length(), settings.units);
                format!("{}, {length}", road::title(ride.route()))
            }
            Self::Settings => {
                "If the motion is too much, turn down the roll and the widening.".into()
            }
            Self::Keys => "Each key is named for its place on a US keyboard.".into(),
            Self::Help => "A look widens the view, and a long one slows you down.".into(),
        }
    }

    /// What is set out in columns, above the rows.
    pub(super) fn table(self, ride: &Ride, settings: &Settings) -> Vec<Vec<String>> {
        match self {
            Self::Help => controls(settings),
            Self::Finish => {
                let speed = ride.route().length() / f64::from(ride.clock().0);
                let mean =
                    format!("{:.0} {}", hud::speed(speed, settings.units), settings.units.long().2);
                vec![vec!["Time".into(), hud::time(ride.clock())], vec!["Mean speed".into(), mean]]
            }
            _ => vec![],
        }
    }

    pub(super) fn rows(self) -> Vec<(&'static str, Does)> {
        let [settings, help] =
            [Self::Settings, Self::Help].map(|page| (page.heading(), Does::Open(page)));
        let new_road = ("A new road", Does::Ask(Command::NewRoad));
        let (title, quit) =
            (("Title", Does::Open(Self::Title)), ("Quit", Does::Ask(Command::Quit)));
        let [ride, tour] =
            [Seat::Saddle, Seat::Passenger].map(|seat| Does::Ask(Command::Start(seat)));
        let back = ("Back", Does::Back);
        match self {
            Self::Title => {
                vec![("Ride", ride), ("Take the tour", tour), new_road, settings, help, quit]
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
                    settings,
                    help,
                    title,
                    quit,
                ]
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
            Self::Finish => vec![("Ride again", ride), new_road, title, quit],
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
