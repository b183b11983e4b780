//! Balls, blocks, a paddle and a portal from the public parts alone, with a component and a system of
//! our own: `cargo run -p safari-sim --example arcade`.

use safari_sim::entity::{self, Column, Look, Solid, Steerable, World};
use safari_sim::glam::{DVec3, dvec3};
use safari_sim::{Frame, Kind};

const WIDTH: f64 = 40.0;
const HEIGHT: f64 = 16.0;
/// Our kinds' letters, by their numbers.
const LETTERS: [char; 4] = ['o', '#', '=', '@'];

/// Our component: a block that crumbles after so many knocks.
#[derive(Clone, PartialEq)]
struct Brittle(u32);

#[derive(Clone, Default, PartialEq)]
struct Game {
    world: World,
    brittle: Column<Brittle>,
}

impl Game {
    fn new() -> Self {
        let mut game = Self::default();
        for (x, y, size) in [
            (-1.0, 8.0, dvec3(2.0, 40.0, 2.0)),
            (41.0, 8.0, dvec3(2.0, 40.0, 2.0)),
            (20.0, 17.0, dvec3(44.0, 2.0, 2.0)),
        ] {
            let wall = game.world.spawn(dvec3(x, y, 0.0));
            game.world.solid.insert(wall, Solid::new(size));
        }
        for column in 0..10 {
            let block = game.add('#', 2.0 + 4.0 * f64::from(column), 13.5, 4.0);
            game.world.solid.insert(block, Solid::new(dvec3(4.0, 1.0, 1.0)));
            game.brittle.insert(block, Brittle(1 + column % 2));
        }
        for (x, velocity) in [(12.0, dvec3(0.31, 0.43, 0.0)), (25.0, dvec3(-0.23, 0.29, 0.0))] {
            let ball = game.add('o', x, 3.0, 1.0);
            game.world.velocity.insert(ball, velocity);
        }
        let paddle = game.add('=', 20.0, 0.5, 8.0);
        game.world.solid.insert(paddle, Solid::new(dvec3(8.0, 1.0, 1.0)));
        game.world.steerable.insert(paddle, Steerable::new(1.5));
        let ends = [6.5, 33.5].map(|x| game.add('@', x, 7.5, 1.0));
        game.world.link(ends[0], ends[1], 1.2);
        game
    }

    fn add(&mut self, letter: char, x: f64, y: f64, size: f32) -> entity::Entity {
        let kind =
            Kind::custom(LETTERS.iter().take_while(|&&other| other != letter).count() as u16);
        let entity = self.world.spawn(dvec3(x, y, 0.0));
        self.world.look.insert(entity, Look::new(entity, kind, 0, size));
        entity
    }

    fn step(&mut self, controls: DVec3) {
        entity::redirect(&mut self.world, controls);
        entity::accelerate(&mut self.world);
        entity::advance(&mut self.world);
        let before = self.world.velocity.clone();
        entity::collide(&mut self.world);
        self.crumble(&before);
        entity::teleport(&mut self.world);
        entity::cull(
            &mut self.world,
            dvec3(-9.0, -2.0, -1.0),
            dvec3(WIDTH + 9.0, HEIGHT + 9.0, 1.0),
        );
    }

    /// Our system: whatever has just turned beside a brittle thing has knocked it.
    fn crumble(&mut self, before: &Column<DVec3>) {
        let world = &mut self.world;
        let turned = world.velocity.iter().filter(|&(entity, now)| before.get(entity) != Some(now));
        let knocks: Vec<_> =
            turned.filter_map(|(entity, _)| world.place.get(entity).copied()).collect();
        for (entity, Brittle(left)) in self.brittle.iter_mut() {
            let is_beside = |place: &DVec3| {
                knocks.iter().any(|knock| (knock - place).abs().cmple(dvec3(2.0, 1.0, 1.0)).all())
            };
            *left -= u32::from(world.place.get(entity).is_some_and(is_beside));
            if *left == 0 {
                world.despawn(entity);
            }
        }
        self.brittle.retain(|entity, _| world.is_alive(entity));
    }

    /// A player who keeps the paddle under the lowest falling ball.
    fn controls(&self) -> DVec3 {
        let falling = self.world.velocity.iter().filter(|(_, velocity)| velocity.y < 0.0);
        let ball = falling
            .filter_map(|(ball, _)| self.world.place.get(ball))
            .min_by(|a, b| a.y.total_cmp(&b.y));
        let paddle =
            self.world.steerable.iter().find_map(|(paddle, _)| self.world.place.get(paddle));
        ball.zip(paddle)
            .map_or(DVec3::ZERO, |(ball, paddle)| DVec3::X * (ball.x - paddle.x).clamp(-1.0, 1.0))
    }

    fn print(&self) {
        let mut frame = Frame::default();
        entity::draw(&self.world, &self.world, 0.0, &mut frame);
        for y in (0..HEIGHT as u8).rev() {
            let letter =
                |x: u8| {
                    let covers = |sprite: &&safari_sim::Sprite| {
                        sprite.place.y.floor() == y.into()
                            && (sprite.place.x - f32::from(x) - 0.5).abs() <= sprite.size / 2.0
                    };
                    frame.sprites.iter().find(covers).map_or(' ', |sprite| {
                        LETTERS[sprite.kind.index() - Kind::custom(0).index()]
                    })
                };
            println!("|{}|", (0..WIDTH as u8).map(letter).collect::<String>());
        }
    }
}

fn main() {
    let mut game = Game::new();
    for step in 0..=450 {
        if step % 150 == 0 {
            println!("\nStep {step}, with {} blocks left", game.brittle.iter().len());
            game.print();
        }
        game.step(game.controls());
    }
}
