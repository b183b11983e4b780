//! Where a page and its rows go in the window. A page shrinks if the window is too small for it.

use egui::{Pos2, Rect, Vec2, vec2};

use super::pages::Page;
use super::painter::{HEADER_HEIGHT, MARGIN};
use super::{picture_pages, road_page};
use crate::game::Seat;

// In the page's own units: the height of a row, and of a line of a table.
pub(super) const ROW_HEIGHT: f32 = 38.0;
pub(super) const LINE_HEIGHT: f32 = 28.0;
/// The width of a stepper: a value between two arrows.
pub(super) const STEPPER_WIDTH: f32 = 224.0;

#[derive(Clone, Copy)]
pub(super) struct PageLayout {
    /// The page's top left in the window, and the points per page unit.
    pub(super) corner: Pos2,
    pub(super) scale: f32,
    pub(super) size: Vec2,
    /// The height of its pictures, and the top of its first row.
    pub(super) pictures: f32,
    pub(super) first_row: f32,
    /// The width of the part that has the rows.
    pub(super) rows_width: f32,
}

impl PageLayout {
    pub(super) fn new(page: Page, table_lines: usize, window: Rect) -> Self {
        let (width, pictures) = match page {
            Page::Guide => (picture_pages::WIDTH, picture_pages::GUIDE_HEIGHT),
            Page::Finish => (picture_pages::WIDTH, picture_pages::FINISH_HEIGHT),
            Page::Album => (760.0, picture_pages::ALBUM_HEIGHT),
            Page::Help | Page::Assignments => (880.0, 0.0),
            Page::Roads => (470.0 + road_page::WIDTH, 0.0),
            Page::Gamepad | Page::Benchmark => (680.0, 0.0),
            Page::Settings | Page::Comfort | Page::Keys => (560.0, 0.0),
            Page::Title | Page::Pause(_) | Page::Camp | Page::Wait | Page::Restart(_) => {
                (390.0, 0.0)
            }
        };
        let table = if table_lines == 0 { 0.0 } else { LINE_HEIGHT * (table_lines as f32 + 0.5) };
        let first_row = HEADER_HEIGHT + pictures + table;
        let size = vec2(width, first_row + ROW_HEIGHT * page.rows().len() as f32 + MARGIN * 0.75);
        let scale = (window.size() * 0.95 / size).min_elem().clamp(0.1, 1.0);
        let mut corner = window.center() - size * scale / 2.0;
        // A narrow page stands to the left, so that the road still shows.
        if width < 400.0 {
            corner.x = corner.x.min(0.07 * window.width());
        }
        let rows_width = if page == Page::Roads { width - road_page::WIDTH } else { width };
        Self { corner, scale, size, pictures, first_row, rows_width }
    }

    /// A row's highlight, which is also where it can be clicked, in the window.
    pub(super) fn row(&self, number: usize) -> Rect {
        let top_left = vec2(MARGIN - 14.0, self.first_row + ROW_HEIGHT * number as f32);
        let size = vec2(self.rows_width - 2.0 * top_left.x, ROW_HEIGHT);
        Rect::from_min_size(self.corner + top_left * self.scale, size * self.scale)
    }
}

/// The position of a menu row, for tests that drive a real window.
#[derive(Clone, Copy, Debug)]
pub struct MenuRow {
    /// Its number, from 0 at the top.
    pub index: usize,
    /// A point on its label, from the window's top left.
    pub label: [f32; 2],
    /// A point on the arrow that raises its setting, if it has one.
    pub increase: [f32; 2],
}

/// Finds a row by its label and its page's heading, on a page that has only rows.
pub fn find_menu_row(heading: &str, label: &str, window: [f32; 2]) -> Option<MenuRow> {
    let pages = [Page::Title, Page::Pause(Seat::Saddle), Page::Settings, Page::Keys];
    let page = pages.into_iter().find(|page| page.heading() == heading)?;
    let index = page.rows().iter().position(|&(text, _)| text == label)?;
    let row = PageLayout::new(page, 0, Rect::from_min_size(Pos2::ZERO, window.into())).row(index);
    let along = |share: f32| row.lerp_inside(vec2(share, 0.5)).into();
    Some(MenuRow { index, label: along(0.2), increase: along(0.95) })
}
