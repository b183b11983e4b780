//! The colours of the sky, the light and the air at one moment, mixed from the [tables](super::palettes).

use glam::{FloatExt, Vec3};
use safari_sim::{Conditions, Daylight};

use super::palettes::{EVENING, MIST, MOONLIT, MORNING, OVERCAST, RAIN, Row, STORM};
use super::ramp;

/// How much of each of a low sun's own colours a weather leaves. Its warm ones stay and its cool ones give
/// way, since an even mix of the two is mud.
const HOUR_KEPT: [f32; 12] = [0.15, 0.15, 0.55, 0.85, 0.5, 0.0, 0.4, 0.3, 0.25, 0.7, 0.15, 0.0];

/// Colours are sRGB.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    pub(crate) zenith: Vec3,
    pub(crate) mid_sky: Vec3,
    pub(crate) horizon: Vec3,
    pub(crate) sunward_horizon: Vec3,
    pub(crate) sun_glow: Vec3,
    /// White, as it looks in the key light and out of it.
    pub(crate) lit: Vec3,
    pub(crate) shade: Vec3,
    /// The ramp of colour with distance. It ends in the horizon's.
    pub(crate) near_haze: Vec3,
    pub(crate) mid_haze: Vec3,
    pub(crate) lit_cloud: Vec3,
    pub(crate) shaded_cloud: Vec3,
    /// What the hour multiplies a weather's palette by.
    tint: Vec3,
    /// From 0 to 1, how far the art's own colours give way to the light's.
    pub(crate) muting: f32,
    /// The metres at which the ramp is half way.
    pub(crate) haze_distance: f32,
    /// From 0 to 1, how thick the mist is in the low ground.
    pub(crate) mist: f32,
    /// How many times as bright as `lit` the key light makes white.
    pub(crate) power: f32,
}

/// A palette as numbers that can be mixed.
#[derive(Clone, Copy)]
struct Mix([Vec3; 12], [f32; 4]);

impl Palette {
    /// The hour's palette under a clear sky, and then in the weather.
    pub(super) fn clear_and_weathered(
        daylight: &Daylight,
        conditions: &Conditions,
    ) -> (Self, Self) {
        let hours: &[_] = if daylight.is_morning { &MORNING } else { &EVENING };
        let elevation = daylight.sun_elevation.to_degrees();
        let later = hours.partition_point(|hour| hour.0 < elevation).clamp(1, hours.len() - 1);
        let ((from, before), (to, after)) = (hours[later - 1], hours[later]);
        let clear = Mix::new(before)
            .toward(Mix::new(after), f32::inverse_lerp(from, to, elevation).clamp(0.0, 1.0))
            .toward(Mix::new(MOONLIT), super::moonlight(daylight));

        let weathers = [
            (OVERCAST, ramp(conditions.cloud, 0.35, 0.95)),
            (RAIN, ramp(conditions.rain, 0.0, 0.6)),
            (STORM, conditions.storm),
            (MIST, 0.85 * conditions.mist),
        ];
        let weathered = weathers
            .into_iter()
            .fold(clear, |mix, (row, share)| mix.toward(Mix::new(row).in_the_hour(clear), share));
        (clear.palette(), weathered.palette())
    }
}

impl Mix {
    fn new((colours, numbers): Row) -> Self {
        let srgb = |hex: u32| {
            let [_, red, green, blue] = hex.to_be_bytes().map(f32::from);
            Vec3::new(red, green, blue) / 255.0
        };
        Self(colours.map(srgb), numbers)
    }

    fn toward(self, other: Self, share: f32) -> Self {
        Self(
            std::array::from_fn(|n| self.0[n].lerp(other.0[n], share)),
            std::array::from_fn(|n| self.1[n].lerp(other.1[n], share)),
        )
    }

    /// A weather's palette for noon, at another hour.
    fn in_the_hour(self, hour: Self) -> Self {
        let (Palette { tint, muting, .. }, [own_muting, distance, mist, power]) =
            (hour.palette(), self.1);
        let share = ramp(muting, 0.0, 0.65) * (1.0 - 0.8 * own_muting);
        let colour = |n: usize| (self.0[n] * tint).lerp(hour.0[n], share * HOUR_KEPT[n]);
        Self(std::array::from_fn(colour), [muting.max(own_muting), distance, mist, power])
    }

    fn palette(self) -> Palette {
        let [
            zenith,
            mid_sky,
            horizon,
            sunward_horizon,
            sun_glow,
            lit,
            shade,
            near_haze,
            mid_haze,
            lit_cloud,
            shaded_cloud,
            tint,
        ] = self.0;
        let [muting, haze_distance, mist, power] = self.1;
        Palette {
            zenith,
            mid_sky,
            horizon,
            sunward_horizon,
            sun_glow,
            lit,
            shade,
            near_haze,
            mid_haze,
            lit_cloud,
            shaded_cloud,
            tint,
            muting,
            haze_distance,
            mist,
            power,
        }
    }
}
