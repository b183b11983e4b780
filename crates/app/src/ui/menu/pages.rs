//! Each page's text and rows.

use safari_sim::Route;

use super::setting::Setting;
use super::{Choice, Command, RowAction};
use crate::benchmark::Status;
use crate::benchmark::results::score_line;
use crate::game::assignments::{self, ASSIGNMENTS};
use crate::game::safari::{HOURS, REWARDS};
use crate::game::{Seat, TimeResult, trial};
use crate::platform::host;
use crate::storage::host::{SHOW_PHOTOGRAPH, SHOW_REPORT};
use crate::storage::settings::{Action, Buttons, Settings};
use crate::storage::{RoadKey, routes};
use crate::ui::{GameView, hud};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Title,
    Pause(Seat),
    /// The safari's pause.
    Camp,
    Wait,
    Assignments,
    Restart(Seat),
    Roads,
    Album,
    Settings,
    Comfort,
    Gamepad,
    Benchmark,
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
            Self::Pause(_) | Self::Camp => "Paused",
            Self::Wait => "Wait",
            Self::Assignments => "Assignments",
            Self::Roads => "Roads",
            Self::Album => "Album",
            Self::Comfort => "Comfort",
            Self::Gamepad => "Gamepad",
            Self::Benchmark => "Benchmark",
            Self::Restart(_) => "Start over?",
            Self::Settings => "Settings",
            Self::Keys => "Keys",
            Self::Help => "Controls",
            Self::Guide => "Field guide",
            Self::Finish => "Finished",
        }
    }

    /// The line under the heading.
    pub(super) fn caption(
        self,
        GameView { session, settings, progress, benchmark, .. }: &GameView,
    ) -> String {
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
            Self::Title if progress.road_key != Some(RoadKey::default()) => {
                format!("{} is ready to ride.", title(progress.road_key, ride.route()))
            }
            Self::Title => "Ride out, and photograph the wild.".into(),
            Self::Camp => format!(
                "On safari, {} in. Your place is saved.",
                hud::distance(ride.distance().max(0.0), settings.units)
            ),
            Self::Wait => "Other animals are about at other hours.".into(),
            Self::Assignments => {
                let done = assignments::done(&progress.logbook);
                let next = REWARDS.iter().find(|&&(after, _)| after > done);
                let reward = next
                    .map(|(after, reward)| format!(" {} more will earn {reward}.", after - done));
                format!("{done} of {} done.{}", ASSIGNMENTS.len(), reward.unwrap_or_default())
            }
            Self::Album => "Every photograph that you have taken, from the newest.".into(),
            Self::Benchmark => benchmark_caption(benchmark),
            Self::Settings => "Each change is saved at once.".into(),
            Self::Gamepad => {
                "On safari, skip and rewind work the cruise control and the engine.".into()
            }
            Self::Pause(_) | Self::Finish | Self::Roads => {
                let length = hud::distance(ride.route().length(), settings.units);
                format!("{}, {length}", title(progress.road_key, ride.route()))
            }
            Self::Restart(_) => {
                format!(
                    "This ride will be lost. Press {} to confirm.",
                    settings.keys.name(Action::Restart)
                )
            }
            Self::Comfort => "Motion sick? Lower the roll, pitch and dynamic field of view.".into(),
            Self::Keys => "Each key is named for its place on a US keyboard.".into(),
            Self::Help => "Looking aside widens the view. Looking far aside slows you down.".into(),
        }
    }

    /// The table shown above the rows, if the page has one.
    pub(super) fn table(self, game: &GameView) -> Vec<Vec<String>> {
        match self {
            Self::Help => controls(game.settings),
            Self::Finish => results(game),
            Self::Benchmark => scene_scores(game.benchmark),
            Self::Assignments => game
                .assignments
                .iter()
                .map(|it| vec![it.text.into(), it.hint(game.session.ride())])
                .collect(),
            _ => vec![],
        }
    }

    pub(super) fn rows(self) -> Vec<(&'static str, RowAction)> {
        let [roads, guide, album, settings, help] =
            [Self::Roads, Self::Guide, Self::Album, Self::Settings, Self::Help]
                .map(|page| (page.heading(), RowAction::Open(page)));
        let new_road = ("New road", RowAction::Command(Command::NewRoad));
        let (title, quit) = (
            ("Main menu", RowAction::Command(Command::Title)),
            ("Quit", RowAction::Command(Command::Quit)),
        );
        let [ride, tour] =
            [Seat::Saddle, Seat::Passenger].map(|seat| RowAction::Command(Command::Start(seat)));
        let back = ("Back", RowAction::Back);
        let mut rows = match self {
            Self::Title => vec![
                ("Safari", RowAction::Command(Command::Safari)),
                ("Time trial", ride),
                ("Take the tour", tour),
                roads,
                guide,
                album,
                settings,
                help,
                quit,
            ],
            Self::Camp => vec![
                ("Resume", RowAction::Back),
                ("Assignments", RowAction::Open(Self::Assignments)),
                ("Wait for another hour", RowAction::Open(Self::Wait)),
                guide,
                album,
                settings,
                help,
                title,
                quit,
            ],
            Self::Wait => {
                let rows =
                    HOURS.map(|(name, time)| (name, RowAction::Command(Command::Wait(time))));
                rows.into_iter().chain([back]).collect()
            }
            Self::Roads => vec![
                ("Road", RowAction::Choose(Choice::Known)),
                ("Number", RowAction::Choose(Choice::Number)),
                ("Length", RowAction::Choose(Choice::Sort)),
                ("Landscape", RowAction::Choose(Choice::Landscape)),
                ("Time of day", RowAction::Choose(Choice::Time)),
                ("Weather", RowAction::Choose(Choice::Weather)),
                new_road,
                ("Time trial", ride),
                ("Take the tour", tour),
                back,
            ],
            Self::Album => vec![
                ("Photograph", RowAction::AlbumPage),
                (SHOW_PHOTOGRAPH, RowAction::Command(Command::ShowPhotograph)),
                back,
            ],
            Self::Gamepad => {
                let buttons = Buttons::all()
                    .map(|button| (button.label(), RowAction::Adjust(Setting::Button(button))));
                buttons.chain([("Reset to defaults", RowAction::ResetButtons), back]).collect()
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
                    album,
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
                ("Comfort and interface", RowAction::Open(Self::Comfort)),
                ("Keys", RowAction::Open(Self::Keys)),
                ("Gamepad", RowAction::Open(Self::Gamepad)),
                ("Benchmark", RowAction::Open(Self::Benchmark)),
                back,
            ],
            Self::Comfort => vec![
                ("Field of view", RowAction::Adjust(Setting::FieldOfView)),
                ("Camera roll", RowAction::Adjust(Setting::Roll)),
                ("Camera pitch", RowAction::Adjust(Setting::Pitch)),
                ("Dynamic field of view", RowAction::Adjust(Setting::Widening)),
                ("Lightning", RowAction::Adjust(Setting::Lightning)),
                ("Look sensitivity", RowAction::Adjust(Setting::LookSensitivity)),
                ("Invert look", RowAction::Adjust(Setting::InvertLook)),
                ("Steering help on safari", RowAction::Adjust(Setting::SteeringHelp)),
                ("HUD", RowAction::Adjust(Setting::Hud)),
                ("Text size", RowAction::Adjust(Setting::TextSize)),
                back,
            ],
            Self::Keys => {
                let keys = Action::all().map(|action| (action.label(), RowAction::Bind(action)));
                keys.chain([("Reset to defaults", RowAction::ResetKeys), back]).collect()
            }
            Self::Help | Self::Assignments => vec![back],
            Self::Benchmark => vec![
                ("Run", RowAction::Command(Command::Benchmark)),
                (SHOW_REPORT, RowAction::Command(Command::ShowBenchmark)),
                back,
            ],
            Self::Guide => vec![("Page", RowAction::GuidePage), back],
            Self::Finish => vec![("Ride again", ride), new_road, guide, title],
        };
        rows.retain(|(_, action)| {
            host::IS_A_PROCESS
                || !matches!(
                    action,
                    RowAction::Command(Command::Quit) | RowAction::Adjust(Setting::Vsync)
                )
        });
        rows
    }
}

