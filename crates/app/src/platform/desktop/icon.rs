//! The window's icon, and the application ID that matches its `.desktop` file.

use resvg::{tiny_skia, usvg};
use winit::window::{Icon, WindowAttributes};

const SIDE: u32 = 128;

pub(super) fn add_to(window: WindowAttributes) -> WindowAttributes {
    #[cfg(target_os = "linux")]
    let window = winit::platform::x11::WindowAttributesExtX11::with_name(
        window,
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_NAME"),
    );
    window.with_window_icon(icon())
}

fn icon() -> Option<Icon> {
    let tree = usvg::Tree::from_str(
        include_str!("../../../desktop/safari-ride.svg"),
        &Default::default(),
        &Default::default(),
    )
    .ok()?;
    let mut pixmap = tiny_skia::Pixmap::new(SIDE, SIDE)?;
    resvg::render(&tree, Default::default(), &mut pixmap.as_mut());
    Icon::from_rgba(pixmap.take_demultiplied(), SIDE, SIDE).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_icon_is_drawn() {
        assert!(super::icon().is_some());
    }
}
