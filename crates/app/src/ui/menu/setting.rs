//! The rows of the settings page: what each reads, and the stops that it turns through.

use super::Nav;
use crate::storage::settings::{Detail, Percent, Settings, Units, Within};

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
    Widening,
}

impl Setting {
    pub(super) fn reading(self, settings: &Settings) -> String {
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
            Self::Units => settings.units.long().2.into(),
            Self::Roll => percent(settings.roll),
            Self::Widening => percent(settings.widening),
        }
    }

    pub(super) fn turn(self, nav: Nav, settings: &mut Settings) {
        match self {
            Self::Quality => turn(&mut settings.quality, &Detail::ALL, nav),
            Self::Fullscreen => settings.fullscreen ^= true,
            Self::Vsync => settings.vsync ^= true,
            Self::FrameCap => turn(&mut settings.frame_cap, &CAPS.map(Within), nav),
            Self::RenderScale => turn(&mut settings.render_scale, &SCALES.map(Within), nav),
            Self::Volume => turn(&mut settings.volume, &TENTHS.map(Within), nav),
            Self::Units => {
                turn(&mut settings.units, &[Units::Metric, Units::Imperial], Nav::Accept);
            }
            Self::Roll => turn(&mut settings.roll, &TENTHS.map(Within), nav),
            Self::Widening => turn(&mut settings.widening, &TENTHS.map(Within), nav),
        }
    }
}

/// Left and right stop at the ends, and accepting goes round.
fn turn<T: Copy + PartialOrd>(value: &mut T, stops: &[T], nav: Nav) {
    let next = match nav {
        Nav::Left => stops.iter().rfind(|&stop| stop < value),
        _ => {
            stops.iter().find(|&stop| stop > value).or(stops.first().filter(|_| nav == Nav::Accept))
        }
    };
    *value = next.copied().unwrap_or(*value);
}
