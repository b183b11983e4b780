//! The rows of the settings page: how each value is shown and adjusted.

use super::Nav;
use crate::storage::settings::{
    Action, Bounded, Button, HudAmount, Percent, QualitySetting, Settings, Units,
};

const CAPS: [u16; 8] = [0, 30, 60, 90, 120, 144, 165, 240];
const SCALES: [u16; 8] = [25, 50, 67, 75, 85, 100, 150, 200];
const TENTHS: [u16; 11] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Setting {
    Quality,
    Fullscreen,
    Vsync,
    FrameCap,
    RenderScale,
    Volume,
    Units,
    Roll,
    Pitch,
    Widening,
    Lightning,
    FieldOfView,
    Hud,
    TextSize,
    LookSensitivity,
    InvertLook,
    SteeringHelp,
    /// What a button of the gamepad does.
    Button(Button),
}

impl Setting {
    pub(super) fn value_text(self, settings: &Settings) -> String {
        let switch = |is_on| if is_on { "On" } else { "Off" }.into();
        let percent =
            |value: Percent| if value.0 == 0 { "Off".into() } else { format!("{value}%") };
        match self {
            Self::Quality => format!("{:?}", settings.quality),
            Self::Fullscreen => switch(settings.fullscreen),
            Self::Vsync => switch(settings.vsync),
            Self::FrameCap if settings.frame_cap.0 == 0 => "None".into(),
            Self::FrameCap => format!("{} fps", settings.frame_cap),
            Self::RenderScale => format!("{}%", settings.render_scale),
            Self::Volume => percent(settings.volume),
            Self::Units => settings.units.distance_unit().2.into(),
            Self::Roll => percent(settings.roll),
            Self::Pitch => percent(settings.pitch),
            Self::Widening => percent(settings.widening),
            Self::Lightning => switch(settings.lightning),
            Self::FieldOfView => format!("{}°", settings.field_of_view),
            Self::Hud => format!("{:?}", settings.hud),
            Self::TextSize => format!("{}%", settings.text_size),
            Self::LookSensitivity => format!("{}%", settings.look_sensitivity),
            Self::InvertLook => switch(settings.invert_look),
            Self::SteeringHelp => switch(settings.steering_help),
            Self::Button(button) => {
                settings.gamepad.action(button, false).map_or("", Action::label).into()
            }
        }
    }

    pub(super) fn adjust(self, nav: Nav, settings: &mut Settings) {
        match self {
            Self::Quality => adjust(&mut settings.quality, &QualitySetting::ALL, nav),
            Self::Fullscreen => settings.fullscreen ^= true,
            Self::Vsync => settings.vsync ^= true,
            Self::Lightning => settings.lightning ^= true,
            Self::FieldOfView => adjust(
                &mut settings.field_of_view,
                &[50, 60, 70, 80, 90, 100, 110].map(Bounded),
                nav,
            ),
            Self::Hud => adjust(
                &mut settings.hud,
                &[HudAmount::Off, HudAmount::Minimal, HudAmount::Full],
                nav,
            ),
            Self::TextSize => {
                adjust(&mut settings.text_size, &[75, 85, 100, 115, 130, 150].map(Bounded), nav);
            }
            Self::LookSensitivity => {
                adjust(&mut settings.look_sensitivity, &SCALES.map(Bounded), nav);
            }
            Self::InvertLook => settings.invert_look ^= true,
            Self::SteeringHelp => settings.steering_help ^= true,
            Self::Button(button) => {
                let mut action = settings.gamepad.action(button, false).unwrap_or(Action::Throttle);
                adjust(&mut action, &Action::all().collect::<Vec<_>>(), nav);
                settings.gamepad.bind(button, action);
            }
            Self::FrameCap => adjust(&mut settings.frame_cap, &CAPS.map(Bounded), nav),
            Self::RenderScale => adjust(&mut settings.render_scale, &SCALES.map(Bounded), nav),
            Self::Volume => adjust(&mut settings.volume, &TENTHS.map(Bounded), nav),
            Self::Units => {
                adjust(&mut settings.units, &[Units::Metric, Units::Imperial], Nav::Accept);
            }
            Self::Roll => adjust(&mut settings.roll, &TENTHS.map(Bounded), nav),
            Self::Pitch => adjust(&mut settings.pitch, &TENTHS.map(Bounded), nav),
            Self::Widening => adjust(&mut settings.widening, &TENTHS.map(Bounded), nav),
        }
    }
}

/// Steps to a neighbouring option. Left and right stop at the ends, and accept wraps round.
fn adjust<T: Copy + PartialOrd>(value: &mut T, options: &[T], nav: Nav) {
    let next = match nav {
        Nav::Left => options.iter().rfind(|&option| option < value),
        _ => options
            .iter()
            .find(|&option| option > value)
            .or(options.first().filter(|_| nav == Nav::Accept)),
    };
    *value = next.copied().unwrap_or(*value);
}
