//! A ride as serde loads it, and the checks that keep a damaged one from being stepped.

use super::{Life, Plan, Ride, Rider, Route, Seen, Spotting, Step, Truck};
use crate::encounter::MOST_CUES;

/// Two years, which leaves the clock as long again.
const LATEST: Step = Step(u32::MAX / 2);

/// The twin of [`Ride`].
#[derive(serde::Deserialize)]
#[serde(rename = "Ride")]
pub(super) struct Unchecked {
    route: Route,
    clock: Step,
    rider: Rider,
    truck: Truck,
    plan: Plan,
    life: Life,
    seen: Seen,
    spotting: Spotting,
    has_wildlife: bool,
    furthest: (u32, Step),
}

impl TryFrom<Unchecked> for Ride {
    type Error = String;

    fn try_from(saved: Unchecked) -> Result<Self, String> {
        let Unchecked {
            route,
            clock,
            rider,
            truck,
            plan,
            life,
            seen,
            spotting,
            has_wildlife,
            furthest,
        } = saved;
        let require = |holds: bool, part: &str| {
            holds.then_some(()).ok_or_else(|| format!("the saved ride's {part} is damaged"))
        };
        require(clock <= LATEST && furthest.1 <= clock, "clock")?;
        require(rider.is_possible(&route), "rider")?;
        require(truck.is_possible(), "truck")?;
        require(
            !matches!(plan, Plan::StartsAt(start, steps) if start > clock || steps > MOST_CUES as u32),
            "crossing",
        )?;
        require(spotting.is_possible(), "sighting")?;
        let is_alive = if has_wildlife {
            life.is_possible(rider.position(&route))
        } else {
            life == Life::new()
        };
        require(is_alive, "wildlife")?;
        Ok(Self { route, clock, rider, truck, plan, life, seen, spotting, has_wildlife, furthest })
    }
}
