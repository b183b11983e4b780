//! A whole route as a picture.

use egui::Color32;
use image::{Rgba, RgbaImage};
use safari_sim::glam::{DVec2, FloatExt, Vec2};
use safari_sim::grid::{DenseGrid, Grid};
use safari_sim::{Encounter, Pigs, RoadPlace, Route, Segment};

use super::painter::Painter;
use crate::theme::map::{centre_line, contour_interval, relief_colour, summary};
use crate::theme::{BLUE, CREAM, GOLD, INK, RED};

/// In pixels: the map's longer side, the minimum for its shorter side, and the legend's height.
const LONG_SIDE: f64 = 1600.0;
const MIN_SHORT_SIDE: f64 = 1000.0;
const LEGEND_HEIGHT: f32 = 84.0;
/// The margin round the road: the larger of these metres and this share of the road's extent.
const MARGIN: (f64, f64) = (200.0, 0.08);

/// A marker's label, its colour, and its distance along a segment, if the segment has one.
type Marker = (&'static str, Color32, fn(&Segment) -> Option<f64>);

const MARKERS: [Marker; 7] = [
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
    ("migration", Color32::from_rgb(0x8A, 0x57, 0x1F), |segment| {
        segment.migration.then_some(Segment::MIGRATION)
    }),
    ("landmark", GOLD, |segment| segment.landmark.map(|_| segment.length)),
];

/// Heights are slow to work out, so they are taken this many pixels apart and interpolated.
const HEIGHT_SPACING: f64 = 3.0;

fn bilinear(grid: &DenseGrid<f64>, point: DVec2) -> f64 {
    let point = point.max(DVec2::ZERO);
    let (cell, within) = (point.as_ivec2(), point.fract());
    let at = |x, y| grid.get(cell.x + x, cell.y + y).unwrap_or_default();
    at(0, 0).lerp(at(1, 0), within.x).lerp(at(0, 1).lerp(at(1, 1), within.x), within.y)
}

pub(crate) fn route_map(route: &Route) -> RgbaImage {
    let road: Vec<_> =
        centre_line(route, 0.0, route.length(), (route.length() / 20_000.0).max(4.0)).collect();
    let [low, high] =
        [DVec2::min, DVec2::max].map(|extreme| road.iter().copied().fold(DVec2::ZERO, extreme));
    let extent = high - low + 2.0 * MARGIN.0.max(MARGIN.1 * (high - low).max_element());
    let metres_per_pixel = extent.max_element() / LONG_SIDE;
    let size = (extent / metres_per_pixel).max(DVec2::splat(MIN_SHORT_SIDE)).round();
    let (middle, scale) = (low.midpoint(high), DVec2::new(metres_per_pixel, -metres_per_pixel));
    let pixel = |point: DVec2| ((point - middle) / scale + size / 2.0).as_vec2();

    let point = |pixel: DVec2| middle + (pixel + 0.5 - size / 2.0) * scale;
    let nodes = (size / HEIGHT_SPACING).ceil() + 2.0;
    let heights = DenseGrid::from_fn(nodes.x as u32, nodes.y as u32, |node| {
        route.land().height_at(point(node.as_dvec2() * HEIGHT_SPACING))
    });
    let mut painter = Painter::new(&RgbaImage::from_fn(
        size.x as u32,
        size.y as u32 + LEGEND_HEIGHT as u32,
        |x, y| {
            let pixel = DVec2::new(x.into(), y.into());
            let height = |offset: DVec2| {
                bilinear(&heights, (pixel + offset * scale.signum()) / HEIGHT_SPACING)
            };
            let land = || relief_colour(route, point(pixel), metres_per_pixel, height);
            Rgba(if y < size.y as u32 { land() } else { INK }.to_array())
        },
    ));
    for (width, colour) in [(8.0, CREAM), (4.0, INK)] {
        painter.line(road.iter().copied().map(pixel), width, colour);
    }
    for (_, colour, along) in MARKERS.iter().rev() {
        let place = |(segment, spec)| Some(RoadPlace { segment, along: along(spec)?, across: 0.0 });
        for point in route.segments().enumerate().filter_map(|each| route.to_world(place(each)?)) {
            draw_marker(&mut painter, pixel(point), *colour);
        }
    }
    for (label, end) in [("Start", road[0]), ("Finish", road[road.len() - 1])] {
        draw_marker(&mut painter, pixel(end), CREAM);
        painter.line([14.0, 76.0].map(|x| pixel(end) + Vec2::new(x, 0.0)), 26.0, INK);
        painter.draw_text(label, pixel(end) + Vec2::new(21.0, -11.0), 19.0, CREAM);
    }
    draw_legend(&mut painter, route, size.as_vec2(), metres_per_pixel);
    painter.finish()
}

fn draw_marker(painter: &mut Painter, at: Vec2, colour: Color32) {
    painter.dot(at, 9.0, INK);
    painter.dot(at, 7.0, colour);
}

fn draw_legend(painter: &mut Painter, route: &Route, corner: Vec2, metres_per_pixel: f64) {
    let name: String = route.name().unwrap_or("Route").chars().take(40).collect();
    let title = painter.draw_text(&name, Vec2::new(20.0, corner.y + 10.0), 28.0, GOLD);
    painter.draw_text(
        &format!("{}, contours every {} m", summary(route), contour_interval(metres_per_pixel)),
        Vec2::new(40.0 + title, corner.y + 19.0),
        18.0,
        CREAM,
    );
    let mut at = Vec2::new(28.0, corner.y + 62.0);
    for (label, colour, _) in MARKERS {
        draw_marker(painter, at, colour);
        at.x += 44.0 + painter.draw_text(label, at + Vec2::new(14.0, -10.0), 17.0, CREAM);
    }
    let metres = 10_f64.powf((300.0 * metres_per_pixel).log10().floor());
    let (end, length) = (Vec2::new(corner.x - 90.0, at.y), (metres / metres_per_pixel) as f32);
    painter.line([end - Vec2::X * length, end], 4.0, CREAM);
    let label =
        if metres < 1000.0 { format!("{metres} m") } else { format!("{} km", metres / 1000.0) };
    painter.draw_text(&label, end + Vec2::new(10.0, -10.0), 17.0, CREAM);
}
