//! A ride as serde loads it, and the checks that keep a damaged one from being stepped.

use super::Ride;
use crate::obstacles::truck::Truck;
use crate::rider::{Fork, Rider};
use crate::road::{MAX_CUES, Plan};
use crate::route::Route;
use crate::safari::SightingTracker;
use crate::safari::sight::Seen;
use crate::util::units::Step;
use crate::wildlife::{Actors, Wildlife};

/// Two years, which leaves the clock as long again.
const LATEST: Step = Step(u32::MAX / 2);

/// The twin of [`Ride`].
#[derive(serde::Deserialize)]
#[serde(rename = "Ride")]
pub(super) struct Unchecked {
    route: Route,
    clock: Step,
    rider: Rider,
    fork: Fork,
    truck: Truck,
    plan: Plan,
    #[serde(rename = "life")]
    wildlife: Wildlife,
    actors: Actors,
    seen: Seen,
    #[serde(rename = "spotting")]
    tracker: SightingTracker,
    has_wildlife: bool,
    furthest: (u32, Step),
    limp: (Step, f64),
}

impl TryFrom<Unchecked> for Ride {
    type Error = String;

    fn try_from(saved: Unchecked) -> Result<Self, String> {
        let Unchecked {
            route,
            clock,
            rider,
            fork,
            truck,
            plan,
            wildlife,
            actors,
            seen,
            tracker,
            has_wildlife,
            furthest,
            limp,
        } = saved;
        let require = |holds: bool, part: &str| {
            holds.then_some(()).ok_or_else(|| format!("the saved ride's {part} is damaged"))
        };
        require(clock <= LATEST && furthest.1 <= clock, "clock")?;
        require(rider.is_possible(&route) && fork.is_possible() && limp.1.is_finite(), "rider")?;
        require(truck.is_possible(), "truck")?;
        require(
            !matches!(plan, Plan::StartsAt(start, steps) if start > clock || steps > MAX_CUES as u32),
            "crossing",
        )?;
        require(tracker.is_possible(), "sighting")?;
        let is_alive = if has_wildlife {
            wildlife.is_possible(rider.position(&route))
        } else {
            wildlife == Wildlife::new()
        };
        require(is_alive, "wildlife")?;
        Ok(Self {
            route,
            clock,
            rider,
            fork,
            truck,
            plan,
            wildlife,
            actors,
            seen,
            tracker,
            has_wildlife,
            furthest,
            limp,
        })
    }
}
