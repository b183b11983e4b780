//! Bevy draws and plays the sim, from its public items alone. W and S are the levers, and A and D lean.
//!
//! Everything is a flat polygon in one mesh, painted from far to near.
//!
//! `cargo run --release --manifest-path benches/peers/Cargo.toml --features bevy --bin ride-in-bevy`

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use safari_sim::{Facing, Frame, Hands, Quality, Ride, Route, Step, View, glam};

const SKY: Color = Color::srgb_u8(142, 202, 230);
const WATER: [u8; 3] = [47, 126, 140];
const ASPHALT: [u8; 3] = [67, 67, 88];
/// What lies or stands on the terrain is painted as if it were at this share of its distance, less these metres.
const ON_THE_GROUND: (f32, f32) = (0.85, 3.0);

/// The ride before its last step, and after.
#[derive(Resource)]
struct Rides([Ride; 2]);

/// Its distance, its corners and its sRGB colour.
type Polygon = (f32, Vec<glam::Vec3>, [u8; 3]);

fn main() {
    App::new()
        .add_plugins(DefaultPlugins)
        .insert_resource(ClearColor(SKY))
        .insert_resource(Time::<Fixed>::from_hz(Step::PER_SECOND.into()))
        .insert_resource(Rides([(); 2].map(|()| Ride::new(Route::classic()))))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, step)
        .add_systems(Update, draw)
        .run();
}

fn spawn(mut commands: Commands, mut materials: ResMut<Assets<ColorMaterial>>) {
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn((
        Mesh2d::default(),
        MeshMaterial2d(materials.add(Color::WHITE)),
        NoFrustumCulling,
    ));
}

fn step(keys: Res<ButtonInput<KeyCode>>, mut rides: ResMut<Rides>) {
    let ([before, ride], key) = (&mut rides.0, |code| f64::from(keys.pressed(code)));
    let hands = Hands::default()
        .with_throttle(key(KeyCode::KeyW))
        .with_brake(key(KeyCode::KeyS))
        .with_lean(key(KeyCode::KeyD) - key(KeyCode::KeyA));
    before.clone_from(ride);
    ride.step(hands.controls(ride));
}

fn draw(
    rides: Res<Rides>,
    time: Res<Time<Fixed>>,
    window: Single<&Window>,
    mut mesh: Single<&mut Mesh2d>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut frame: Local<Frame>,
) {
    let size = glam::Vec2::new(window.width(), window.height());
    let view = View::new(size.x as u32, size.y as u32).with_quality(Quality::Low);
    rides.0[0].frame_toward(&rides.0[1], time.overstep_fraction_f64(), &view, &mut frame);

    let (mut polygons, mut positions, mut colours) = (polygons(&frame), vec![], vec![]);
    polygons.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, corners, [red, green, blue]) in polygons {
        let pixels: Vec<_> = frame
            .camera
            .clip(&corners)
            .filter_map(|corner| frame.camera.project(corner, size))
            .collect();
        for pixel in pixels.windows(2).skip(1).flat_map(|pair| [pixels[0], pair[0], pair[1]]) {
            positions.push([pixel.x - size.x / 2.0, size.y / 2.0 - pixel.y, 0.0]);
            colours.push(Color::srgb_u8(red, green, blue).to_linear().to_f32_array());
        }
    }
    let picture = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default());
    mesh.0 = meshes.add(
        picture
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours),
    );
}

fn polygons(frame: &Frame) -> Vec<Polygon> {
    let on_the_ground = |place: glam::Vec3| ON_THE_GROUND.0 * place.length() - ON_THE_GROUND.1;
    let terrain = frame.terrain.triangles.iter().map(|triangle| {
        let corners = triangle.map(|index| frame.terrain.vertices[index as usize]);
        let colour = if corners[0].depth > 0.0 { WATER } else { frame.ground.grass };
        let light = 0.85
            + 0.6 * corners[0].normal.truncate().dot(frame.daylight.sun_bearing.ahead().as_vec2());
        let places = corners.map(|corner| corner.place + glam::Vec3::Z * corner.depth.max(0.0));
        (places[0].length(), places.into(), colour.map(|value| (f32::from(value) * light) as u8))
    });
    let road = frame.road.iter().map(|piece| {
        let nearest = piece.corners().map(on_the_ground).into_iter().fold(f32::MAX, f32::min);
        (nearest, piece.corners().into(), ASPHALT)
    });
    let (right, up) = (frame.camera.heading.right().as_vec2().extend(0.0), glam::Vec3::Z);
    let sprites = frame.sprites.iter().filter(|sprite| sprite.tint[3] > 127).map(|sprite| {
        let side = right * sprite.kind.width() * sprite.size / 2.0;
        let outline = match sprite.facing {
            Facing::Rod(reach) => {
                vec![-side, side + up * sprite.size, reach + side + up * sprite.size, reach - side]
            }
            _ => vec![
                -0.5 * side,
                0.5 * side,
                side + 0.4 * up * sprite.size,
                up * sprite.size,
                0.4 * up * sprite.size - side,
            ],
        };
        (
            on_the_ground(sprite.place) - ON_THE_GROUND.1,
            outline.into_iter().map(|corner| sprite.place + corner).collect(),
            sprite.kind.colour(),
        )
    });
    terrain.chain(road).chain(sprites).collect()
}
