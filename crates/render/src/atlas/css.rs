//! Rewrites an SVG's styles into the CSS that resvg understands.
//!
//! Drawing programs export colours such as `color(display-p3 …)` and `light-dark(…)`, and variables.
//! resvg paints those black, and drops every declaration after one with nested brackets. A browser
//! ignores only what it can't understand, so that the declaration before it stands.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use resvg::usvg::roxmltree::{Document, Node};

const COLOURS: [&str; 6] =
    ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"];
const NUMBERS: [&str; 6] =
    ["opacity", "fill-opacity", "stroke-opacity", "stop-opacity", "flood-opacity", "stroke-width"];
/// Variables may name each other only this deep, which ends any cycle.
const MAX_NESTING: u32 = 8;

/// The text of `document` with plain styles. Each declaration that had to go is added to `ignored`.
pub(super) fn simplify(document: &Document, ignored: &mut BTreeSet<String>) -> String {
    let mut styles = Styles { variables: variables(document), ignored };
    let mut edits: Vec<(Range<usize>, String)> = vec![];
    for node in document.descendants().filter(Node::is_element) {
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let (name, old) = (attribute.name(), attribute.value());
            let new =
                if name == "style" { Some(styles.rules(old)) } else { styles.value(name, old) };
            if new.as_deref() != Some(old) {
                let text = new.map(|new| format!("{name}=\"{}\"", escaped(&new)));
                edits.push((attribute.range(), text.unwrap_or_default()));
            }
        }
        if let Some(sheet) = style_sheet(node) {
            edits
                .push((node.range(), format!("<style>{}</style>", escaped(&styles.rules(&sheet)))));
        }
    }
    edits.sort_by_key(|(range, _)| range.start);
    let (source, mut text, mut done) = (document.input_text(), String::new(), 0);
    for (range, new) in edits {
        // What an entity holds comes up once for each use of it.
        if range.start >= done {
            text.extend([&source[done..range.start], &new]);
            done = range.end;
        }
    }
    text + &source[done..]
}

fn style_sheet(node: Node) -> Option<String> {
    node.has_tag_name("style").then(|| node.children().filter_map(|child| child.text()).collect())
}

/// The variables that hold for the whole drawing: the first value of each.
fn variables(document: &Document) -> BTreeMap<String, String> {
    let mut variables = BTreeMap::new();
    let styles =
        |node: Node| style_sheet(node).or_else(|| node.attribute("style").map(String::from));
    for css in document.descendants().filter_map(styles).map(|css| without_comments(&css)) {
        let pieces = split(&css, ";{}");
        for (name, value) in pieces.iter().filter_map(|(piece, _)| piece.trim().split_once(':')) {
            if name.starts_with("--") {
                variables.entry(name.trim().to_owned()).or_insert_with(|| value.trim().to_owned());
            }
        }
    }
    variables
}

struct Styles<'a> {
    variables: BTreeMap<String, String>,
    ignored: &'a mut BTreeSet<String>,
}

impl Styles<'_> {
    /// A style sheet, or the declarations of a `style` attribute.
    fn rules(&mut self, css: &str) -> String {
        let (css, mut simple) = (without_comments(css), String::new());
        for (piece, end) in split(&css, ";{}") {
            match piece.split_once(':').filter(|_| end != "{" && !piece.trim().starts_with('@')) {
                Some((name, value)) => {
                    simple.extend(self.declaration(name, value));
                    simple += end.trim_start_matches(';');
                }
                None if piece.trim().is_empty() && end == ";" => {}
                None => simple.extend([piece, end]),
            }
        }
        simple
    }

    fn declaration(&mut self, name: &str, value: &str) -> Option<String> {
        let name = name.trim().to_ascii_lowercase();
        let (value, priority) = value.split_at(value.find('!').unwrap_or(value.len()));
        // No font is drawn, and resvg would stop at the slash of a font's size.
        if name.starts_with(['-', '*']) || name.starts_with("font") || value.trim().is_empty() {
            return None;
        }
        let value = self.value(&name, value.trim())?;
        let is_nested = split(&value, " ,").iter().any(|(term, _)| term.matches('(').count() > 1);
        let has_a_slash = split(&value, "/").len() > 1;
        if (is_nested || has_a_slash) && !name.starts_with("background") {
            self.ignored.insert(format!("{name}: {value}"));
        }
        (!is_nested && !has_a_slash).then(|| format!("{name}:{value}{priority};"))
    }

    fn value(&mut self, name: &str, typed: &str) -> Option<String> {
        let plain = self.resolved(typed, MAX_NESTING).and_then(|value| match name {
            _ if value == "inherit" => Some(value),
            _ if COLOURS.contains(&name) => paint(&value),
            _ if NUMBERS.contains(&name) => {
                value.parse::<svgtypes::Length>().is_ok().then_some(value)
            }
            _ => Some(value),
        });
        if plain.is_none() {
            self.ignored.insert(format!("{name}: {typed}"));
        }
        plain
    }

    /// With a variable's value in its place, and the light one of two colours.
    fn resolved(&self, value: &str, depth: u32) -> Option<String> {
        let arguments = |function: &str| {
            let inside = value.trim().strip_prefix(function)?.strip_suffix(')')?;
            let (first, comma) = split(inside, ",")[0];
            Some((first.trim(), (!comma.is_empty()).then(|| &inside[first.len() + 1..])))
        };
        let inner = if let Some((light, _)) = arguments("light-dark(") {
            light
        } else if let Some((name, fallback)) = arguments("var(") {
            self.variables.get(name).map(String::as_str).or(fallback)?
        } else {
            return Some(value.to_owned());
        };
        self.resolved(inner.trim(), depth.checked_sub(1)?)
    }
}

/// A fill or a stroke, with any colour of CSS's as sRGB.
fn paint(value: &str) -> Option<String> {
    if svgtypes::Paint::from_str(value).is_ok() {
        return Some(value.to_owned());
    }
    let colour = color::parse_color(value).ok()?.to_alpha_color::<color::Srgb>().to_rgba8();
    Some(format!("#{:02x}{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b, colour.a))
}

/// The pieces between separators that are outside brackets and quotes, each with the one that ends it.
fn split<'a>(css: &'a str, separators: &str) -> Vec<(&'a str, &'a str)> {
    let (mut pieces, mut start, mut depth, mut quote) = (vec![], 0, 0_u32, None);
    for (at, letter) in css.char_indices() {
        match letter {
            _ if quote.is_some() => quote = quote.filter(|&quote| quote != letter),
            '"' | '\'' => quote = Some(letter),
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 && separators.contains(letter) => {
                pieces.push((&css[start..at], &css[at..=at]));
                start = at + 1;
            }
            _ => {}
        }
    }
    pieces.push((&css[start..], ""));
    pieces
}

fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    let first = parts.next();
    first.into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
