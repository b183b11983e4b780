//! What the route's map and the minimap share: the colours of the land, and the road's line.

use egui::Color32;
use safari_sim::glam::DVec2;
use safari_sim::{Landscape, Route, Terrain};

use super::{CREAM, INK};

/// The ground's colour at a point, with its relief: hillsides lit from the north-west, and contours.
///
/// `height` gives the height at an offset from the point in pixels, of which one is so many metres.
pub(crate) fn relief_colour(
    route: &Route,
    point: DVec2,
    metres_per_pixel: f64,
    height: impl Fn(DVec2) -> f64,
) -> Color32 {
    let (terrain, landscape) = (route.land().terrain_at(point), route.land().landscape_at(point));
    if terrain == Terrain::Water {
        return colour(terrain, landscape);
    }
    let [here, east, north] = [DVec2::ZERO, DVec2::X, DVec2::Y].map(height);
    let lit = (0.5 * (east - north) / metres_per_pixel).clamp(-0.4, 0.28) as f32;
    let shaded =
        colour(terrain, landscape).lerp_to_gamma(if lit > 0.0 { CREAM } else { INK }, lit.abs());
    let contour = |height: f64| (height / contour_interval(metres_per_pixel) + 0.5).floor();
    let is_on_a_contour = contour(here) != contour(east) || contour(here) != contour(north);
    if is_on_a_contour { shaded.lerp_to_gamma(INK, 0.22) } else { shaded }
}

/// The metres of height between two contours.
pub(crate) fn contour_interval(metres_per_pixel: f64) -> f64 {
    25.0 * (metres_per_pixel / 8.0).ceil()
}

/// A tile's colour. Road tiles look like the verge, as the road is drawn over them as a line.
fn colour(terrain: Terrain, landscape: Landscape) -> Color32 {
    let ground = landscape.ground();
    let [grass, dry] = [ground.grass, ground.dry].map(|[r, g, b]| Color32::from_rgb(r, g, b));
    match terrain {
        Terrain::Road | Terrain::Verge => dry,
        Terrain::Wood => Color32::from_rgb(0x1C, 0x5A, 0x32),
        Terrain::Rock => Color32::from_rgb(0xAD, 0xB0, 0xBA).lerp_to_gamma(INK, 0.15),
        Terrain::Water => Color32::from_rgb(0x4F, 0xA6, 0xCC),
        _ => grass.lerp_to_gamma(dry, 0.5),
    }
}

/// Points `spacing` apart along the centre line, between two route distances.
pub(crate) fn centre_line(
    route: &Route,
    from: f64,
    to: f64,
    spacing: f64,
) -> impl Iterator<Item = DVec2> {
    let (from, to) = (from.max(0.0), to.min(route.length() - 0.01));
    let indices = (from / spacing) as u32..=(to / spacing).ceil() as u32;
    indices.filter_map(move |index| route.centre_at((f64::from(index) * spacing).min(to)))
}

pub(crate) fn summary(route: &Route) -> String {
    let count = route.segments().len();
    let mut landscapes = vec![route.landscape()];
    for landscape in route.segments().filter_map(|segment| segment.landscape) {
        if !landscapes.contains(&landscape) {
            landscapes.push(landscape);
        }
    }
    let names: Vec<_> =
        landscapes.iter().map(|landscape| format!("{landscape:?}").to_lowercase()).collect();
    let landscape = names.join(", ");
    format!(
        "{count} segment{}, {:.2} km, {landscape}",
        if count == 1 { "" } else { "s" },
        route.length() / 1000.0
    )
}
