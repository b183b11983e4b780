//! What both peers share: the benchmark's own scenes, their art as one texture, and a stopwatch.
//!
//! Each peer takes `SCENE SPRITES FRAMES SHOT.png`, and prints the p50 of the whole frame and of
//! the CPU's part, in milliseconds. `scripts/peers` runs them.

#[path = "../../../crates/app/src/benchmark/scenes/synthetic.rs"]
#[allow(dead_code, reason = "the peers draw two of its scenes")]
mod synthetic;

use std::sync::Arc;
use std::time::{Duration, Instant};

use image::RgbaImage;
use resvg::{tiny_skia, usvg};
use safari_sim::glam::Vec2;
use safari_sim::{Camera, Facing, Frame, Sprite};

use synthetic::{Layout, POSES, SVG, Synthetic, TEXELS};

pub const WIDTH: u32 = 1920;
pub const HEIGHT: u32 = 1080;
pub const BACKGROUND: [u8; 3] = synthetic::BACKGROUND;
const WARM_UP: u32 = 3;
/// Each pose has a square this large, so that no mip of it meets a neighbour's.
const CELL: u32 = 2 * TEXELS;

/// One run of one scene.
pub struct Job {
    scene: Synthetic,
    frames: u32,
    pub shot: String,
    pub sheet: Sheet,
    drawn: u32,
    last: Instant,
    times: Vec<[Duration; 2]>,
}

impl Job {
    pub fn from_arguments() -> Self {
        let arguments: Vec<_> = std::env::args().skip(1).collect();
        let [scene, sprites, frames, shot] = &arguments[..] else {
            panic!("usage: SCENE SPRITES FRAMES SHOT.png");
        };
        let (layout, poses) = match scene.as_str() {
            "forest" => (Layout::Forest, 0..1),
            "herd" => (Layout::Herd, 1..5),
            _ => panic!("the scene is forest or herd"),
        };
        let mut scene = Synthetic::new(layout, sprites.parse().expect("a count of sprites"));
        // The peers take the forest as a plain list, and hold only one copy of it.
        if let Some(batch) = scene.frame.batches.pop() {
            scene.frame.sprites = Arc::into_inner(batch.stored).expect("it has no clone").sprites;
        }
        Self {
            scene,
            frames: frames.parse().expect("a count of frames"),
            shot: shot.clone(),
            sheet: Sheet::new(poses),
            drawn: 0,
            last: Instant::now(),
            times: vec![],
        }
    }

    /// Moves to the next frame. After the timing it stays on the last.
    pub fn advance(&mut self) {
        self.scene.advance(self.drawn.saturating_sub(WARM_UP).min(self.frames - 1));
    }

    pub fn frame(&self) -> &Frame {
        &self.scene.frame
    }

    /// Ends a frame, of which the CPU's part took `cpu`. After the last it prints the figures.
    pub fn end_frame(&mut self, cpu: Duration) {
        let last = std::mem::replace(&mut self.last, Instant::now());
        self.drawn += 1;
        if self.drawn > WARM_UP && !self.is_done() {
            self.times.push([self.last - last, cpu]);
            if self.is_done() {
                println!("{} {}", self.p50(0), self.p50(1));
            }
        }
    }

    pub fn is_done(&self) -> bool {
        self.times.len() == self.frames as usize
    }

    fn p50(&self, column: usize) -> f64 {
        let mut times: Vec<_> = self.times.iter().map(|times| times[column]).collect();
        times.sort();
        times[(times.len() - 1) / 2].as_secs_f64() * 1000.0
    }
}

/// The scene's poses side by side, with straight alpha, as both peers' sprites expect.
pub struct Sheet {
    pub image: RgbaImage,
    /// By pose index.
    pub poses: Vec<Pose>,
}

#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// Its left, top, width and height on the sheet, trimmed to the art.
    pub texels: [f32; 4],
    /// Its middle from the sprite's place, and its extent, in sprite sizes.
    centre: Vec2,
    extent: Vec2,
}

