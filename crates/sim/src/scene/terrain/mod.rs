//! The terrain's mesh: a quadtree of patches, walked near to far, of which only what shows is kept.

mod horizon;
mod patch;
mod surface;

use glam::{DVec2, IVec2, Vec2};

pub(super) use horizon::Horizon;
use patch::CELLS;
pub(super) use patch::side as patch_side;
pub(super) use surface::{MAX_LEVELS, Surface};

use crate::frame::{Quality, TerrainMesh, TerrainVertex};
use crate::landform::River;
use crate::util::math::floor;

/// A patch is drawn a quarter at a time. This is the cells along a quarter's side.
const QUARTER: i32 = CELLS / 2;
const QUARTER_VERTICES: usize = ((QUARTER + 1) * (QUARTER + 1)) as usize;

/// Replaces `mesh` with the terrain in view, and the decks of these rivers' bridges.
pub(super) fn fill(
    mesh: &mut TerrainMesh,
    surface: &mut Surface,
    horizon: &Horizon,
    rivers: &[&River],
    quality: Quality,
) {
    mesh.vertices.clear();
    mesh.triangles.clear();
    let (level, origin) = (surface.coarsest, surface.origin);
    let reach = f64::from(surface.reach(level));
    let [home, first, last] =
        [0.0, -reach, reach].map(|by| floor((origin + by) / patch::side(level)));
    let mut builder = MeshBuilder { mesh, surface, horizon, quality };
    rivers.iter().for_each(|river| builder.add_deck(river));
    for y in outward(home.y, first.y, last.y) {
        for x in outward(home.x, first.x, last.x) {
            builder.add_patch(level, IVec2::new(x, y));
        }
    }
}

/// From `home` up to `last`, and then down to `first`. No later patch can then hide an earlier one.
fn outward(home: i32, first: i32, last: i32) -> impl Iterator<Item = i32> {
    (home..=last).chain((first..home).rev())
}

struct MeshBuilder<'a, 'b> {
    mesh: &'a mut TerrainMesh,
    surface: &'a mut Surface<'b>,
    horizon: &'a Horizon,
    quality: Quality,
}

impl MeshBuilder<'_, '_> {
    fn add_patch(&mut self, level: usize, patch: IVec2) {
        let half = patch::side(level) / 2.0;
        let middle = (2 * patch + 1).as_dvec2() * half - self.surface.origin;
        let nearest = IVec2::from(middle.cmplt(DVec2::ZERO));
        for flip in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let quarter = nearest ^ flip;
            let centre = (middle + (quarter.as_dvec2() - 0.5) * half).as_vec2();
            let radius = half as f32 * std::f32::consts::FRAC_1_SQRT_2;
            let distance = (centre.abs() - half as f32 / 2.0).max(Vec2::ZERO).length();
            if distance > TerrainMesh::REACH || !self.horizon.may_see_column(centre, radius) {
                continue;
            }
            match level.checked_sub(1) {
                Some(finer) if distance < self.surface.reach(finer) => {
                    self.add_patch(finer, 2 * patch + quarter);
                }
                _ => self.add_quarter(level, patch, quarter * QUARTER, (centre, radius)),
            }
        }
    }

    /// Adds the cells from the vertex `first` of a patch, unless they are hidden.
    fn add_quarter(
        &mut self,
        level: usize,
        patch: IVec2,
        first: IVec2,
        (centre, radius): (Vec2, f32),
    ) {
        let surface = &mut *self.surface;
        let (origin, elevation, cell) =
            (surface.origin, surface.elevation as f32, patch::cell_side(level));
        let within = |n: usize| IVec2::new(n as i32 % (QUARTER + 1), n as i32 / (QUARTER + 1));
        let places: [_; QUARTER_VERTICES] = std::array::from_fn(|n| {
            ((patch * CELLS + first + within(n)).as_dvec2() * cell - origin).as_vec2()
        });
        let morphs = places.map(|place| surface.morph(level, place.length()));
        let sunk = (level == surface.coarsest).then(|| surface.sunk());
        let cached = surface.patch(level, patch);
        let vertices: [_; QUARTER_VERTICES] = std::array::from_fn(|n| {
            let [own, mut coarse] = cached[patch::index(first + within(n))];
            coarse.place.z = sunk.unwrap_or(coarse.place.z);
            let vertex = own.lerp(&coarse, morphs[n]);
            TerrainVertex { place: places[n].extend(vertex.place.z - elevation), ..vertex }
        });
        let top = vertices.iter().map(TerrainVertex::surface).fold(f32::MIN, f32::max);
        if self.horizon.hides(centre.extend(top), radius) {
            return;
        }
        // Only at low quality is a triangle dearer to draw than to test.
        let is_hidden: [_; QUARTER_VERTICES] = std::array::from_fn(|n| {
            self.quality == Quality::Low
                && self.horizon.hides(places[n].extend(vertices[n].surface()), 0.5 * cell as f32)
        });
        // A vertex that has fully morphed is merged with one of the coarser level's, which leaves no T-junction.
        let base = self.mesh.vertices.len() as u32;
        let index = |vertex: IVec2| {
            let number = |vertex: IVec2| vertex.y * (QUARTER + 1) + vertex.x;
            base + number(if morphs[number(vertex) as usize] == 1.0 { vertex & !1 } else { vertex })
                as u32
        };
        for cell in (0..QUARTER).flat_map(|y| (0..QUARTER).map(move |x| IVec2::new(x, y))) {
            let [a, b, c, d] =
                [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| index(cell + corner));
            let shows = |corners: &[u32; 3]| {
                let [a, b, c] = corners.map(|index| (index - base) as usize);
                // Merging can leave an upright sliver, which closes the gap between its neighbours.
                let is_a_sliver = || (within(b) - within(a)).perp_dot(within(c) - within(a)) == 0;
                a != b
                    && b != c
                    && c != a
                    && (!(is_hidden[a] && is_hidden[b] && is_hidden[c]) || is_a_sliver())
            };
            self.mesh.triangles.extend([[a, b, c], [a, c, d]].into_iter().filter(shows));
        }
        self.mesh.vertices.extend(vertices);
    }

    fn add_deck(&mut self, river: &River) {
        let Some(heights) = river.deck else { return };
        let base = self.mesh.vertices.len() as u32;
        for (end, height) in [-1.0, 1.0].into_iter().zip(heights) {
            for side in [1.0, -1.0] {
                let offset =
                    river.ahead.rotate(DVec2::new(end * River::DECK.y, side * River::DECK.x));
                let place = (river.crossing + offset - self.surface.origin)
                    .extend(height - self.surface.elevation);
                self.mesh
                    .vertices
                    .push(TerrainVertex { rock: 1.0, ..TerrainVertex::new(place.as_vec3()) });
            }
        }
        self.mesh.triangles.extend([[0, 1, 3], [0, 3, 2]].map(|corners| corners.map(|n| base + n)));
    }
}