fn controls(settings: &Settings) -> Vec<Vec<String>> {
    let keys = |action| settings.keys.names(action);
    let pair = |one, other| format!("{}  /  {}", keys(one), keys(other));
    let look =
        format!("{}, or drag with the right button", pair(Action::LookLeft, Action::LookRight));
    let button = |action| {
        settings
            .gamepad
            .name(action, matches!(action, Action::Cruise | Action::Engine))
            .unwrap_or("None")
    };
    let buttons = |one, other| format!("{}  /  {}", button(one), button(other));
    let single = |action: Action| (action.label(), keys(action), button(action).into());
    let lines = [
        ("Throttle, brake", pair(Action::Throttle, Action::Brake), "Triggers".into()),
        ("Lean", pair(Action::Left, Action::Right), "Left stick".into()),
        ("Look", look, "Right stick".into()),
        ("Look up, down", pair(Action::LookUp, Action::LookDown), "Right stick".into()),
        (
            "Camera, photograph",
            format!("{}, or the middle and left buttons", pair(Action::Camera, Action::Shutter)),
            buttons(Action::Camera, Action::Shutter),
        ),
        (
            "Zoom",
            format!("{}, or the wheel", pair(Action::ZoomOut, Action::ZoomIn)),
            "Left stick".into(),
        ),
        (
            "Horn, toss a melon",
            pair(Action::Horn, Action::Melon),
            buttons(Action::Horn, Action::Melon),
        ),
        (
            "On safari: cruise, engine",
            pair(Action::Cruise, Action::Engine),
            buttons(Action::Cruise, Action::Engine),
        ),
        single(Action::Guide),
        single(Action::TakeOver),
        single(Action::Rewind),
        single(Action::Pause),
        single(Action::Restart),
        single(Action::Map),
        (
            "On autopilot: seek",
            pair(Action::Left, Action::Right),
            buttons(Action::Left, Action::Right),
        ),
        ("On autopilot: next bend", keys(Action::Skip), button(Action::Skip).into()),
        ("Menu", "Esc, or click".into(), "Start".into()),
        ("Frame times, full screen", "F3  /  F11".into(), String::new()),
    ];
    lines.map(|(what, keys, pad)| vec![what.into(), keys, pad]).into()
}

