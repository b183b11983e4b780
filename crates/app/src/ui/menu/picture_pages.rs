//! The two pages with pictures: the field guide, and the finish.

use egui::{Align2, Color32, Rect, Stroke, vec2};
use safari_sim::Behaviour;

use super::Thumbnails;
use super::guide_pages::{GUIDE_PAGES, GuidePage};
use super::painter::{HEAD, MARGIN, PagePainter};
use crate::storage::SavedPhoto;
use crate::theme::{CREAM, GOLD, INK};
use crate::ui::GameView;

pub(super) const WIDTH: f32 = 900.0;
pub(super) const GUIDE_HEIGHT: f32 = 400.0;
pub(super) const FINISH_HEIGHT: f32 = 250.0;
const ICON: f32 = (WIDTH - 2.0 * MARGIN) / GUIDE_PAGES.len() as f32;
const SHADE: Color32 = Color32::from_rgb(0x56, 0x4A, 0x5A);
const PAPER: Color32 = Color32::from_rgb(0x8E, 0xCA, 0xE6);

/// Where a species is in a strip of them all.
pub(super) fn icon(sheet: &PagePainter, top: f32, number: usize) -> Rect {
    sheet.rect(MARGIN + ICON * number as f32, top, vec2(ICON, ICON))
}

fn strip(
    sheet: &PagePainter,
    top: f32,
    game: &GameView,
    thumbnails: &mut Thumbnails,
    is_lit: impl Fn(&GuidePage) -> bool,
) {
    for (number, species) in GUIDE_PAGES.iter().enumerate() {
        let (room, is_lit) = (icon(sheet, top, number).shrink(4.0 * sheet.scale), is_lit(species));
        if let Some(picture) =
            thumbnails.portrait(sheet.painter.ctx(), game.art, species, room.width(), !is_lit)
        {
            sheet.picture(room, picture, if is_lit { Color32::WHITE } else { SHADE });
        }
    }
}

fn print(
    sheet: &PagePainter,
    room: Rect,
    print: Option<&SavedPhoto>,
    lack: &str,
    game: &GameView,
    thumbnails: &mut Thumbnails,
) {
    sheet.painter.rect_filled(room, 4.0 * sheet.scale, SHADE.lerp_to_gamma(INK, 0.75));
    let write = |at, align, text: &str, size: f32, colour| {
        sheet.painter.text(at, align, text, egui::FontId::proportional(size * sheet.scale), colour)
    };
    match print.map(|print| {
        (
            print.score,
            thumbnails.print(
                sheet.painter.ctx(),
                &print.file,
                &game.progress.guide_file.copy_of(print),
                room.width(),
            ),
        )
    }) {
        Some((score, picture)) => {
            match picture {
                Some(picture) => sheet.picture(room, picture, Color32::WHITE),
                None => {
                    _ = write(
                        room.center(),
                        Align2::CENTER_CENTER,
                        "Its file has been moved",
                        15.0,
                        CREAM,
                    );
                }
            }
            let badge = room.right_bottom() - vec2(24.0, 24.0) * sheet.scale;
            sheet.painter.circle_filled(badge, 19.0 * sheet.scale, GOLD);
            write(badge, Align2::CENTER_CENTER, &score.to_string(), 19.0, INK);
        }
        None => _ = write(room.center(), Align2::CENTER_CENTER, lack, 15.0, CREAM),
    }
}

pub(super) fn guide(
    sheet: &PagePainter,
    leaf: usize,
    game: &GameView,
    thumbnails: &mut Thumbnails,
) {
    let (species, guide, top) = (&GUIDE_PAGES[leaf], &game.progress.guide, HEAD + ICON + 14.0);
    sheet.painter.rect_stroke(
        icon(sheet, HEAD, leaf),
        6.0,
        Stroke::new(1.5, GOLD),
        egui::StrokeKind::Inside,
    );
    strip(sheet, HEAD, game, thumbnails, |species| guide.knows(species.kind));

    let (is_known, card) = (guide.knows(species.kind), sheet.rect(MARGIN, top, vec2(250.0, 215.0)));
    sheet.painter.rect_filled(card, 10.0 * sheet.scale, PAPER);
    if let Some(picture) =
        thumbnails.portrait(sheet.painter.ctx(), game.art, species, card.width(), !is_known)
    {
        sheet.picture(
            card.shrink(16.0 * sheet.scale),
            picture,
            if is_known { Color32::WHITE } else { INK },
        );
    }
    let column = MARGIN + 276.0;
    sheet.write(
        (column, top + 16.0),
        Align2::LEFT_CENTER,
        if is_known { species.name } else { "Not yet seen" },
        27.0,
        GOLD,
    );
    for (line, &behaviour) in (0_u8..).zip(Behaviour::all_of(species.kind)) {
        let (y, is_seen) =
            (top + 60.0 + 30.0 * f32::from(line), guide.has_seen(species.kind, behaviour));
        let fill = if is_seen { GOLD } else { Color32::TRANSPARENT };
        sheet.painter.circle(
            sheet.at(column + 8.0, y),
            6.0 * sheet.scale,
            fill,
            Stroke::new(1.5, GOLD),
        );
        sheet.write((column + 26.0, y), Align2::LEFT_CENTER, behaviour.name(), 19.0, CREAM);
    }
    let room = sheet.rect(WIDTH - MARGIN - 344.0, top, vec2(344.0, 215.0));
    print(sheet, room, guide.best(species.kind), "No photograph yet", game, thumbnails);
    sheet.write((MARGIN, top + 240.0), Align2::LEFT_CENTER, species.hint, 18.0, GOLD);
    if is_known {
        sheet.paragraph((MARGIN, top + 258.0), WIDTH - 2.0 * MARGIN, species.notes, 18.0, CREAM);
    }
}

/// The animals that the ride sighted, and its best three photographs.
pub(super) fn finish(sheet: &PagePainter, top: f32, game: &GameView, thumbnails: &mut Thumbnails) {
    let was_seen = |species: &GuidePage| {
        game.session.sightings().iter().any(|(_, seen)| seen.kind == species.kind)
    };
    strip(sheet, top, game, thumbnails, was_seen);
    let width = (WIDTH - 2.0 * MARGIN - 24.0) / 3.0;
    for place in 0..3_u8 {
        let room = sheet.rect(
            MARGIN + (width + 12.0) * f32::from(place),
            top + ICON + 16.0,
            vec2(width, width / safari_sim::Photograph::ASPECT as f32),
        );
        let lack = if place == 0 { "No photographs this time" } else { "" };
        print(
            sheet,
            room,
            game.progress.album.get(usize::from(place)).map(|(_, print)| print),
            lack,
            game,
            thumbnails,
        );
    }
}
