//! Paints the open menu page, and turns mouse input into navigation.

use egui::{Align2, Color32, Ui, Vec2, vec2};

use super::layout::{LINE_HEIGHT, PageLayout, ROW_HEIGHT, STEPPER_WIDTH};
use super::painter::{HEADER_HEIGHT, MARGIN, PagePainter};
use super::{Menu, Nav, Page, RowAction, Thumbnails, picture_pages, road_page};

use crate::theme::{self, CREAM, GOLD, INK, RED};
use crate::ui::GameView;

/// Where a table's columns begin, in shares of its width.
const COLUMNS: [f32; 3] = [0.0, 0.36, 0.76];

impl Menu {
    /// Draws the menu, and returns any navigation by the mouse.
    pub(crate) fn show(&self, ui: &Ui, game: &GameView, thumbnails: &mut Thumbnails) -> Vec<Nav> {
        let Some(&(page, selected)) = self.pages.last() else { return vec![] };
        let (table, rows) = (page.table(game), page.rows());
        let layout = PageLayout::new(page, table.len(), ui.ctx().content_rect());
        let PageLayout { size, corner, scale, first_row, pictures, rows_width } = layout;
        let (page_painter, width) =
            (PagePainter { painter: ui.painter(), corner, scale }, rows_width);
        draw_header(&page_painter, size, page.heading(), &page.caption(game));
        match page {
            Page::Guide => picture_pages::guide(&page_painter, self.guide_page, game, thumbnails),
            Page::Album => {
                picture_pages::album(&page_painter, width, self.album_page, game, thumbnails);
            }
            Page::Roads => road_page::show(&page_painter, width, game),
            Page::Finish => {
                picture_pages::finish(&page_painter, first_row - pictures, game, thumbnails);
            }
            _ => {}
        }
        for (line, cells) in table.iter().enumerate() {
            for ((cell, column), colour) in cells.iter().zip(COLUMNS).zip([CREAM, GOLD, GOLD]) {
                let at = (
                    MARGIN + column * (width - 2.0 * MARGIN),
                    HEADER_HEIGHT + LINE_HEIGHT * (line as f32 + 0.5),
                );
                page_painter.draw_text(at, Align2::LEFT_CENTER, cell, 17.0, colour);
            }
        }

        let (pointer, has_moved, has_clicked) = ui.input(|input| {
            let has_moved = input.pointer.delta() != Vec2::ZERO;
            (input.pointer.latest_pos(), has_moved, input.pointer.primary_pressed())
        });
        let guide_pages = game.session.ride().route().species().count();
        let is_picked = |&guide_page: &usize| {
            has_clicked
                && page == Page::Guide
                && pointer.is_some_and(|pointer| {
                    picture_pages::icon_rect(&page_painter, HEADER_HEIGHT, guide_page, guide_pages)
                        .contains(pointer)
                })
        };
        let mut navs: Vec<_> = (0..guide_pages).filter(is_picked).map(Nav::GuidePage).collect();
        for (number, &(label, action)) in rows.iter().enumerate() {
            let top = first_row + ROW_HEIGHT * number as f32;
            let rect = layout.row(number);
            if number == selected {
                page_painter.painter.rect_filled(rect.shrink(scale), 8.0 * scale, GOLD);
            }
            let colours = if number == selected { [INK, INK] } else { [CREAM, GOLD] };
            page_painter.draw_text(
                (MARGIN, top + ROW_HEIGHT / 2.0),
                Align2::LEFT_CENTER,
                label,
                22.0,
                colours[0],
            );
            self.draw_value(
                &page_painter,
                action,
                game,
                (width - MARGIN, top + ROW_HEIGHT / 2.0),
                colours[1],
            );

            let Some(pointer) = pointer.filter(|&pointer| rect.contains(pointer)) else { continue };
            navs.extend(
                (has_clicked || has_moved && number != selected).then_some(Nav::Select(number)),
            );
            let along_stepper = (pointer.x
                - page_painter.at(width - MARGIN - STEPPER_WIDTH, 0.0).x)
                / (STEPPER_WIDTH * scale);
            navs.extend(has_clicked.then_some(match action {
                RowAction::Adjust(_)
                | RowAction::Choose(_)
                | RowAction::GuidePage
                | RowAction::AlbumPage
                    if along_stepper > 0.5 =>
                {
                    Nav::Right
                }
                RowAction::Adjust(_)
                | RowAction::Choose(_)
                | RowAction::GuidePage
                | RowAction::AlbumPage
                    if along_stepper > -0.15 =>
                {
                    Nav::Left
                }
                _ => Nav::Accept,
            }));
        }
        navs
    }

    fn draw_value(
        &self,
        page_painter: &PagePainter,
        action: RowAction,
        GameView { settings, session, progress, .. }: &GameView,
        (right, y): (f32, f32),
        colour: Color32,
    ) {
        let stepper = |value_text: String| {
            page_painter.arrow((right - STEPPER_WIDTH + 6.0, y), -1.0, colour);
            page_painter.draw_text(
                (right - STEPPER_WIDTH / 2.0, y),
                Align2::CENTER_CENTER,
                &value_text,
                20.0,
                colour,
            );
            page_painter.arrow((right - 6.0, y), 1.0, colour);
        };
        match action {
            RowAction::Adjust(setting) => stepper(setting.value_text(settings)),
            RowAction::Choose(choice) => {
                stepper(choice.value_text(session.ride().route(), progress.road_key));
            }
            RowAction::AlbumPage => stepper(format!(
                "{} of {}",
                (self.album_page + 1).min(progress.photographs.len()),
                progress.photographs.len()
            )),
            RowAction::GuidePage => {
                stepper(format!(
                    "{} of {}",
                    self.guide_page + 1,
                    session.ride().route().species().count()
                ));
            }
            RowAction::Bind(action) => {
                let keys = if self.binding == Some(action) {
                    "Press a key".into()
                } else {
                    settings.keys.names(action)
                };
                page_painter.draw_text((right, y), Align2::RIGHT_CENTER, &keys, 22.0, colour);
            }
            _ => {}
        }
    }
}

fn draw_header(page_painter: &PagePainter, size: Vec2, heading: &str, caption: &str) {
    page_painter.painter.rect_filled(
        page_painter.rect(0.0, 0.0, size),
        16.0 * page_painter.scale,
        INK.gamma_multiply(0.985),
    );
    page_painter.painter.text(
        page_painter.at(MARGIN, 56.0),
        Align2::LEFT_CENTER,
        heading.to_uppercase(),
        theme::heading(46.0 * page_painter.scale),
        CREAM,
    );
    page_painter.draw_text((MARGIN, 93.0), Align2::LEFT_CENTER, caption, 16.0, CREAM);
    for (y, thickness, colour) in
        [(114.0, 4.0, GOLD), (119.5, 3.0, GOLD.lerp_to_gamma(RED, 0.55)), (124.0, 2.0, RED)]
    {
        page_painter.painter.rect_filled(
            page_painter.rect(0.0, y, vec2(size.x, thickness)),
            0.0,
            colour,
        );
    }
}
