//! `trace`: the ride as CSV.

use std::io::Write;

use anyhow::Result;

use crate::cli::PlaybackFlags;
use crate::platform::host;

const HEADER: &str = "step,segment,along,across,speed,yaw_deg,lean_deg,gaze_yaw_deg,look_depth,\
    attention,focal_length,truck_distance,height,pitch_deg,subject_size";

pub(crate) fn run(args: &PlaybackFlags) -> Result<()> {
    let playback = args.playback()?;
    let mut ride = playback.start();
    let mut out = host::output("trace.csv");
    writeln!(out, "{HEADER}")?;
    loop {
        let (bike, eyes) = (ride.rider().bike, ride.rider().eyes);
        write!(out, "{},{}", ride.clock(), bike.place.segment + 1)?;
        for value in [
            bike.place.along,
            bike.place.across,
            bike.speed,
            bike.yaw.to_degrees(),
            bike.lean.to_degrees(),
            eyes.gaze.to_degrees(),
            eyes.look_depth,
            ride.attention().0,
            ride.focal_length(),
            ride.truck().distance,
            ride.height(),
            ride.pitch().to_degrees(),
            ride.subject_size(),
        ] {
            write!(out, ",{value}")?;
        }
        writeln!(out)?;
        if !playback.step(&mut ride)? {
            return Ok(out.flush()?);
        }
    }
}