impl Sheet {
    fn new(used: std::ops::Range<usize>) -> Self {
        let tree = usvg::Tree::from_str(SVG, &Default::default(), &Default::default()).unwrap();
        let mut pixmap = tiny_skia::Pixmap::new(CELL * used.len() as u32, CELL).unwrap();
        let mut poses = vec![Pose::default(); POSES.len()];
        let (scale, margin) = (TEXELS as f32 / 1000.0, CELL as f32 / 4.0);
        for (cell, index) in used.enumerate() {
            let node = tree.node_by_id(POSES[index]).unwrap();
            let (bounds, origin) = (node.abs_layer_bounding_box().unwrap(), node.abs_transform());
            let (left, extent) =
                (cell as f32 * CELL as f32 + margin, Vec2::new(bounds.width(), bounds.height()));
            let transform = usvg::Transform::from_row(scale, 0.0, 0.0, scale, left, margin);
            resvg::render_node(node, transform, &mut pixmap.as_mut());
            let centre = Vec2::new(bounds.x() - origin.tx, bounds.y() - origin.ty) + extent / 2.0;
            poses[index] = Pose {
                texels: [left, margin, extent.x * scale, extent.y * scale],
                centre: Vec2::new(centre.x, -centre.y) / 1000.0,
                extent: extent / 1000.0,
            };
        }
        Self { image: straightened(&pixmap), poses }
    }
}

/// A clear texel takes the colour of the art in its row, so that mips get no dark fringe.
fn straightened(pixmap: &tiny_skia::Pixmap) -> RgbaImage {
    let rows = || pixmap.pixels().chunks(pixmap.width() as usize);
    let solid = |row: &[tiny_skia::PremultipliedColorU8]| {
        row.iter().copied().find(|texel| texel.is_opaque())
    };
    let mut fill = rows().find_map(solid).unwrap();
    let mut bytes = Vec::with_capacity(pixmap.data().len());
    for row in rows() {
        fill = solid(row).unwrap_or(fill);
        for texel in row {
            let colour = if texel.alpha() == 0 { fill } else { *texel }.demultiply();
            bytes.extend([colour.red(), colour.green(), colour.blue(), texel.alpha()]);
        }
    }
    RgbaImage::from_vec(pixmap.width(), pixmap.height(), bytes).unwrap()
}

/// Both peers draw in two dimensions, so the perspective is worked out for them.
pub struct Lens {
    camera: Camera,
    ahead: Vec2,
    right: Vec2,
    /// Half the size of a level box round the rolled picture.
    half_level: Vec2,
}

/// A sprite in pixels right and up from the middle of the picture, before the roll.
pub struct Quad {
    pub centre: [f32; 2],
    pub size: [f32; 2],
    pub mirrored: bool,
    /// Squared.
    pub distance: f32,
}

impl Lens {
    pub fn new(camera: Camera) -> Self {
        let (cos, sin) = Vec2::from_angle(camera.roll).abs().into();
        let half = Vec2::new(WIDTH as f32, HEIGHT as f32) / 2.0;
        let (ahead, right) = (camera.heading.ahead().as_vec2(), camera.heading.right().as_vec2());
        Self { camera, ahead, right, half_level: half * cos + Vec2::new(half.y, half.x) * sin }
    }

    /// `None` if it is out of view.
    #[inline]
    pub fn quad(&self, sprite: &Sprite, sheet: &Sheet) -> Option<Quad> {
        let (pose, offset) =
            (sheet.poses[usize::from(sprite.pose)], sprite.place - self.camera.place);
        let depth = offset.truncate().dot(self.ahead);
        let scale = self.camera.focal_length * HEIGHT as f32 / Camera::FRAME_HEIGHT / depth;
        let mirrored = sprite.facing == Facing::Left;
        let middle = pose.centre * Vec2::new(if mirrored { -1.0 } else { 1.0 }, 1.0) * sprite.size;
        let centre = (Vec2::new(offset.truncate().dot(self.right), offset.z) + middle) * scale;
        let size = pose.extent * sprite.size * scale;
        let distance = offset.truncate().length_squared();
        (depth >= Camera::NEAR && centre.abs().cmplt(self.half_level + size / 2.0).all())
            .then(|| Quad { centre: centre.into(), size: size.into(), mirrored, distance })
    }
}
