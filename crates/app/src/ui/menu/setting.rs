//! The rows of the settings page: how each value is shown and adjusted.

use super::Nav;
use crate::storage::settings::{Bounded, Percent, QualitySetting, Settings, Units};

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
        }
    }

    pub(super) fn adjust(self, nav: Nav, settings: &mut Settings) {
        match self {
            Self::Quality => adjust(&mut settings.quality, &QualitySetting::ALL, nav),
            Self::Fullscreen => settings.fullscreen ^= true,
            Self::Vsync => settings.vsync ^= true,
            Self::Lightning => settings.lightning ^= true,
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
