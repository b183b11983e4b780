//! A page as a poster: a panel of ink with a sunset band, shrunk if the window is too small for it.

use egui::{Align2, Color32, Ui, Vec2, vec2};

use super::guide_pages::GUIDE_PAGES;
use super::layout::{DIAL, LINE, PageLayout, ROW};
use super::painter::{HEAD, MARGIN, PagePainter};
use super::{Menu, Nav, Page, RowAction, Thumbnails, picture_pages};
use crate::storage::settings::Settings;
use crate::theme::{CREAM, GOLD, INK, RED};
use crate::ui::GameView;

/// Where a table's columns begin, in shares of its width.
const COLUMNS: [f32; 3] = [0.0, 0.33, 0.82];

impl Menu {
    /// Gives the moves that the mouse has made.
    pub(crate) fn show(&self, ui: &Ui, game: &GameView, thumbnails: &mut Thumbnails) -> Vec<Nav> {
        let Some(&(page, chosen)) = self.pages.last() else { return vec![] };
        let (table, rows) = (page.table(game), page.rows());
        let layout = PageLayout::new(page, table.len(), ui.ctx().content_rect());
        let PageLayout { size, corner, scale, first_row, pictures } = layout;
        let (sheet, width) = (PagePainter { painter: ui.painter(), corner, scale }, size.x);
        head(&sheet, size, page.heading(), &page.caption(game));
        match page {
            Page::Guide => picture_pages::guide(&sheet, self.leaf, game, thumbnails),
            Page::Finish => picture_pages::finish(&sheet, first_row - pictures, game, thumbnails),
            _ => {}
        }
        for (line, cells) in table.iter().enumerate() {
            for ((cell, column), colour) in cells.iter().zip(COLUMNS).zip([CREAM, GOLD, GOLD]) {
                let at =
                    (MARGIN + column * (width - 2.0 * MARGIN), HEAD + LINE * (line as f32 + 0.5));
                sheet.write(at, Align2::LEFT_CENTER, cell, 17.0, colour);
            }
        }

        let (pointer, has_moved, has_clicked) = ui.input(|input| {
            let has_moved = input.pointer.delta() != Vec2::ZERO;
            (input.pointer.latest_pos(), has_moved, input.pointer.primary_pressed())
        });
        let is_picked = |&leaf: &usize| {
            has_clicked
                && page == Page::Guide
                && pointer.is_some_and(|pointer| {
                    picture_pages::icon(&sheet, HEAD, leaf).contains(pointer)
                })
        };
        let mut moves: Vec<_> = (0..GUIDE_PAGES.len()).filter(is_picked).map(Nav::Leaf).collect();
        for (number, &(label, action)) in rows.iter().enumerate() {
            let top = first_row + ROW * number as f32;
            let rect = layout.row(number);
            if number == chosen {
                sheet.painter.rect_filled(rect.shrink(scale), 8.0 * scale, GOLD);
            }
            let colours = if number == chosen { [INK, INK] } else { [CREAM, GOLD] };
            sheet.write((MARGIN, top + ROW / 2.0), Align2::LEFT_CENTER, label, 22.0, colours[0]);
            self.value(
                &sheet,
                action,
                game.settings,
                (width - MARGIN, top + ROW / 2.0),
                colours[1],
            );

            let Some(pointer) = pointer.filter(|&pointer| rect.contains(pointer)) else { continue };
            moves.extend(
                (has_clicked || has_moved && number != chosen).then_some(Nav::Point(number)),
            );
            let along_the_dial =
                (pointer.x - sheet.at(width - MARGIN - DIAL, 0.0).x) / (DIAL * scale);
            moves.extend(has_clicked.then_some(match action {
                RowAction::Turn(_) | RowAction::Leaf if along_the_dial > 0.5 => Nav::Right,
                RowAction::Turn(_) | RowAction::Leaf if along_the_dial > -0.15 => Nav::Left,
                _ => Nav::Accept,
            }));
        }
        moves
    }

    fn value(
        &self,
        sheet: &PagePainter,
        action: RowAction,
        settings: &Settings,
        (right, y): (f32, f32),
        colour: Color32,
    ) {
        let dial = |reading: String| {
            sheet.arrow((right - DIAL + 6.0, y), -1.0, colour);
            sheet.write((right - DIAL / 2.0, y), Align2::CENTER_CENTER, &reading, 22.0, colour);
            sheet.arrow((right - 6.0, y), 1.0, colour);
        };
        match action {
            RowAction::Turn(setting) => dial(setting.reading(settings)),
            RowAction::Leaf => dial(format!("{} of {}", self.leaf + 1, GUIDE_PAGES.len())),
            RowAction::Bind(action) => {
                let keys = if self.binding == Some(action) {
                    "Press a key".into()
                } else {
                    settings.keys.names(action)
                };
                sheet.write((right, y), Align2::RIGHT_CENTER, &keys, 22.0, colour);
            }
            _ => {}
        }
    }
}

fn head(sheet: &PagePainter, size: Vec2, heading: &str, caption: &str) {
    sheet.painter.rect_filled(
        sheet.rect(0.0, 0.0, size),
        16.0 * sheet.scale,
        INK.gamma_multiply(0.985),
    );
    // The font has one thin weight, so the heading is struck several times.
    for (x, y) in (0..9).map(|strike| ((strike % 3) as f32 * 0.8, (strike / 3) as f32 * 0.6)) {
        sheet.write((MARGIN + x, 50.0 + y), Align2::LEFT_CENTER, heading, 48.0, CREAM);
    }
    sheet.write((MARGIN, 93.0), Align2::LEFT_CENTER, caption, 16.0, CREAM);
    for (y, thickness, colour) in
        [(114.0, 4.0, GOLD), (119.5, 3.0, GOLD.lerp_to_gamma(RED, 0.55)), (124.0, 2.0, RED)]
    {
        sheet.painter.rect_filled(sheet.rect(0.0, y, vec2(size.x, thickness)), 0.0, colour);
    }
}
