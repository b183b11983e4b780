//! Which landscape is where, for a road that passes through several. They blend at their borders.

use glam::{DVec2, DVec3, IVec2};

use super::{Biome, Landscape, Relief};
use crate::frame::Ground;
use crate::util::math::floor;
use crate::util::random::Rng;

/// The grid has about this many cells at most, and none smaller than this.
const MOST_CELLS: f64 = 65_536.0;
const SMALLEST_CELL: f64 = 200.0;
/// It reaches past the road by this share of the road's extent, held between these metres.
const MARGIN: (f64, f64, f64) = (0.25, 3000.0, 20_000.0);

#[derive(Debug)]
pub(crate) enum LandscapeMap {
    Uniform(Landscape),
    /// A grid, whose nodes hold each landscape's share.
    Mixed {
        corner: DVec2,
        cell: f64,
        size: IVec2,
        shares: Vec<DVec3>,
    },
}

impl LandscapeMap {
    /// Each place gets the landscape of about the nearest of some points, of which there is at least one.
    pub(crate) fn new(points: &[(DVec2, Landscape)]) -> Self {
        let (start, first) = points[0];
        if points.iter().all(|&(_, landscape)| landscape == first) {
            return Self::Uniform(first);
        }
        let (low, high) = points
            .iter()
            .fold((start, start), |(low, high), &(point, _)| (low.min(point), high.max(point)));
        let margin = (MARGIN.0 * (high - low).max_element()).clamp(MARGIN.1, MARGIN.2);
        let (corner, extent) = (low - margin, high - low + 2.0 * margin);
        let cell = (extent.element_product() / MOST_CELLS).sqrt().max(SMALLEST_CELL);
        let size = floor(extent / cell) + 2;

        let mut nearest = vec![DVec3::ZERO; size.element_product() as usize];
        let mut edge: Vec<_> =
            points.iter().map(|&(point, _)| floor((point - corner) / cell + 0.5)).collect();
        for (&node, &(_, landscape)) in edge.iter().zip(points) {
            nearest[index(node, size)] = DVec3::AXES[landscape as usize];
        }
        // They spread in a random order, which makes their borders ragged.
        let mut rng = Rng::new(0);
        while !edge.is_empty() {
            let node = edge.swap_remove((rng.bits() % edge.len() as u64) as usize);
            for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| node + way) {
                if nearest[index(next, size)] == DVec3::ZERO {
                    nearest[index(next, size)] = nearest[index(node, size)];
                    edge.push(next);
                }
            }
        }
        let blurred = |number: i32| {
            let node = IVec2::new(number % size.x, number / size.x);
            (0..9).map(|n| nearest[index(node + IVec2::new(n % 3, n / 3) - 1, size)]).sum::<DVec3>()
                / 9.0
        };
        Self::Mixed {
            corner,
            cell,
            size,
            shares: (0..size.element_product()).map(blurred).collect(),
        }
    }

    /// Each landscape's share of a point. They add up to 1.
    fn shares(&self, point: DVec2) -> DVec3 {
        match self {
            Self::Uniform(landscape) => DVec3::AXES[*landscape as usize],
            Self::Mixed { corner, cell, size, shares } => {
                let place = ((point - corner) / cell).clamp(DVec2::ZERO, size.as_dvec2());
                let (node, within) = (floor(place), place - floor(place).as_dvec2());
                let at = |x, y| shares[index(node + IVec2::new(x, y), *size)];
                at(0, 0).lerp(at(1, 0), within.x).lerp(at(0, 1).lerp(at(1, 1), within.x), within.y)
            }
        }
    }

    /// The landscape that has the largest share of a point, and that share.
    pub(crate) fn main(&self, point: DVec2) -> (Landscape, f64) {
        let shares = self.shares(point);
        (Landscape::ALL[shares.max_position()], shares.max_element())
    }

    /// One of those at a point, by their shares, for a `roll` from 0 to 1.
    pub(crate) fn pick(&self, point: DVec2, roll: f64) -> &'static Biome {
        let shares = self.shares(point);
        Landscape::ALL[usize::from(roll >= shares.x) + usize::from(roll >= 1.0 - shares.z)].biome()
    }

    /// A number of each biome's, weighted by their shares of a point.
    pub(crate) fn blend(&self, point: DVec2, number: impl Fn(&Biome) -> f64) -> f64 {
        match self {
            Self::Uniform(landscape) => number(landscape.biome()),
            Self::Mixed { .. } => weighted(self.shares(point), number),
        }
    }

    pub(crate) fn relief(&self, point: DVec2) -> Relief {
        if let Self::Uniform(landscape) = self {
            return landscape.biome().relief;
        }
        let shares = self.shares(point);
        let blend = |number: fn(&Relief) -> f64| weighted(shares, |biome| number(&biome.relief));
        Relief {
            base: blend(|it| it.base),
            swell: blend(|it| it.swell),
            hillocks: blend(|it| it.hillocks),
            knolls: blend(|it| it.knolls),
            mountains: blend(|it| it.mountains),
            mesas: blend(|it| it.mesas),
            valleys: blend(|it| it.valleys),
            tree_line: blend(|it| it.tree_line),
            steepest_road: blend(|it| it.steepest_road),
            lowest_road: blend(|it| it.lowest_road),
        }
    }

    pub(crate) fn ground(&self, point: DVec2) -> Ground {
        let shares = self.shares(point);
        let blend = |colour: fn(&Ground) -> [u8; 3]| {
            [0, 1, 2].map(|channel| {
                (weighted(shares, |biome| colour(&biome.ground)[channel].into()) + 0.5) as u8
            })
        };
        Ground {
            lush: blend(|it| it.lush),
            grass: blend(|it| it.grass),
            dry: blend(|it| it.dry),
            earth: blend(|it| it.earth),
            wood: blend(|it| it.wood),
            rock: blend(|it| it.rock),
        }
    }
}

#[inline]
fn weighted(shares: DVec3, number: impl Fn(&Biome) -> f64) -> f64 {
    shares.dot(Landscape::ALL.map(|landscape| number(landscape.biome())).into())
}

/// A node beyond the grid counts as the nearest on its edge.
fn index(node: IVec2, size: IVec2) -> usize {
    let node = node.clamp(IVec2::ZERO, size - 1);
    (node.y * size.x + node.x) as usize
}
