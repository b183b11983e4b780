//! A scene with Bevy: a `Sprite` entity each over one image, updated in parallel, with no MSAA.
//!
//! The CPU's part is the main schedule, and the render schedule from queueing up to drawing. It
//! leaves out extraction, so it flatters Bevy.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::WinitSettings;
use image::imageops::{FilterType, resize};
use safari_peers::{BACKGROUND, HEIGHT, Job, Lens, WIDTH};

#[derive(Resource, Deref, DerefMut)]
struct Work(Job);

#[derive(Resource, Deref, DerefMut)]
struct Began(Instant);

/// Which of the frame's sprites an entity is.
#[derive(Component)]
struct Index(usize);

static PREPARING: Mutex<Duration> = Mutex::new(Duration::ZERO);

fn main() {
    let window = Window {
        resolution: WindowResolution::new(WIDTH, HEIGHT).with_scale_factor_override(1.0),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    let [red, green, blue] = BACKGROUND;
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .insert_resource(WinitSettings::continuous())
        .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        .insert_resource(Work(Job::from_arguments()))
        .insert_resource(Began(Instant::now()))
        .add_systems(Startup, spawn)
        .add_systems(First, begin)
        .add_systems(Update, place)
        .add_systems(Last, end);
    let prepared = |began: Res<Began>| *PREPARING.lock().unwrap() = began.elapsed();
    app.sub_app_mut(RenderApp).insert_resource(Began(Instant::now())).add_systems(
        Render,
        (
            begin.after(RenderSystems::PrepareViews).before(RenderSystems::Queue),
            prepared.after(RenderSystems::Prepare).before(RenderSystems::Render),
        ),
    );
    app.run();
}

fn spawn(mut commands: Commands, mut work: ResMut<Work>, mut images: ResMut<Assets<Image>>) {
    let sheet = std::mem::take(&mut work.sheet.image);
    let size = Extent3d { width: sheet.width(), height: sheet.height(), depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, usage);
    let mips: Vec<_> = std::iter::successors(Some(sheet), |mip| {
        (mip.height() > 1)
            .then(|| resize(mip, mip.width() / 2, mip.height() / 2, FilterType::Triangle))
    })
    .map(|mip| mip.into_raw())
    .collect();
    (image.texture_descriptor.mip_level_count, image.data) =
        (mips.len() as u32, Some(mips.concat()));
    let image = images.add(image);

    commands.spawn((Camera2d, Msaa::Off));
    let sprites = work.frame().sprites.iter().enumerate().map(|(index, sprite)| {
        let [red, green, blue, alpha] = sprite.tint;
        let color = Color::srgba_u8(red, green, blue, alpha).to_linear().into();
        let flip_x = sprite.facing == safari_sim::Facing::Left;
        (
            Index(index),
            Sprite {
                image: image.clone(),
                color,
                flip_x,
                custom_size: Some(Vec2::ONE),
                ..default()
            },
        )
    });
    commands.spawn_batch(sprites.collect::<Vec<_>>());
}

fn begin(mut began: ResMut<Began>) {
    **began = Instant::now();
}

fn place(
    mut work: ResMut<Work>,
    mut camera: Single<&mut Transform, (With<Camera2d>, Without<Index>)>,
    mut sprites: Query<(&Index, &mut Sprite, &mut Transform)>,
) {
    work.advance();
    let (frame, sheet) = (work.frame(), &work.sheet);
    let lens = Lens::new(frame.camera);
    camera.rotation = Quat::from_rotation_z(-frame.camera.roll);
    sprites.par_iter_mut().for_each(|(index, mut sprite, mut transform)| {
        let ours = &frame.sprites[index.0];
        let Some(quad) = lens.quad(ours, sheet) else {
            // Bevy's own frustum culling then drops it.
            return transform.translation.x = 1e6;
        };
        transform.translation = Vec2::from(quad.centre).extend(-quad.distance.sqrt() / 4.0);
        transform.scale = Vec2::from(quad.size).extend(1.0);
        let [left, top, width, height] = sheet.poses[usize::from(ours.pose)].texels;
        let rect = Some(Rect::new(left, top, left + width, top + height));
        if sprite.rect != rect {
            sprite.rect = rect;
        }
    });
}

fn end(mut commands: Commands, mut work: ResMut<Work>, began: Res<Began>) {
    let was_done = work.is_done();
    work.end_frame(began.elapsed() + *PREPARING.lock().unwrap());
    if work.is_done() && !was_done {
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn save(captured: On<ScreenshotCaptured>, work: Res<Work>, mut exit: MessageWriter<AppExit>) {
    captured.image.clone().try_into_dynamic().unwrap().to_rgb8().save(&work.shot).unwrap();
    exit.write(AppExit::Success);
}
