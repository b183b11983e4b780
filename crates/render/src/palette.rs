//! The colours of the sky and its light, from afternoon to night. All are sRGB, and set by eye.

use glam::Vec3;
use safari_sim::Daylight;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    pub(crate) zenith: Vec3,
    pub(crate) mid_sky: Vec3,
    pub(crate) horizon: Vec3,
    pub(crate) sunward_horizon: Vec3,
    /// Multiplies whatever the sky lights.
    pub(crate) light: Vec3,
    pub(crate) sun_core: Vec3,
    pub(crate) sun_glow: Vec3,
    pub(crate) cloud_top: Vec3,
    pub(crate) cloud_underside: Vec3,
}

/// The palette's colours, in the order of its fields, at each of several darknesses.
#[rustfmt::skip]
const HOURS: [(f32, [u32; 9]); 7] = [
    (0.00, [0x4F9FDC, 0x8ECAE6, 0xD6ECEC, 0xF0F3E0, 0xFFFFFF, 0xFFFBE8, 0x807050, 0xFFFFFF, 0xB4C8E4]),
    (0.12, [0x4A92CF, 0x86C0E0, 0xE2E8D6, 0xFFE8B0, 0xFFFAEE, 0xFFF6D2, 0x907048, 0xFFFCF2, 0xB8C2DE]),
    (0.27, [0x4470BC, 0xA6A4CE, 0xF2C6AC, 0xFFB85C, 0xFFDFBA, 0xFFEDB0, 0xC07C38, 0xFFEBD0, 0xC4A8B8]),
    (0.43, [0x3A5494, 0x9A7FA6, 0xDE9492, 0xFF8A45, 0xDDAE9E, 0xFFD487, 0xF06A28, 0xB08CB0, 0xF7A290]),
    (0.58, [0x2B3C7A, 0x6B5A94, 0xA56D8E, 0xF2643E, 0xA486A0, 0xFFA860, 0xA83A22, 0x6C5890, 0xD97888]),
    (0.78, [0x1A2758, 0x3A4278, 0x5C5282, 0xA8506A, 0x7E7FAA, 0xFFA860, 0x381414, 0x423E70, 0x7A5480]),
    (1.00, [0x0C1634, 0x1B2C54, 0x2E466E, 0x3A4C78, 0x6678A6, 0xFFA860, 0x000000, 0x4A5C8A, 0x1E2C52]),
];

impl Palette {
    pub(crate) fn at(daylight: &Daylight) -> Self {
        let later =
            HOURS.partition_point(|hour| hour.0 < daylight.darkness).clamp(1, HOURS.len() - 1);
        let ((from, before), (to, after)) = (HOURS[later - 1], HOURS[later]);
        let share = ((daylight.darkness - from) / (to - from)).clamp(0.0, 1.0);
        let [
            zenith,
            mid_sky,
            horizon,
            sunward_horizon,
            light,
            sun_core,
            sun_glow,
            cloud_top,
            cloud_underside,
        ] = std::array::from_fn(|n| srgb(before[n]).lerp(srgb(after[n]), share));
        Self {
            zenith,
            mid_sky,
            horizon,
            sunward_horizon,
            light,
            sun_core,
            sun_glow,
            cloud_top,
            cloud_underside,
        }
    }
}

fn srgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes().map(f32::from);
    Vec3::new(red, green, blue) / 255.0
}

/// One channel, each from 0 to 1.
pub(crate) fn linear_from_srgb(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

/// One channel, each from 0 to 1.
pub(crate) fn srgb_from_linear(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}
