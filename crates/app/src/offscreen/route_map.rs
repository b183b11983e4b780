//! A whole route as a picture.

use egui::Color32;
use image::{Rgba, RgbaImage};
use safari_sim::glam::{DVec2, Vec2};
use safari_sim::{Encounter, Pigs, RoadPlace, Route, Segment};

use super::painter::Painter;
use crate::theme::map::{centre_line, colour, summary};
use crate::theme::{BLUE, CREAM, GOLD, INK, RED};

/// In pixels: the land's longer side, the least for its shorter, and the band of writing below it.
const LONGEST: f64 = 1600.0;
const SHORTEST: f64 = 1000.0;
const BAND: f32 = 84.0;
/// The land round the road, in metres and as a share of the road's extent.
const MARGIN: (f64, f64) = (200.0, 0.08);

/// A mark's name and colour, and how far along a segment it goes if that has one.
type Mark = (&'static str, Color32, fn(&Segment) -> Option<f64>);

const MARKS: [Mark; 6] = [
    ("cat", RED, |segment| (segment.encounter == Some(Encounter::Cat)).then_some(Encounter::ALONG)),
    ("bird", BLUE, |segment| {
        (segment.encounter == Some(Encounter::Bird)).then_some(Encounter::ALONG)
    }),
    ("zebras", Color32::WHITE, |segment| {
        (segment.encounter == Some(Encounter::Zebras)).then_some(Encounter::ALONG)
    }),
    ("elephant", Color32::GRAY, |segment| {
        (segment.encounter == Some(Encounter::Elephant)).then_some(Encounter::ALONG)
    }),
    ("watched pig", Color32::from_rgb(0xE8, 0xA5, 0x9B), |segment| {
        (segment.pigs == Some(Pigs::Watched)).then_some(segment.length - Pigs::BEFORE_THE_END)
    }),
    ("landmark", GOLD, |segment| segment.landmark.map(|_| segment.length)),
];

pub(crate) fn route_map(route: &Route) -> RgbaImage {
    let road: Vec<_> =
        centre_line(route, 0.0, route.length(), (route.length() / 20_000.0).max(4.0)).collect();
    let [low, high] =
        [DVec2::min, DVec2::max].map(|most| road.iter().copied().fold(DVec2::ZERO, most));
    let extent = high - low + 2.0 * MARGIN.0.max(MARGIN.1 * (high - low).max_element());
    let metres_per_pixel = extent.max_element() / LONGEST;
    let size = (extent / metres_per_pixel).max(DVec2::splat(SHORTEST)).round();
    let (middle, scale) = (low.midpoint(high), DVec2::new(metres_per_pixel, -metres_per_pixel));
    let pixel = |point: DVec2| ((point - middle) / scale + size / 2.0).as_vec2();

    let mut painter =
        Painter::new(&RgbaImage::from_fn(size.x as u32, size.y as u32 + BAND as u32, |x, y| {
            let point = middle + (DVec2::new(x.into(), y.into()) + 0.5 - size / 2.0) * scale;
            Rgba(
                if y < size.y as u32 { colour(route.land().terrain_at(point), route) } else { INK }
                    .to_array(),
            )
        }));
    for (width, colour) in [(8.0, CREAM), (4.0, INK)] {
        painter.line(road.iter().copied().map(pixel), width, colour);
    }
    for (_, colour, along) in MARKS.iter().rev() {
        let place =
            |(segment, holds)| Some(RoadPlace { segment, along: along(holds)?, across: 0.0 });
        for point in route.segments().enumerate().filter_map(|each| route.to_world(place(each)?)) {
            mark(&mut painter, pixel(point), *colour);
        }
    }
    for (word, end) in [("Start", road[0]), ("Finish", road[road.len() - 1])] {
        mark(&mut painter, pixel(end), CREAM);
        painter.line([14.0, 76.0].map(|x| pixel(end) + Vec2::new(x, 0.0)), 26.0, INK);
        painter.write(word, pixel(end) + Vec2::new(21.0, -11.0), 19.0, CREAM);
    }
    legend(&mut painter, route, size.as_vec2(), metres_per_pixel);
    painter.finish()
}

fn mark(painter: &mut Painter, at: Vec2, colour: Color32) {
    painter.dot(at, 9.0, INK);
    painter.dot(at, 7.0, colour);
}

fn legend(painter: &mut Painter, route: &Route, corner: Vec2, metres_per_pixel: f64) {
    let name: String = route.name().unwrap_or("Route").chars().take(40).collect();
    let title = painter.write(&name, Vec2::new(20.0, corner.y + 10.0), 28.0, GOLD);
    painter.write(&summary(route), Vec2::new(40.0 + title, corner.y + 19.0), 18.0, CREAM);
    let mut at = Vec2::new(28.0, corner.y + 62.0);
    for (word, colour, _) in MARKS {
        mark(painter, at, colour);
        at.x += 44.0 + painter.write(word, at + Vec2::new(14.0, -10.0), 17.0, CREAM);
    }
    let metres = 10_f64.powf((300.0 * metres_per_pixel).log10().floor());
    let (end, length) = (Vec2::new(corner.x - 90.0, at.y), (metres / metres_per_pixel) as f32);
    painter.line([end - Vec2::X * length, end], 4.0, CREAM);
    let label =
        if metres < 1000.0 { format!("{metres} m") } else { format!("{} km", metres / 1000.0) };
    painter.write(&label, end + Vec2::new(10.0, -10.0), 17.0, CREAM);
}
