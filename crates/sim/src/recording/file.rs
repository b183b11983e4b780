//! A recording as bytes. The manual's page on file formats has the layout.
//!
//! A file may come from anyone, so every number is checked against what a ride can have.

use std::sync::Arc;

use super::Recording;
use crate::obstacles::truck::Truck;
use crate::ride::Ride;
use crate::rider::{Crash, Driver, Engine, Eyes, Obstacle, Rider};
use crate::route::{Route, RouteError};
use crate::util::checksum::checksum;
use crate::util::units::Step;

const MARK: &[u8; 8] = b"SAFARIDE";
const VERSION: u32 = 2;
// What the header's flags are the sum of. Version 1 has only the first.
const AIDED: u32 = 1;
const PART_WAY: u32 = 2;
/// By their numbers in the file.
const OBSTACLES: [Option<Obstacle>; 8] = [
    None,
    Some(Obstacle::Rail),
    Some(Obstacle::Tree),
    Some(Obstacle::Rock),
    Some(Obstacle::Water),
    Some(Obstacle::Truck),
    Some(Obstacle::Animal),
    Some(Obstacle::Wilderness),
];
const ENGINES: [Engine; 3] = [Engine::Usual, Engine::Quiet, Engine::Off];
const DRIVERS: [Driver; 3] = [Driver::Own, Driver::Homing, Driver::Touring];
// What a step's flags are the sum of, beside the obstacle's number.
const SHUTTER: u8 = 8;
const OVERRIDDEN: u8 = 16;
const PER_DRIVER: u8 = 32;
/// The tilt has changed, and follows the other numbers. Version 1 never has this.
const TILTED: u8 = 128;
// What is added to a step's segment. Version 1 never has these.
const PER_ENGINE: u16 = 1 << 11;
const SCRAPING: u16 = 1 << 13;
const MELON: u16 = 1 << 14;
const HORN: u16 = 1 << 15;

/// Why bytes are not a recording.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its own description")]
pub enum RecordingError {
    #[error("it is not a recording")]
    Foreign,
    #[error("it is from a newer Safari Ride, in version {0} of its format")]
    Newer(u32),
    #[error("it is larger than the limit of 80 MB")]
    TooLarge,
    #[error("it is longer than the limit of a million steps")]
    TooLong,
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("its route can't be read: {0}")]
    Route(RouteError),
}

use RecordingError::Damaged;

impl Recording {
    /// The most bytes that a file may have.
    pub const LARGEST_FILE: usize = 80 << 20;

    /// The bytes of a file, which [reads](Self::from_bytes) back with exactly these states of the rider.
    ///
    /// Of one that began part way, the bytes don't hold the animals as they then were. For those to be the same,
    /// save the [start](Self::start) with `serde`, and give the [controls](Self::controls) to that.
    ///
    /// It needs the `toml` feature. Only a route with some 100,000 [cues](crate::Cue) of your own can
    /// take it past [`LARGEST_FILE`](Self::LARGEST_FILE).
    pub fn to_bytes(&self) -> Vec<u8> {
        let route = self.route.to_toml();
        let flags_word =
            AIDED * u32::from(self.is_aided) + PART_WAY * u32::from(self.start.is_some());
        let header = [VERSION, flags_word, route.len() as u32, self.riders.len() as u32]
            .map(u32::to_le_bytes);
        let mut bytes = [MARK, header.as_flattened(), route.as_bytes()].concat();
        let mut last = Rider::at_the_start();
        if let Some(start) = &self.start {
            bytes.extend(start.clock().0.to_le_bytes());
            bytes.extend(
                [start.truck().distance, start.truck().speed].map(f64::to_le_bytes).as_flattened(),
            );
        }
        for mut rider in self.start.iter().map(|start| start.rider()).chain(&*self.riders).copied()
        {
            let actions = HORN * u16::from(rider.horn)
                + MELON * u16::from(rider.melon)
                + SCRAPING * u16::from(rider.is_scraping)
                + PER_ENGINE * rider.engine as u16;
            bytes.extend((rider.bike.place.segment as u16 + actions).to_le_bytes());
            let is_tilted = rider.eyes.tilt.to_bits() != last.eyes.tilt.to_bits();
            bytes.push(flags(&rider) + TILTED * u8::from(is_tilted));
            let mask = bytes.len();
            bytes.push(0);
            for (bit, (new, old)) in
                numbers(&mut rider).into_iter().zip(numbers(&mut last)).enumerate()
            {
                if new.to_bits() != old.to_bits() {
                    bytes[mask] |= 1 << bit;
                    bytes.extend(new.to_le_bytes());
                }
            }
            bytes.extend(is_tilted.then(|| rider.eyes.tilt.to_le_bytes()).into_iter().flatten());
            last = rider;
        }
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the bytes of a file.
    ///
    /// It needs the `toml` feature.
    ///
    /// # Errors
    /// If they are not a whole recording in a format that this version knows, or are too many.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordingError> {
        if bytes.len() > Self::LARGEST_FILE {
            return Err(RecordingError::TooLarge);
        }
        let mut reader = Reader(bytes.strip_prefix(MARK).ok_or(RecordingError::Foreign)?);
        match reader.count()? {
            1..=VERSION => {}
            0 => return Err(Damaged),
            newer => return Err(RecordingError::Newer(newer)),
        }
        let (body, sum) = reader.0.split_last_chunk().ok_or(Damaged)?;
        require(u64::from_le_bytes(*sum) == checksum(&bytes[..bytes.len() - sum.len()]))?;
        reader.0 = body;

        let (flags, length, steps) = (reader.count()?, reader.count()?, reader.count()?);
        let text = reader.0.split_off(..length as usize).and_then(|text| str::from_utf8(text).ok());
        let route = Route::parse(text.ok_or(Damaged)?).map_err(RecordingError::Route)?;
        if steps > Self::MOST_STEPS {
            return Err(RecordingError::TooLong);
        }
        let mut last = Rider::at_the_start();
        let mut start = None;
        if flags & PART_WAY != 0 {
            let (clock, [distance, speed]) =
                (reader.count()?, [reader.take()?, reader.take()?].map(f64::from_le_bytes));
            let truck = Truck { distance, speed, slowing: false };
            last = reader.rider(last)?;
            require(clock < u32::MAX / 2 && truck.is_possible() && last.is_possible(&route))?;
            start = Some(Arc::new(Ride::resumed(route.clone(), Step(clock), last, truck)));
        }
        let next = |_| {
            require(!last.is_finished(&route))?;
            last = reader.rider(last)?;
            require(last.is_possible(&route)).map(|()| last)
        };
        let riders = (0..steps).map(next).collect::<Result<_, _>>()?;
        require(reader.0.is_empty())?;
        Ok(Self { route, start, riders, is_aided: flags & AIDED != 0 })
    }
}

