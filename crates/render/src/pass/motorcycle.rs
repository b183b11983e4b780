//! The motorcycle in parts: the bars turn, dip and shake over the tank, and the hands work the levers.
//! The picture rolls with the bike, so it stays level in it.
//!
//! Places are in sizes right of and above the foot of the bars, as the sheet has them. Motions are set by eye.

use std::f64::consts::TAU;

use glam::{Affine2, Vec2};
use safari_sim::{Camera, Kind, METRES_PER_MILE, Motorcycle, Step};

use super::screen_sprite::ScreenSprite;
use super::{AtlasBinding, SHADOW_MAP, Shot};
use crate::error::Error;
use crate::lighting::ramp;
use crate::pipeline::{InstancedDraw, PipelineDesc, PipelineFactory};

const DIAL: Vec2 = Vec2::new(0.0, 0.112);
/// The right grip's middle, and its lever's pivot.
const GRIP: Vec2 = Vec2::new(0.458, 0.127);
const PIVOT: Vec2 = Vec2::new(0.342, 0.176);
/// The needle turns this far either side of upright, from rest to the dial's top speed.
const SWEEP: f32 = 135.0_f32.to_radians();
const KMH: Dial = Dial { pose: "dial", metres_an_hour: 300.0 * 1000.0 };
const MPH: Dial = Dial { pose: "dial-mph", metres_an_hour: 180.0 * METRES_PER_MILE as f32 };
/// Their size at rest, in heights of the picture, and the power of the focal length that it follows.
const SIZE: f32 = 0.86;
const SHRINKING: f32 = 0.2;

/// At full lock the bars turn by this many radians, and swing this far aside.
const LOCK: (f32, f32) = (0.11, 0.035);
/// How far the bars sink under the brake, and how far the roughest ground shakes them.
const DIP: f32 = 0.035;
const SHAKE: f32 = 0.008;
/// The shaking is a sum of these many swings a step, up and down and then round.
const BUMPS: [[f64; 2]; 2] = [[0.113, 0.317], [0.171, 0.263]];
/// A lever's angle at rest, and how far it is pulled.
const LEVER: (f32, f32) = (0.1, -0.24);

/// A speedometer's face, and the speed at the end of its scale.
struct Dial {
    pose: &'static str,
    metres_an_hour: f32,
}

/// A pose, and where it goes.
struct Part {
    pose: &'static str,
    place: Affine2,
    backlight: f32,
}

#[derive(Debug)]
pub(super) struct MotorcyclePass(InstancedDraw<ScreenSprite>);

impl MotorcyclePass {
    pub(super) fn new(factory: &PipelineFactory, atlas: &AtlasBinding) -> Self {
        let shader = if factory.is_fine() {
            safari_shaders::MOTORCYCLE
        } else {
            safari_shaders::MOTORCYCLE_LOW
        };
        let desc =
            PipelineDesc { reads: &[SHADOW_MAP], ..PipelineDesc::instanced::<ScreenSprite>() };
        Self(InstancedDraw::new(factory, atlas.pipeline(factory, shader, desc)))
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
    ) -> Result<(), Error> {
        let placed = shot.frame.motorcycle.and_then(|bike| Some((bike, on_screen(&bike, shot)?)));
        let sprites = placed.into_iter().flat_map(|(bike, on_screen)| {
            parts(&bike, shot).filter_map(move |part| {
                let picture = shot
                    .pose_table
                    .get(Kind::MOTORCYCLE, Kind::MOTORCYCLE.pose_named(part.pose)?)?;
                let Affine2 { matrix2: axes, translation } = on_screen * part.place;
                let stretch = axes.determinant() / axes.y_axis.length_squared();
                let mut sprite =
                    ScreenSprite::new(picture, translation, axes.y_axis).stretched(stretch);
                sprite.backlight = part.backlight;
                Some(sprite)
            })
        });
        self.0.instances.fill(encoder, sprites)
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.0.draw(pass);
    }
}

/// From the motorcycle's sizes to pixels from the middle of the picture. `None` if it is behind the head.
fn on_screen(bike: &Motorcycle, &Shot { frame, projection, .. }: &Shot) -> Option<Affine2> {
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
    Some(Affine2::from_scale_angle_translation(Vec2::splat(size), 0.0, foot))
}

/// Far to near.
fn parts(bike: &Motorcycle, shot: &Shot) -> impl Iterator<Item = Part> + use<> {
    let is_replaced = |pose| {
        let picture = Kind::MOTORCYCLE
            .pose_named(pose)
            .and_then(|pose| shot.pose_table.get(Kind::MOTORCYCLE, pose));
        picture.map(|picture| picture.material.is_replaced)
    };
    // A sprite pack that has bars and no hand has drawn the whole motorcycle in one piece.
    let is_jointed =
        is_replaced("hand").is_some_and(|hand| hand || is_replaced("bars") == Some(false));
    let [bump, wobble] = BUMPS.map(|rates| {
        bike.shake
            * rates.iter().map(|rate| (TAU * rate * shot.frame.clock).sin() as f32).sum::<f32>()
            / 2.0
    });
    let steer = if is_jointed { bike.steer } else { 0.3 * bike.steer };
    let bars = Affine2::from_angle_translation(
        -LOCK.0 * steer + SHAKE * wobble,
        Vec2::new(LOCK.1 * steer, SHAKE * bump - DIP * bike.brake),
    );
    let face = if shot.dial_in_mph { MPH } else { KMH };
    let reading = bike.speed * Step::PER_SECOND as f32 * 3600.0 / face.metres_an_hour;
    let dial = |pose, angle| Part {
        pose,
        place: bars * Affine2::from_angle_translation(angle, DIAL),
        backlight: 1.0,
    };
    let tank = Affine2::from_translation(Vec2::Y * (0.5 * SHAKE * bump - 0.5 * DIP * bike.brake));
    let left = bars * Affine2::from_scale(Vec2::new(-1.0, 1.0));
    let jointed =
        [hand(bars, bike.brake, bike.throttle), hand(left, bike.clutch, 0.0)].into_iter().flatten();
    [Part::new("bars", bars), dial(face.pose, 0.0), dial("needle", SWEEP * (1.0 - 2.0 * reading))]
        .into_iter()
        .chain(jointed.chain([Part::new("tank", tank)]).filter(move |_| is_jointed))
}

/// A right hand and its lever. Two fingers reach out for the lever, and then pull it. The wrist drops to
/// twist the grip.
fn hand(bars: Affine2, pull: f32, twist: f32) -> [Part; 3] {
    let (reach, pulled) = (ramp(pull, 0.0, 0.3), ramp(pull, 0.25, 1.0));
    let lever = Affine2::from_angle_translation(LEVER.0 + LEVER.1 * pulled, PIVOT);
    let fingers =
        Affine2::from_translation(GRIP + Vec2::Y * (0.058 * reach - 0.03 * pulled - 0.012 * twist));
    let hand = Affine2::from_scale_angle_translation(
        Vec2::new(1.0, 1.0 - 0.14 * twist),
        -0.07 * twist,
        GRIP - Vec2::Y * 0.008 * twist,
    );
    [("lever", lever), ("fingers", fingers), ("hand", hand)]
        .map(|(pose, place)| Part::new(pose, bars * place))
}

impl Part {
    fn new(pose: &'static str, place: Affine2) -> Self {
        Self { pose, place, backlight: 0.0 }
    }
}
