//! What every pass is given: the twin of `Scene` in `scene.wgsl`, the noise and the hills' shadows.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, FloatExt, Vec2, Vec3};
use safari_sim::{Bike, Camera, Daylight, Frame, HeightMap, Projection, TerrainMesh};
use wgpu::{BindingResource, BindingType};

use super::hill_shadows::HillShadows;
use super::shadow_map::MapProjection;
use super::{Shot, noise, shadows};
use crate::lighting::{linear, ramp};
use crate::pipeline::binding::{FILTERING, bind, texture, trilinear};

/// The side of the square after which the ground's pattern repeats, in metres.
pub(super) const GROUND_PERIOD: f64 = 1024.0;
/// The steps after which the wind repeats.
const WIND_PERIOD: f64 = 900.0;
/// How far the clouds drift in a step, in periods of the noise.
const DRIFT: DVec2 = DVec2::new(-0.000_17, -0.000_06);

// The rest are set by eye.
/// What the air takes for each metre: in the thickest mist at the low ground, and at any height.
const MIST: f32 = 0.012;
const MIST_FOG: f32 = 0.0016;
const RAIN_FOG: f32 = 0.0012;
/// The sun's colour on the horizon, and once it is up.
const SUN_SRGB: [Vec3; 2] = [Vec3::new(1.0, 0.8, 0.45), Vec3::new(1.0, 0.98, 0.9)];
const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

macro_rules! scene {
    ($($field:ident: $type:ty,)*) => {
        #[repr(C)]
        #[derive(Clone, Copy, Pod, Zeroable)]
        pub(super) struct Scene {
            $($field: $type,)*
        }

        #[cfg(test)]
        pub(super) const OFFSETS: &[(&str, usize)] =
            &[$((stringify!($field), std::mem::offset_of!(Scene, $field))),*];
    };
}

scene! {
    eye: Vec3,
    focal_length: f32,
    ahead: Vec2,
    right: Vec2,
    roll: Vec2,
    half_size: Vec2,
    half_level: Vec2,
    origin: Vec2,
    sun_in_sky: Vec2,
    toward_sun: Vec2,
    toward_light: Vec2,
    lamp_ahead: Vec2,
    drift: Vec2,
    toward_lightning: Vec2,
    shadow_map: [f32; 4],
    shadow_cast: [f32; 4],
    shadow_limits: [f32; 4],
    hills: Vec3,
    rise: f32,
    zenith_srgb: Vec3,
    darkness: f32,
    mid_sky_srgb: Vec3,
    starlight: f32,
    horizon_srgb: Vec3,
    sun_radius: f32,
    sunward_horizon_srgb: Vec3,
    sun_elevation: f32,
    sun_core_srgb: Vec3,
    sun_opacity: f32,
    sun_glow_srgb: Vec3,
    shafts: f32,
    cloud_lit_srgb: Vec3,
    cloud: f32,
    cloud_shade_srgb: Vec3,
    flash: f32,
    mist_srgb: Vec3,
    mist: f32,
    shade: Vec3,
    muting: f32,
    key: Vec3,
    level_share: f32,
    to_light: Vec3,
    terminator: f32,
    near_haze: Vec3,
    haze_distance: f32,
    mid_haze: Vec3,
    fog: f32,
    far_haze: Vec3,
    lowland: f32,
    sunward_haze: Vec3,
    lamp: f32,
    lush: Vec3,
    phase: f32,
    grass: Vec3,
    wind: f32,
    dry: Vec3,
    wetness: f32,
    earth: Vec3,
    pixel_scale: f32,
    wood: Vec3,
    reach: f32,
    rock: Vec3,
    sight: f32,
    near: f32,
    elevation: f32,
    mirror_level: f32,
    rain: f32,
    rainbow: f32,
    pace: f32,
    lowness: f32,
    cloud_shadows: f32,
}