fn flags(Rider { eyes, crash, driver, .. }: &Rider) -> u8 {
    let obstacle = OBSTACLES.iter().position(|&it| it == crash.map(|crash| crash.obstacle));
    let [obstacle, driver] = [obstacle, DRIVERS.iter().position(|it| it == driver)]
        .map(|found| found.unwrap_or(0) as u8);
    obstacle
        + SHUTTER * u8::from(eyes.shutter)
        + OVERRIDDEN * u8::from(eyes.is_overridden)
        + PER_DRIVER * driver
}

/// In the order of their bits in a step's mask.
fn numbers(Rider { bike, eyes, .. }: &mut Rider) -> [&mut f64; 8] {
    let Eyes { gaze, look_depth: depth, zoom, .. } = eyes;
    [
        &mut bike.place.along,
        &mut bike.place.across,
        &mut bike.yaw,
        &mut bike.speed,
        &mut bike.lean,
        gaze,
        depth,
        zoom,
    ]
}

fn require(holds: bool) -> Result<(), RecordingError> {
    holds.then_some(()).ok_or(Damaged)
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], RecordingError> {
        let (first, rest) = self.0.split_first_chunk().ok_or(Damaged)?;
        self.0 = rest;
        Ok(*first)
    }

    fn count(&mut self) -> Result<u32, RecordingError> {
        self.take().map(u32::from_le_bytes)
    }

    fn rider(&mut self, mut rider: Rider) -> Result<Rider, RecordingError> {
        let segment = u16::from_le_bytes(self.take()?);
        rider.bike.place.segment = (segment % PER_ENGINE).into();
        rider.engine = *ENGINES.get(usize::from(segment % SCRAPING / PER_ENGINE)).ok_or(Damaged)?;
        rider.is_scraping = segment & SCRAPING != 0;
        (rider.horn, rider.melon) = (segment & HORN != 0, segment & MELON != 0);
        let [flags, mask] = self.take()?;
        let steps = rider.crash.map_or(0, |crash| (crash.steps + 1).min(Crash::STEPS - 1));
        rider.crash =
            OBSTACLES[usize::from(flags % SHUTTER)].map(|obstacle| Crash { obstacle, steps });
        (rider.eyes.shutter, rider.eyes.is_overridden) =
            (flags & SHUTTER != 0, flags & OVERRIDDEN != 0);
        rider.driver = *DRIVERS.get(usize::from(flags % TILTED / PER_DRIVER)).ok_or(Damaged)?;
        for (_, number) in
            numbers(&mut rider).into_iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1)
        {
            *number = f64::from_le_bytes(self.take()?);
        }
        if flags & TILTED != 0 {
            rider.eyes.tilt = f64::from_le_bytes(self.take()?);
        }
        Ok(rider)
    }
}
