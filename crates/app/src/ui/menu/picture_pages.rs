//! The pages with pictures: the field guide, the album and the finish.

use egui::{Align2, Color32, Rect, Stroke, vec2};
use safari_sim::{Behaviour, Species};

use super::painter::{HEADER_HEIGHT, MARGIN, PagePainter};
use super::thumbnails::{Photo, Thumbnails};
use crate::storage::{SavedPhoto, album};
use crate::theme::{CREAM, GOLD, INK};
use crate::ui::GameView;

pub(super) const WIDTH: f32 = 900.0;
pub(super) const GUIDE_HEIGHT: f32 = 444.0;
pub(super) const ALBUM_HEIGHT: f32 = 440.0;
pub(super) const FINISH_HEIGHT: f32 = 296.0;
/// The species' icons stand in two rows.
const STRIP_HEIGHT: f32 = 96.0;
/// The behaviours in a column of a page.
const LINES: u8 = 7;
const SHADE: Color32 = Color32::from_rgb(0x56, 0x4A, 0x5A);
const CARD_COLOUR: Color32 = Color32::from_rgb(0x8E, 0xCA, 0xE6);

/// The rectangle of a species' icon in the strip.
pub(super) fn icon_rect(page_painter: &PagePainter, top: f32, number: usize, count: usize) -> Rect {
    let columns = count.div_ceil(2);
    let size = vec2((WIDTH - 2.0 * MARGIN) / columns as f32, STRIP_HEIGHT / 2.0);
    page_painter.rect(
        MARGIN + size.x * (number % columns) as f32,
        top + size.y * (number / columns) as f32,
        size,
    )
}

fn draw_species_strip(
    page_painter: &PagePainter,
    top: f32,
    game: &GameView,
    thumbnails: &mut Thumbnails,
    is_seen: impl Fn(&Species) -> bool,
) {
    let all = game.session.ride().route().species();
    for (number, species) in all.clone().enumerate() {
        let (bounds, is_seen) = (
            icon_rect(page_painter, top, number, all.clone().count())
                .shrink(4.0 * page_painter.scale),
            is_seen(species),
        );
        if let Some(picture) = thumbnails.portrait(
            page_painter.painter.ctx(),
            game.art,
            species,
            bounds.width(),
            !is_seen,
        ) {
            page_painter.picture(bounds, picture, if is_seen { Color32::WHITE } else { SHADE });
        }
    }
}

fn draw_photo(
    page_painter: &PagePainter,
    bounds: Rect,
    photo: Option<&SavedPhoto>,
    placeholder: &str,
    game: &GameView,
    thumbnails: &mut Thumbnails,
) {
    page_painter.painter.rect_filled(
        bounds,
        4.0 * page_painter.scale,
        SHADE.lerp_to_gamma(INK, 0.75),
    );
    let draw_text = |at, align, text: &str, size: f32, colour| {
        page_painter.painter.text(
            at,
            align,
            text,
            egui::FontId::proportional(size * page_painter.scale),
            colour,
        )
    };
    match photo.map(|photo| {
        (
            photo.score,
            thumbnails.photo(
                page_painter.painter.ctx(),
                &photo.file,
                &game.progress.guide_file.copy_path(photo),
                bounds.width(),
            ),
        )
    }) {
        Some((score, picture)) => {
            match picture {
                Photo::Ready(picture) => page_painter.picture(bounds, picture, Color32::WHITE),
                Photo::Loading => {}
                Photo::Missing => {
                    _ = draw_text(
                        bounds.center(),
                        Align2::CENTER_CENTER,
                        "The photo's file is missing",
                        15.0,
                        CREAM,
                    );
                }
            }
            let badge = bounds.right_bottom() - vec2(24.0, 24.0) * page_painter.scale;
            page_painter.painter.circle_filled(badge, 19.0 * page_painter.scale, GOLD);
            draw_text(badge, Align2::CENTER_CENTER, &score.to_string(), 19.0, INK);
        }
        None => _ = draw_text(bounds.center(), Align2::CENTER_CENTER, placeholder, 15.0, CREAM),
    }
}