impl Scene {
    /// Where things are. A plain background needs no more, so its light is the hour's, flat and with no air.
    fn plain(&Shot { frame, projection, lighting, .. }: &Shot) -> Self {
        Self {
            eye: projection.eye,
            focal_length: projection.focal_length,
            ahead: projection.ahead,
            right: projection.right,
            roll: projection.roll,
            half_size: projection.half_size,
            half_level: projection.half_level,
            rise: projection.rise,
            pixel_scale: 2.0 * projection.half_size.y / Camera::FRAME_HEIGHT,
            near: Camera::NEAR,
            sight: Frame::SIGHT,
            reach: TerrainMesh::REACH,
            origin: frame.origin.rem_euclid(DVec2::splat(GROUND_PERIOD)).as_vec2(),
            elevation: frame.elevation.rem_euclid(GROUND_PERIOD) as f32,
            shadow_map: MapProjection::new(projection, frame.quality).constants().to_array(),
            phase: (frame.clock / WIND_PERIOD).rem_euclid(1.0) as f32,
            wind: frame.conditions.wind,
            darkness: frame.daylight.darkness,
            shade: (lighting.shade + lighting.key).min(Vec3::ONE),
            to_light: Vec3::Z,
            ..Self::zeroed()
        }
    }

    fn landscape(shot: &Shot) -> Self {
        let (shadow_cast, shadow_limits) = shadows::uniforms(shot);
        Self { shadow_cast, shadow_limits, ..Self::plain(shot) }
            .with_sky(shot)
            .with_light(shot)
            .with_air(shot)
            .with_ground(shot)
    }

    fn with_sky(self, &Shot { frame, projection, lighting, .. }: &Shot) -> Self {
        let (daylight, conditions, palette) = (frame.daylight, frame.conditions, lighting.palette);
        let (toward_sun, degrees) =
            (daylight.sun_bearing.ahead().as_vec2(), daylight.sun_elevation.to_degrees());
        let sun = sun_in_sky(toward_sun, daylight.sun_elevation, projection);
        let is_up = ramp(degrees, -3.5, 0.5);
        let in_view = 1.0 - ramp((sun - Vec2::Y * projection.rise).length(), 1.0, 1.9);
        let stars = 1.0 - ramp(degrees, -16.0, -2.0);
        Self {
            zenith_srgb: palette.zenith,
            mid_sky_srgb: palette.mid_sky,
            horizon_srgb: palette.horizon,
            sunward_horizon_srgb: palette.sunward_horizon,
            starlight: stars * (1.0 - 0.4 * daylight.moonlight()) * (1.0 - 0.9 * conditions.mist),
            toward_sun,
            sun_in_sky: sun * projection.focal_length,
            sun_elevation: daylight.sun_elevation,
            sun_radius: Daylight::SUN_RADIUS * projection.focal_length,
            sun_core_srgb: SUN_SRGB[0].lerp(SUN_SRGB[1], ramp(degrees, -2.0, 14.0)),
            sun_glow_srgb: palette.sun_glow,
            sun_opacity: lighting.clearness.sqrt(),
            shafts: is_up
                * in_view
                * lighting.clearness
                * (0.15 + 0.5 * lighting.lowness() + 0.5 * palette.mist),
            cloud_lit_srgb: palette.lit_cloud,
            cloud_shade_srgb: palette.shaded_cloud,
            cloud: conditions.cloud,
            drift: (DRIFT * frame.clock).rem_euclid(DVec2::ONE).as_vec2(),
            flash: conditions.lightning.map_or(0.0, |stroke| stroke.flash),
            toward_lightning: conditions
                .lightning
                .map_or(Vec2::Y, |stroke| stroke.bearing.ahead().as_vec2()),
            rainbow: conditions.rainbow * is_up * lighting.clearness,
            ..self
        }
    }

    fn with_light(self, &Shot { frame, projection, lighting, .. }: &Shot) -> Self {
        let (lowness, (sin, cos)) = (lighting.lowness(), lighting.elevation.max(0.0).sin_cos());
        Self {
            shade: lighting.shade,
            key: lighting.key,
            muting: lighting.palette.muting,
            toward_light: lighting.toward,
            to_light: (lighting.toward * cos).extend(sin),
            lowness,
            level_share: 0.85.lerp(0.55, lowness),
            terminator: 0.26.lerp(0.11, lowness),
            hills: (frame.hills.corner - HeightMap::CELL / 2.0)
                .extend(1.0 / (HeightMap::CELL * HeightMap::SIDE as f32)),
            cloud_shadows: 0.55.lerp(0.4, frame.conditions.cloud),
            lamp: frame
                .motorcycle
                .map_or(0.0, |_| frame.lamps() * 0.35.lerp(1.0, frame.daylight.darkness)),
            lamp_ahead: frame
                .motorcycle
                .map_or(projection.ahead, |bike| bike.lamp.ahead().as_vec2()),
            ..self
        }
    }

