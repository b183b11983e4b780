//! The ten nearest sprites of the first frame.

use safari_sim::{Frame, Ride, Route, View};

fn main() {
    let mut frame = Frame::default();
    Ride::new(Route::classic()).frame(&View::default(), &mut frame);

    frame.sprites.sort_by(|a, b| a.place.length().total_cmp(&b.place.length()));
    println!("{} sprites. The nearest, in metres east, north and up:", frame.sprites.len());
    for sprite in frame.sprites.iter().take(10) {
        let pose = sprite.kind.poses()[usize::from(sprite.pose)];
        println!("{} ({pose}) at {:.1}", sprite.kind.name(), sprite.place);
    }
}