fn results(GameView { session, progress, .. }: &GameView) -> Vec<Vec<String>> {
    let (ride, sightings) = (session.ride(), session.sightings());
    let time_result = match progress.time_result {
        TimeResult::Assisted => "but a ride with rewinding or the autopilot sets no time".into(),
        TimeResult::Best(None) => "and you can now race this ride as a ghost".into(),
        TimeResult::Best(Some(old)) => format!("which beats your best of {}", hud::time(old)),
        TimeResult::Behind(best) => format!("and your best is {}", hud::time(best)),
    };
    let medal = progress.par.map_or("This road has no par.".into(), |par| {
        let won = trial::medal(ride.clock(), par)
            .filter(|_| progress.time_result != TimeResult::Assisted);
        let next =
            trial::medal_times(par).into_iter().take_while(|&(name, _)| Some(name) != won).last();
        let won = won.map_or("None yet.".into(), |name| format!("You win {name}!"));
        won + &next
            .map(|(name, time)| format!(" For {name}, beat {}.", hud::time(time)))
            .unwrap_or_default()
    });
    let was_seen = |kind| sightings.iter().any(|(_, seen)| seen.kind == kind);
    let species = ride.route().species().filter(|species| was_seen(species.kind())).count();
    let flags = progress
        .road_key
        .map(|key| routes::flags(key, ride.route()))
        .filter(|flags| !flags.is_empty());
    let share_text = flags
        .map_or_else(|| title(progress.road_key, ride.route()), |flags| host::invitation(&flags));
    vec![
        vec!["Time".into(), format!("{}, {time_result}", hud::time(ride.clock()))],
        vec!["Medal".into(), medal],
        vec!["Sightings".into(), format!("{}, of {species} species", sightings.len())],
        vec!["Share this road".into(), share_text],
    ]
}

fn benchmark_caption(status: &Status) -> String {
    let text = match status {
        Status::Idle => "Measures this GPU, off screen. It takes a few minutes.",
        Status::Running => "Measuring, for a few minutes. Leave it alone. Going back stops it.",
        Status::Done(report, _) => &score_line(report).unwrap_or_else(|| {
            "A score needs the whole suite, and the GPU's times. These are the frame rates.".into()
        }),
    };
    text.into()
}

/// Each scene's score, or else each case's frame rate.
fn scene_scores(status: &Status) -> Vec<Vec<String>> {
    let Status::Done(report, _) = status else { return vec![] };
    match report.header.score.as_ref().or(report.header.unofficial_score.as_ref()) {
        Some(score) => score
            .scenes
            .iter()
            .map(|(scene, score)| vec![scene.clone(), format!("{score:.0}")])
            .collect(),
        None => report
            .cases
            .iter()
            .filter_map(|case| {
                Some(vec![
                    format!("{:.1} fps", 1000.0 / case.frame_ms.as_ref()?.mean),
                    case.workload.to_string(),
                ])
            })
            .collect(),
    }
}

fn title(key: Option<RoadKey>, route: &Route) -> String {
    match key.map(|key| key.number) {
        Some(None) => "The classic road".into(),
        Some(Some(number)) if route.is_journey() => format!("Journey {number}"),
        Some(Some(number)) => format!("Road {number}"),
        None => route.name().unwrap_or("A road of your own").chars().take(30).collect(),
    }
}
