//! Edits one value of a hand-written TOML file, and preserves every other byte.
//!
//! `toml_edit` would reject `True`, and rewrite the line endings. So the text is parsed in lower
//! case, which keeps the byte offsets, and the new value is spliced into the original.

use anyhow::{Context, Result};
use toml_edit::{Document, DocumentMut, Item, Table};

/// Each value that differs: its table, unless it is at the top, its key, and its new text.
pub(super) fn changes<'a>(
    before: &DocumentMut,
    after: &'a DocumentMut,
) -> Vec<(Option<&'a str>, &'a str, String)> {
    let mut changes = vec![];
    let mut compare = |table, key, old: &Item, new: &Item| {
        changes.extend((old.to_string() != new.to_string()).then(|| (table, key, new.to_string())));
    };
    for (name, item) in after.iter() {
        match item.as_table() {
            Some(table) => table
                .iter()
                .for_each(|(key, new)| compare(Some(name), key, &before[name][key], new)),
            None => compare(None, name, &before[name], item),
        }
    }
    changes
}

/// `text` with a key set to `value`. A key that it lacks gets a line at the end of its table.
pub(super) fn set(text: &str, table: Option<&str>, key: &str, value: &str) -> Result<String> {
    let document = Document::parse(text.to_ascii_lowercase())?;
    let (top, entry) = (document.as_table(), format!("{key} = {value}"));
    let parent = table.map_or(Some(document.as_item()), |table| top.get(table));
    let splice = |span: std::ops::Range<usize>, new: &str| {
        [&text[..span.start], new, &text[span.end..]].concat()
    };
    if let Some(old) = parent.and_then(|parent| parent.get(key)) {
        return Ok(splice(old.span().with_context(|| format!("{key} is not a value"))?, value));
    }

    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let add_lines = |after: Option<usize>, lines: &[&str]| {
        let at = after.map_or(0, |at| text[at..].find('\n').map_or(text.len(), |end| at + end + 1));
        let separator = if at == 0 || text[..at].ends_with('\n') { "" } else { newline };
        splice(at..at, &[separator, &lines.join(newline), newline].concat())
    };
    Ok(match (table, parent) {
        (None, _) => add_lines(last_value(top), &[&entry]),
        (Some(name), Some(Item::Table(table))) if table.is_dotted() => {
            add_lines(last_value(top), &[&format!("{name}.{entry}")])
        }
        (Some(_), Some(Item::Table(table))) => {
            add_lines(last_value(table).or(table.span().map(|heading| heading.start)), &[&entry])
        }
        (Some(name), Some(inline)) => {
            let at = inline.span().with_context(|| format!("{name} is not a table"))?.start + 1;
            let is_empty = inline.as_table_like().is_some_and(|table| table.is_empty());
            splice(at..at, &format!(" {entry}{}", if is_empty { "" } else { "," }))
        }
        (Some(name), None) => add_lines(Some(text.len()), &["", &format!("[{name}]"), &entry]),
    })
}

/// Where the last of a table's own values ends.
fn last_value(table: &Table) -> Option<usize> {
    table.get_values().iter().filter_map(|(_, value)| Some(value.span()?.end)).max()
}

/// `text` in the encoding of `old`, with any byte-order mark that it has.
pub(super) fn encoded_like(old: &[u8], text: &str) -> Vec<u8> {
    let with_bom = format!("\u{FEFF}{text}");
    match old {
        [0xFF, 0xFE, ..] => with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xEF, 0xBB, 0xBF, ..] => with_bom.into(),
        _ => text.into(),
    }
}