pub(super) fn guide(
    page_painter: &PagePainter,
    guide_page: usize,
    game: &GameView,
    thumbnails: &mut Thumbnails,
) {
    let all = game.session.ride().route().species();
    let Some(species) = all.clone().nth(guide_page) else { return };
    let (guide, top) = (&game.progress.guide, HEADER_HEIGHT + STRIP_HEIGHT + 14.0);
    page_painter.painter.rect_stroke(
        icon_rect(page_painter, HEADER_HEIGHT, guide_page, all.count()),
        6.0,
        Stroke::new(1.5, GOLD),
        egui::StrokeKind::Inside,
    );
    draw_species_strip(page_painter, HEADER_HEIGHT, game, thumbnails, |species| {
        guide.has_species(species)
    });

    let (is_known, card) =
        (guide.has_species(species), page_painter.rect(MARGIN, top, vec2(200.0, 215.0)));
    page_painter.painter.rect_filled(card, 10.0 * page_painter.scale, CARD_COLOUR);
    if let Some(picture) =
        thumbnails.portrait(page_painter.painter.ctx(), game.art, species, card.width(), !is_known)
    {
        page_painter.picture(
            card.shrink(16.0 * page_painter.scale),
            picture,
            if is_known { Color32::WHITE } else { INK },
        );
    }
    let column = MARGIN + 220.0;
    page_painter.draw_text(
        (column, top + 16.0),
        Align2::LEFT_CENTER,
        if is_known { &species.title } else { "Not yet seen" },
        27.0,
        GOLD,
    );
    for (line, behaviour) in (0_u8..).zip(species.behaviours()) {
        let (y, is_seen) =
            (top + 52.0 + 25.0 * f32::from(line % LINES), guide.has_seen(species, behaviour));
        let column = column + 118.0 * f32::from(line / LINES);
        // A rare moment is a surprise until it has been seen.
        let label = if behaviour == Behaviour::Rare && !is_seen {
            "a rare moment"
        } else {
            species.describe(behaviour)
        };
        let fill = if is_seen { GOLD } else { Color32::TRANSPARENT };
        page_painter.painter.circle(
            page_painter.at(column + 8.0, y),
            6.0 * page_painter.scale,
            fill,
            Stroke::new(1.5, GOLD),
        );
        page_painter.draw_text((column + 22.0, y), Align2::LEFT_CENTER, label, 16.0, CREAM);
    }
    let bounds = page_painter.rect(WIDTH - MARGIN - 304.0, top + 12.0, vec2(304.0, 190.0));
    draw_photo(page_painter, bounds, guide.best(species), "No photograph yet", game, thumbnails);
    page_painter.draw_text((MARGIN, top + 240.0), Align2::LEFT_CENTER, &species.hint, 18.0, GOLD);
    if is_known {
        page_painter.paragraph(
            (MARGIN, top + 258.0),
            WIDTH - 2.0 * MARGIN,
            &species.notes,
            18.0,
            CREAM,
        );
    }
}

/// Draws the animals sighted on this ride, and its best three photographs.
pub(super) fn finish(
    page_painter: &PagePainter,
    top: f32,
    game: &GameView,
    thumbnails: &mut Thumbnails,
) {
    let was_seen = |species: &Species| {
        game.session.sightings().iter().any(|(_, seen)| seen.kind == species.kind())
    };
    draw_species_strip(page_painter, top, game, thumbnails, was_seen);
    let width = (WIDTH - 2.0 * MARGIN - 24.0) / 3.0;
    for place in 0..3_u8 {
        let bounds = page_painter.rect(
            MARGIN + (width + 12.0) * f32::from(place),
            top + STRIP_HEIGHT + 16.0,
            vec2(width, width / safari_sim::Photograph::ASPECT as f32),
        );
        let placeholder = if place == 0 { "No photographs this time" } else { "" };
        draw_photo(
            page_painter,
            bounds,
            game.progress.album.get(usize::from(place)).map(|(_, photo)| photo),
            placeholder,
            game,
            thumbnails,
        );
    }
}

pub(super) fn album(
    page_painter: &PagePainter,
    width: f32,
    number: usize,
    game: &GameView,
    thumbnails: &mut Thumbnails,
) {
    let bounds =
        page_painter.rect(MARGIN, HEADER_HEIGHT, vec2(width - 2.0 * MARGIN, ALBUM_HEIGHT - 50.0));
    let say = |y: f32, text: &str, size, colour| {
        page_painter.draw_text(
            (width / 2.0, HEADER_HEIGHT + y),
            Align2::CENTER_CENTER,
            text,
            size,
            colour,
        );
    };
    let Some(file) = game.progress.photographs.get(number) else {
        return say(ALBUM_HEIGHT / 2.0, "No photographs yet", 20.0, CREAM);
    };
    match thumbnails.photo(page_painter.painter.ctx(), file, file, bounds.width()) {
        Photo::Ready(picture) => page_painter.picture(bounds, picture, Color32::WHITE),
        Photo::Loading => {}
        Photo::Missing => say(ALBUM_HEIGHT / 2.0, "This file can't be shown", 20.0, CREAM),
    }
    let subject = game
        .session
        .ride()
        .route()
        .species()
        .find(|species| species.name() == album::subject(file));
    let best = subject
        .and_then(|species| game.progress.guide.best(species))
        .filter(|best| best.file == *file);
    let score = best.map(|best| format!(": your best, with {}", best.score)).unwrap_or_default();
    let title = subject.map(|species| format!("{}{score}", species.title));
    say(ALBUM_HEIGHT - 36.0, &title.unwrap_or_default(), 18.0, GOLD);
    say(ALBUM_HEIGHT - 14.0, &file.file_name().unwrap_or_default().to_string_lossy(), 13.0, CREAM);
}
