//! The handlebars and the speedometer. The picture rolls with the bike, so they stay level in it.

use glam::{Vec2, Vec3};
use safari_sim::{Camera, Frame, Kind, METRES_PER_MILE, Projection, Step};

use super::AtlasBinding;
use super::screen_sprite::ScreenSprite;
use crate::atlas::PoseTable;
use crate::error::Error;
use crate::palette::Palette;
use crate::pipeline::{InstancedDraw, PipelineFactory};

/// The dial's middle, in sizes above the foot of the bars.
const DIAL: f32 = 0.112;
/// The needle turns this far either side of upright, from rest to the dial's top speed.
const SWEEP: f32 = 135.0_f32.to_radians();
const KMH: Dial = Dial { pose: 1, metres_an_hour: 300.0 * 1000.0 };
const MPH: Dial = Dial { pose: 3, metres_an_hour: 180.0 * METRES_PER_MILE as f32 };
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
pub(crate) struct MotorcyclePass {
    parts: InstancedDraw<ScreenSprite>,
    without_depth: wgpu::RenderPipeline,
}

impl MotorcyclePass {
    pub(crate) fn new(factory: &PipelineFactory, atlas: &AtlasBinding) -> Self {
        let pipeline = |factory: &_| ScreenSprite::pipeline(factory, atlas, 1.0);
        Self {
            parts: InstancedDraw::new(factory, pipeline(factory)),
            without_depth: pipeline(&factory.without_depth(factory.target.format)),
        }
    }

    pub(crate) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        projection: &Projection,
        pose_table: &PoseTable,
        dial_in_mph: bool,
    ) -> Result<(), Error> {
        self.parts.instances.fill(
            encoder,
            screen_sprites(frame, projection, pose_table, if dial_in_mph { MPH } else { KMH })
                .into_iter()
                .flatten(),
        )
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, has_depth: bool) {
        if has_depth {
            self.parts.draw(pass);
        } else {
            self.parts.instances.draw_quads(&self.without_depth, pass);
        }
    }
}

fn screen_sprites(
    frame: &Frame,
    projection: &Projection,
    pose_table: &PoseTable,
    face: Dial,
) -> Option<[ScreenSprite; 3]> {
    let bike = frame.motorcycle?;
    let way = bike.heading.ahead().as_vec2();
    let depth = Some(way.dot(projection.ahead)).filter(|&depth| depth > 0.1)?;
    let widening = frame.camera.focal_length / Camera::default().focal_length;
    let size = SIZE
        * (2.0 * projection.half_size.y * widening.powf(SHRINKING))
            .min(2.0 * projection.half_size.x);
    // Looking up drops them out of the picture. They have no more to show to one who looks down.
    let tilted = (projection.rise - bike.pitch.tan() * depth).max(0.0) * projection.focal_length;
    let below = projection.half_size.y + 1.0 + tilted + bike.out_of_view * size / 2.0;
    let foot = Vec2::new(projection.focal_length * way.dot(projection.right) / depth, -below);
    let (up, light) = (Vec2::Y * size, Palette::at(&frame.daylight).light);
    let reading = bike.speed * Step::PER_SECOND as f32 * 3600.0 / face.metres_an_hour;
    let needle = Vec2::from_angle(SWEEP * (1.0 - 2.0 * reading)).rotate(up);

    let part = |pose, anchor, up, gain| {
        let mut sprite = ScreenSprite::new(pose_table.get(Kind::MOTORCYCLE, pose)?, anchor, up);
        sprite.gain = gain;
        Some(sprite)
    };
    let (dial, lit) = (foot + up * DIAL, light.max(BACKLIGHT));
    Some([part(0, foot, up, light)?, part(face.pose, dial, up, lit)?, part(2, dial, needle, lit)?])
}