    fn with_air(self, &Shot { frame, lighting, .. }: &Shot) -> Self {
        let (conditions, palette) = (frame.conditions, lighting.palette);
        Self {
            near_haze: linear(palette.near_haze),
            mid_haze: linear(palette.mid_haze),
            far_haze: linear(
                palette.horizon.lerp(palette.mid_sky, 0.45).lerp(palette.mid_haze, 0.25),
            ),
            sunward_haze: linear(palette.sunward_horizon),
            haze_distance: palette.haze_distance,
            mist_srgb: palette.horizon.lerp(palette.mid_sky, 0.25),
            mist: MIST * palette.mist * palette.mist.sqrt(),
            fog: MIST_FOG * conditions.mist * conditions.mist + RAIN_FOG * conditions.rain,
            lowland: frame.lowland,
            rain: conditions.rain,
            pace: frame.motorcycle.map_or(0.0, |bike| bike.speed / Bike::TOP_SPEED as f32),
            ..self
        }
    }

    fn with_ground(self, &Shot { frame, mirrored, .. }: &Shot) -> Self {
        let wetness = frame.conditions.wetness;
        let muted = |srgb: [u8; 3]| {
            let colour = linear(Vec3::from(srgb.map(f32::from)) / 255.0) * (1.0 - 0.15 * wetness);
            colour.lerp(Vec3::splat(colour.dot(LUMINANCE)), self.muting)
        };
        let ground = frame.ground;
        Self {
            lush: muted(ground.lush),
            grass: muted(ground.grass),
            dry: muted(ground.dry),
            earth: muted(ground.earth),
            wood: muted(ground.wood),
            rock: muted(ground.rock),
            wetness,
            mirror_level: mirrored.water_level.unwrap_or(0.0),
            ..self
        }
    }
}

/// In focal lengths from the middle of the horizon. A sun that is behind the rider is put far off to its side.
fn sun_in_sky(toward: Vec2, elevation: f32, projection: &Projection) -> Vec2 {
    let sideways = Vec2::new(toward.dot(projection.right), toward.dot(projection.ahead));
    let run = sideways.y.atan2(sideways.x.abs()).max(0.01).tan();
    Vec2::new(sideways.x.signum() / run, elevation.tan())
}

#[derive(Debug)]
pub(crate) struct SceneBinding {
    pub(crate) layout: wgpu::BindGroupLayout,
    pub(crate) group: wgpu::BindGroup,
    buffer: wgpu::Buffer,
    hill_shadows: HillShadows,
}

impl SceneBinding {
    /// The `override` constants of `scene.wgsl`.
    pub(crate) const CONSTANTS: &[(&str, f64)] = &[("GROUND_PERIOD", GROUND_PERIOD)];

    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("scene"),
            size: size_of::<Scene>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let noise = noise::texture(device, queue);
        let hill_shadows = HillShadows::new(device);
        let [repeating, clamped] = [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge]
            .map(|edges| trilinear(device, edges));
        let filtered = texture(wgpu::TextureViewDimension::D2, true);
        let (layout, group) = bind(
            device,
            [
                (uniform, buffer.as_entire_binding()),
                (filtered, BindingResource::TextureView(&noise)),
                (FILTERING, BindingResource::Sampler(&repeating)),
                (filtered, BindingResource::TextureView(&hill_shadows.view)),
                (FILTERING, BindingResource::Sampler(&clamped)),
            ],
        );
        Self { layout, group, buffer, hill_shadows }
    }

    pub(crate) fn upload(&mut self, queue: &wgpu::Queue, shot: &Shot, is_plain: bool) {
        let scene = if is_plain {
            Scene::plain(shot)
        } else {
            self.hill_shadows.upload(queue, &shot.frame.hills, shot.lighting);
            Scene::landscape(shot)
        };
        queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&scene));
    }
}
