//! The handlebars and the speedometer. The picture rolls with the bike, so they stay level in it.

use glam::{Vec2, Vec3};
use safari_sim::{Camera, Frame, Kind, Step};

use super::flats::Flat;
use super::stream::Stream;
use super::{AtlasBinding, Workshop};
use crate::Error;
use crate::atlas::Catalogue;
use crate::lens::Lens;
use crate::palette::Palette;

/// The dial's middle, in sizes above the foot of the bars.
const DIAL: f32 = 0.112;
/// The needle turns this far either side of upright, from rest to the dial's top speed.
const SWEEP: f32 = 135.0_f32.to_radians();
const KMH: Dial = Dial { pose: 1, metres_an_hour: 300.0 * 1000.0 };
const MPH: Dial = Dial { pose: 3, metres_an_hour: 180.0 * 1609.344 };
/// Their size at rest, in heights of the picture, and the power of the focal length that it follows.
const SIZE: f32 = 0.86;
const SHRINKING: f32 = 0.2;
/// The dial's own light, set by eye.
const BACKLIGHT: Vec3 = Vec3::new(1.0, 0.93, 0.78);

/// A speedometer's face, and the speed at the end of its scale.
struct Dial {
    pose: u8,
    metres_an_hour: f32,
}

#[derive(Debug)]
pub(crate) struct MotorcyclePass(Stream<Flat>);

impl MotorcyclePass {
    pub(crate) fn new(workshop: &Workshop, atlas: &AtlasBinding) -> Self {
        Self(Flat::stream(workshop, atlas))
    }

    pub(crate) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        lens: &Lens,
        catalogue: &Catalogue,
        dial_in_mph: bool,
    ) -> Result<(), Error> {
        self.0.fill(
            encoder,
            flats(frame, lens, catalogue, if dial_in_mph { MPH } else { KMH })
                .into_iter()
                .flatten(),
        )
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.0.draw(pass);
    }
}

fn flats(frame: &Frame, lens: &Lens, catalogue: &Catalogue, face: Dial) -> Option<[Flat; 3]> {
    let bike = frame.motorcycle?;
    let way = bike.heading.ahead().as_vec2();
    let depth = Some(way.dot(lens.ahead)).filter(|&depth| depth > 0.1)?;
    let widening = frame.camera.focal_length / Camera::default().focal_length;
    let size =
        SIZE * (2.0 * lens.half_size.y * widening.powf(SHRINKING)).min(2.0 * lens.half_size.x);
    let below = lens.half_size.y + 1.0 + bike.out_of_view * size / 2.0;
    let foot = Vec2::new(lens.focal_length * way.dot(lens.right) / depth, -below);
    let (up, light) = (Vec2::Y * size, Palette::at(&frame.daylight).light);
    let reading = bike.speed * Step::PER_SECOND as f32 * 3600.0 / face.metres_an_hour;
    let needle = Vec2::from_angle(SWEEP * (1.0 - 2.0 * reading)).rotate(up);

    let part = |pose, anchor, up, gain| {
        let mut flat = Flat::new(catalogue.get(Kind::MOTORCYCLE, pose)?, anchor, up);
        flat.gain = gain;
        Some(flat)
    };
    let (dial, lit) = (foot + up * DIAL, light.max(BACKLIGHT));
    Some([part(0, foot, up, light)?, part(face.pose, dial, up, lit)?, part(2, dial, needle, lit)?])
}
