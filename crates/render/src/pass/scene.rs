//! What every pass is given: the twin of `Scene` in `scene.wgsl`, and the noise.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, FloatExt, Vec2, Vec3};
use safari_sim::{Camera, Daylight, Frame, Projection, TerrainMesh};
use wgpu::{BindingResource, BindingType};

use super::noise;
use super::shadow_map::MapProjection;

use crate::palette::Palette;
use crate::pipeline::binding::{FILTERING, bind, texture, trilinear};

/// The side of the square after which the ground's pattern repeats, in metres.
pub(super) const GROUND_PERIOD: f64 = 1024.0;
/// Set by eye: haze takes at most this share of a colour, and half of that at this distance.
const MAX_HAZE: f32 = 1.0;
const HAZE_DISTANCE: f32 = 1050.0;
/// The headlamp fades in over this range of darkness.
const LAMP_ON: (f32, f32) = (0.4, 0.9);
/// The steps after which the wind repeats.
const WIND_PERIOD: f64 = 900.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Scene {
    eye: Vec3,
    focal_length: f32,
    ahead: Vec2,
    right: Vec2,
    roll: Vec2,
    half_size: Vec2,
    half_level: Vec2,
    origin: Vec2,
    sun_in_level: Vec2,
    toward_sun: Vec2,
    zenith: Vec3,
    darkness: f32,
    mid_sky: Vec3,
    warmth: f32,
    horizon: Vec3,
    haze_distance: f32,
    sunward_horizon: Vec3,
    most_haze: f32,
    light: Vec3,
    sun_radius: f32,
    sun_core: Vec3,
    near: f32,
    sun_glow: Vec3,
    sight: f32,
    lush: Vec3,
    lamp: f32,
    grass: Vec3,
    wind: f32,
    dry: Vec3,
    rise: f32,
    earth: Vec3,
    pixel_scale: f32,
    wood: Vec3,
    reach: f32,
    rock: Vec3,
    sun_elevation: f32,
    shadow_map: [f32; 4],
    lamp_ahead: Vec2,
    elevation: f32,
    spare: f32,
}

impl Scene {
    fn new(frame: &Frame, projection: &Projection, hazy: bool) -> Self {
        let (daylight, palette) = (frame.daylight, Palette::at(&frame.daylight));
        let toward_sun = daylight.sun_bearing.ahead().as_vec2();
        // A sun that is behind the rider is put far off to its side.
        let sideways =
            Vec2::new(toward_sun.dot(projection.right), toward_sun.dot(projection.ahead));
        let run = sideways.y.atan2(sideways.x.abs()).max(0.01).tan();
        let sun = Vec2::new(sideways.x.signum() / run, daylight.sun_elevation.tan());
        let srgb = |colour: [u8; 3]| Vec3::from(colour.map(f32::from)) / 255.0;
        Self {
            eye: projection.eye,
            focal_length: projection.focal_length,
            ahead: projection.ahead,
            right: projection.right,
            roll: projection.roll,
            half_size: projection.half_size,
            half_level: projection.half_level,
            origin: frame.origin.rem_euclid(DVec2::splat(GROUND_PERIOD)).as_vec2(),
            sun_in_level: sun * projection.focal_length,
            toward_sun,
            zenith: palette.zenith,
            darkness: daylight.darkness,
            mid_sky: palette.mid_sky,
            warmth: daylight.warmth,
            horizon: palette.horizon,
            haze_distance: HAZE_DISTANCE,
            sunward_horizon: palette.sunward_horizon,
            most_haze: if hazy { MAX_HAZE } else { 0.0 },
            light: palette.light,
            sun_radius: Daylight::SUN_RADIUS * projection.focal_length,
            sun_core: palette.sun_core,
            near: Camera::NEAR,
            sun_glow: palette.sun_glow,
            sight: Frame::SIGHT,
            lush: srgb(frame.ground.lush),
            lamp: frame.motorcycle.map_or(0.0, |_| {
                f32::inverse_lerp(LAMP_ON.0, LAMP_ON.1, daylight.darkness).clamp(0.0, 1.0)
            }),
            grass: srgb(frame.ground.grass),
            wind: (frame.clock / WIND_PERIOD).fract() as f32,
            dry: srgb(frame.ground.dry),
            rise: projection.rise,
            earth: srgb(frame.ground.earth),
            pixel_scale: 2.0 * projection.half_size.y / Camera::FRAME_HEIGHT,
            wood: srgb(frame.ground.wood),
            reach: TerrainMesh::REACH,
            rock: srgb(frame.ground.rock),
            sun_elevation: daylight.sun_elevation,
            shadow_map: MapProjection::new(projection, frame.quality).constants().to_array(),
            lamp_ahead: frame
                .motorcycle
                .map_or(projection.ahead, |bike| bike.heading.ahead().as_vec2()),
            elevation: frame.elevation.rem_euclid(GROUND_PERIOD) as f32,
            spare: 0.0,
        }
    }
}

#[derive(Debug)]
pub(crate) struct SceneBinding {
    pub(crate) layout: wgpu::BindGroupLayout,
    pub(crate) group: wgpu::BindGroup,
    buffer: wgpu::Buffer,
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
        let repeating = trilinear(device, wgpu::AddressMode::Repeat);
        let (layout, group) = bind(
            device,
            [
                (uniform, buffer.as_entire_binding()),
                (
                    texture(wgpu::TextureViewDimension::D2, true),
                    BindingResource::TextureView(&noise),
                ),
                (FILTERING, BindingResource::Sampler(&repeating)),
            ],
        );
        Self { layout, group, buffer }
    }

    pub(crate) fn upload(
        &self,
        queue: &wgpu::Queue,
        frame: &Frame,
        projection: &Projection,
        hazy: bool,
    ) {
        queue.write_buffer(
            &self.buffer,
            0,
            bytemuck::bytes_of(&Scene::new(frame, projection, hazy)),
        );
    }
}

#[cfg(test)]
impl Scene {
    pub(super) fn offsets() -> Vec<(&'static str, usize)> {
        macro_rules! offsets {
            ($($field:ident)*) => { vec![$((stringify!($field), std::mem::offset_of!(Scene, $field))),*] };
        }
        offsets!(
            eye focal_length ahead right roll half_size half_level origin sun_in_level toward_sun
            zenith darkness mid_sky warmth horizon haze_distance sunward_horizon most_haze light
            sun_radius sun_core near sun_glow sight lush lamp grass wind dry rise earth
            pixel_scale wood reach rock sun_elevation shadow_map lamp_ahead elevation spare
        )
    }
}
