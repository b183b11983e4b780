//! A page as a poster: a panel of ink with a sunset band, shrunk if the window is too small for it.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use safari_sim::Ride;

use super::{Does, Menu, Nav, Page};
use crate::colours::{CREAM, GOLD, INK, RED};
use crate::settings::Settings;

const MARGIN: f32 = 32.0;
const HEAD: f32 = 138.0;
const ROW: f32 = 38.0;
const LINE: f32 = 28.0;
/// Where a table's columns begin, in shares of its width.
const COLUMNS: [f32; 3] = [0.0, 0.33, 0.82];
/// The room for a dial's reading and its two arrows.
const DIAL: f32 = 170.0;

/// Paints in the page's own units, from its top left.
struct Sheet<'a> {
    painter: &'a Painter,
    corner: Pos2,
    scale: f32,
}

impl Sheet<'_> {
    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.corner + vec2(x, y) * self.scale
    }

    fn rect(&self, x: f32, y: f32, size: Vec2) -> Rect {
        Rect::from_min_size(self.at(x, y), size * self.scale)
    }

    fn write(&self, (x, y): (f32, f32), align: Align2, text: &str, size: f32, colour: Color32) {
        self.painter.text(
            self.at(x, y),
            align,
            text,
            FontId::proportional(size * self.scale),
            colour,
        );
    }

    fn arrow(&self, (x, y): (f32, f32), way: f32, colour: Color32) {
        let points = [(5.0, 0.0), (-4.0, 6.0), (-4.0, -6.0)]
            .map(|(dx, dy)| self.at(x + way * dx, y + way * dy));
        self.painter.add(Shape::convex_polygon(points.into(), colour, Stroke::NONE));
    }
}

impl Menu {
    /// Gives the moves that the mouse has made.
    pub(in crate::play) fn show(&self, ui: &Ui, ride: &Ride, settings: &Settings) -> Vec<Nav> {
        let Some(&(page, chosen)) = self.pages.last() else { return vec![] };
        let (table, rows) = (page.table(ride, settings), page.rows());
        let width = match page {
            Page::Help => 780.0,
            Page::Settings | Page::Keys => 520.0,
            _ => 380.0,
        };
        let first_row =
            HEAD + if table.is_empty() { 0.0 } else { LINE * (table.len() as f32 + 0.5) };
        let size = vec2(width, first_row + ROW * rows.len() as f32 + MARGIN * 0.75);
        let window = ui.ctx().content_rect();
        let scale = (window.size() * 0.95 / size).min_elem().clamp(0.1, 1.0);
        let mut corner = window.center() - size * scale / 2.0;
        if width < 400.0 {
            corner.x = corner.x.min(0.07 * window.width());
        }
        let sheet = Sheet { painter: ui.painter(), corner, scale };

        head(&sheet, size, page.heading(), &page.caption(ride, settings));
        for (line, cells) in table.iter().enumerate() {
            let columns = if cells.len() == 2 { &[0.0, 0.55][..] } else { &COLUMNS };
            for ((cell, column), colour) in cells.iter().zip(columns).zip([CREAM, GOLD, GOLD]) {
                let at =
                    (MARGIN + column * (width - 2.0 * MARGIN), HEAD + LINE * (line as f32 + 0.5));
                sheet.write(at, Align2::LEFT_CENTER, cell, 17.0, colour);
            }
        }

        let (pointer, has_moved, has_clicked) = ui.input(|input| {
            let has_moved = input.pointer.delta() != Vec2::ZERO;
            (input.pointer.latest_pos(), has_moved, input.pointer.primary_pressed())
        });
        let mut moves = vec![];
        for (number, &(label, does)) in rows.iter().enumerate() {
            let top = first_row + ROW * number as f32;
            let rect = sheet.rect(MARGIN - 14.0, top, vec2(width - 2.0 * MARGIN + 28.0, ROW));
            if number == chosen {
                sheet.painter.rect_filled(rect.shrink(scale), 8.0 * scale, GOLD);
            }
            let colours = if number == chosen { [INK, INK] } else { [CREAM, GOLD] };
            sheet.write((MARGIN, top + ROW / 2.0), Align2::LEFT_CENTER, label, 22.0, colours[0]);
            self.value(&sheet, does, settings, (width - MARGIN, top + ROW / 2.0), colours[1]);

            let Some(pointer) = pointer.filter(|&pointer| rect.contains(pointer)) else { continue };
            moves.extend(
                (has_clicked || has_moved && number != chosen).then_some(Nav::Point(number)),
            );
            let along_the_dial =
                (pointer.x - sheet.at(width - MARGIN - DIAL, 0.0).x) / (DIAL * scale);
            moves.extend(has_clicked.then_some(match does {
                Does::Turn(_) if along_the_dial > 0.5 => Nav::Right,
                Does::Turn(_) if along_the_dial > -0.15 => Nav::Left,
                _ => Nav::Accept,
            }));
        }
        moves
    }

    fn value(
        &self,
        sheet: &Sheet,
        does: Does,
        settings: &Settings,
        (right, y): (f32, f32),
        colour: Color32,
    ) {
        match does {
            Does::Turn(dial) => {
                sheet.arrow((right - DIAL + 6.0, y), -1.0, colour);
                sheet.write(
                    (right - DIAL / 2.0, y),
                    Align2::CENTER_CENTER,
                    &dial.reading(settings),
                    22.0,
                    colour,
                );
                sheet.arrow((right - 6.0, y), 1.0, colour);
            }
            Does::Bind(action) => {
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

fn head(sheet: &Sheet, size: Vec2, heading: &str, caption: &str) {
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
