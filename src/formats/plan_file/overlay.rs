//! Lays a tree of keys over a TOML document. What has not changed keeps its text, and no key has code of its own.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::style;
use super::tree::{self, entries, get, is_list_of_tables, is_same, items};

/// A path below which every new table is written on one line.
const INLINE: &[&str] = &["legend", ""];

/// For the key of a list and a place in it, the place that this item had in the text, unless it is new.
pub(crate) type Origins<'a> = &'a dyn Fn(&str, usize) -> Option<usize>;

/// One value in three states.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    /// As the text says it.
    pub(super) said: Option<&'a Value>,
    /// The same, as it would be written today: a heading of -90 is 270, and a default is left out.
    pub(super) old: Option<&'a Value>,
    pub(super) new: Option<&'a Value>,
}

impl<'a> Change<'a> {
    fn of(self, key: &str) -> Self {
        Self { said: get(self.said, key), old: get(self.old, key), new: get(self.new, key) }
    }

    fn is_real(self) -> bool {
        !is_same(self.old, self.new)
    }

    /// The change of each item of a list, and the place that it had.
    fn of_items(self, key: &str, origins: Option<Origins>) -> Vec<(Option<usize>, Self)> {
        let (said, old, new) = (items(self.said), items(self.old), items(self.new));
        let old = if old.len() == said.len() { old } else { said.clone() };
        let places = match origins {
            Some(origin) => (0..new.len()).map(|place| origin(key, place)).collect(),
            None => tree::origins(&old, &new),
        };
        let mut is_free = vec![true; old.len()];
        let change = |(place, new): (Option<usize>, &'a Value)| {
            let place = place.filter(|&place| is_free.get_mut(place).is_some_and(std::mem::take));
            let change = Self { said: place.map(|at| said[at]), old: place.map(|at| old[at]), new: Some(new) };
            // What the text says by other keys, as a point by its row and column, must go when it changes.
            let is_reworded =
                entries(change.old).any(|(key, _)| get(change.said, key).is_none() && change.of(key).is_real());
            (place, if is_reworded { Self { old: change.said, ..change } } else { change })
        };
        places.into_iter().zip(new).map(change).collect()
    }
}

/// Makes `document` say the new state. With `origins`, somebody has deleted what is missing, and its own comments go
/// with it. Without, items are known again by their values, and every comment stays.
pub(super) fn lay(document: &mut DocumentMut, change: Change, origins: Option<Origins>) {
    let mut overlay = Overlay { origins, loose: String::new() };
    overlay.table(document.as_table_mut(), change, &[]);
    if !overlay.loose.trim().is_empty() {
        let trailing = format!("\n{}\n{}", overlay.loose.trim_matches('\n'), text(Some(document.trailing())));
        document.set_trailing(trailing);
    }
}

struct Overlay<'a> {
    origins: Option<Origins<'a>>,
    /// The comments that have nothing to stand before yet.
    loose: String,
}

impl Overlay<'_> {
    fn table(&mut self, table: &mut dyn TableLike, change: Change, path: &[&str]) {
        self.remove_keys(table, change, path);
        for (key, value) in entries(change.new).filter(|(key, _)| change.of(key).is_real()) {
            let (change, inner) = (change.of(key), [path, &[key]].concat());
            let has_tables = is_list_of_tables(value) || change.said.is_some_and(is_list_of_tables);
            match table.get_key_value_mut(key) {
                Some((_, Item::Table(block))) if value.is_inline_table() => self.table(block, change, &inner),
                Some((_, Item::Value(Value::InlineTable(line)))) if value.is_inline_table() => self.line(line, change),
                Some((_, Item::ArrayOfTables(blocks))) => self.blocks(blocks, key, change),
                Some((_, Item::Value(Value::Array(list)))) if has_tables => self.list(list, key, change),
                Some((mut key, Item::Value(own))) => {
                    let decor = std::mem::take(own.decor_mut());
                    let within = comments(&own.to_string());
                    if !within.is_empty() {
                        let above = text(key.leaf_decor().prefix()).to_owned() + &within;
                        key.leaf_decor_mut().set_prefix(above);
                    }
                    *own = style::inline(value);
                    *own.decor_mut() = decor;
                }
                _ if change.old.is_none() && change.said.is_none() && path.is_empty() && style::is_empty(value) => {}
                _ => _ = table.insert(key, style::item(value, &inner)),
            }
        }
    }

    /// Removes the keys that have gone. Their comments pass to the next key.
    fn remove_keys(&mut self, table: &mut dyn TableLike, change: Change, path: &[&str]) {
        let mut passed = String::new();
        for key in Vec::from_iter(table.iter().map(|(key, _)| key.to_owned())) {
            let Some((mut name, item)) = table.get_key_value_mut(&key) else { continue };
            let change = change.of(&key);
            if change.new.is_none() && change.old.is_some() {
                let above = item.as_table().map_or(name.leaf_decor(), Table::decor);
                let mut notes = split_notes(text(above.prefix())).0.to_owned();
                notes.extend(
                    item.as_array_of_tables()
                        .into_iter()
                        .flatten()
                        .map(|block| split_notes(text(block.decor().prefix())).0),
                );
                let is_top = path.is_empty() && item.is_value();
                let mut alone = DocumentMut::new();
                alone.insert_formatted(
                    &toml_edit::Key::new(&key).with_leaf_decor(name.leaf_decor().clone()),
                    std::mem::take(item),
                );
                passed += &if self.origins.is_some() && !is_top { notes } else { comments(&alone.to_string()) };
                table.remove(&key);
            } else if item.is_value() && !passed.is_empty() {
                let above = std::mem::take(&mut passed) + text(name.leaf_decor().prefix());
                name.leaf_decor_mut().set_prefix(above);
            }
        }
        self.loose += &passed;
    }

    /// A table such as `{ row = 1, col = 2 }`.
    fn line(&mut self, line: &mut InlineTable, change: Change) {
        let has_comments = !comments(&Value::from(line.clone()).decorated("", "").to_string()).is_empty();
        self.table(line, change, INLINE);
        if !has_comments {
            line.fmt();
        }
    }

    fn blocks(&mut self, blocks: &mut ArrayOfTables, key: &str, change: Change) {
        let changes = change.of_items(key, self.origins);
        let mut position = blocks.get(0).and_then(Table::position);
        let mut olds = Vec::from_iter(std::mem::take(blocks).into_iter().map(Some));
        // Comments that a blank line parts from a block are not about it, and stay where they are.
        let mut notes = Vec::from_iter(olds.iter_mut().flatten().map(take_notes));
        let kept = Vec::from_iter(changes.iter().map(|(place, _)| olds[(*place)?].take()));
        for (note, gone) in notes.iter_mut().zip(olds).filter(|_| self.origins.is_none()) {
            let own = gone.map(|block| comments(&DocumentMut::from(Table::from_iter([(key, block)])).to_string()));
            note.extend(own.filter(|own| !own.is_empty()).map(|own| format!("\n{own}")));
        }
        let (mut notes, mut passed) = (notes.into_iter(), 0);
        for ((place, change), block) in changes.into_iter().zip(kept) {
            let mut block = block.unwrap_or_else(|| {
                let mut block = Table::new();
                block.decor_mut().set_prefix("\n");
                block
            });
            let earlier = std::mem::take(&mut self.loose);
            self.table(&mut block, change, INLINE);
            let due = place.map_or(1, |place| place + 1).saturating_sub(passed);
            let above = notes.by_ref().take(due).collect::<String>() + text(block.decor().prefix());
            block.decor_mut().set_prefix(above + &std::mem::replace(&mut self.loose, earlier));
            passed += due;
            // Blocks are written by their positions, and their order may have a meaning.
            position = position.max(block.position());
            block.set_position(position);
            blocks.push(block);
        }
        self.loose.extend(notes);
    }

    /// As [`Self::blocks`], for a list such as `camera = [{ row = 1, col = 2 }]`.
    fn list(&mut self, list: &mut Array, key: &str, change: Change) {
        // The comment after an entry's comma is held by what comes next: the next entry, or the end of the list.
        let mut gaps = Vec::from_iter(list.iter().map(|entry| text(entry.decor().prefix()).to_owned()));
        // Without a comma, the last entry holds it itself.
        let last = list.iter_mut().last().map(Value::decor_mut).map(|decor| {
            let suffix = text(decor.suffix()).to_owned();
            decor.set_suffix("");
            suffix
        });
        gaps.push(last.unwrap_or_default() + text(Some(list.trailing())));
        let gaps = Vec::from_iter(gaps.iter().map(|gap| gap.split_at(gap.find('\n').unwrap_or(0))));
        let indent = gaps[0].1.rfind('\n').map_or(" ", |at| &gaps[0].1[at..]);
        let mut olds = Vec::from_iter(list.iter().cloned().map(Some));
        let mut remark = gaps[0].0;
        let on_own_line = |remark: &str, gap: &str| {
            [remark, if remark.is_empty() || gap.contains('\n') { "" } else { "\n" }, gap].concat()
        };
        list.clear();
        for (place, change) in change.of_items(key, self.origins) {
            let mut entry = place.and_then(|place| olds[place].take()).unwrap_or_else(|| InlineTable::new().into());
            entry.as_inline_table_mut().filter(|_| change.is_real()).into_iter().for_each(|it| self.line(it, change));
            entry.decor_mut().set_prefix(on_own_line(remark, place.map_or(indent, |place| gaps[place].1)));
            remark = place.map_or("", |place| gaps[place + 1].0);
            list.push_formatted(entry);
        }
        list.set_trailing(on_own_line(remark, gaps[gaps.len() - 1].1));
        for (place, gone) in olds.into_iter().enumerate().filter(|_| self.origins.is_none()) {
            let whole = gone.map(|entry| entry.decorated(gaps[place].1, gaps[place + 1].0).to_string());
            self.loose.extend(whole.map(|whole| comments(&whole)));
        }
    }
}

pub(super) fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The comments in some TOML, a line each.
pub(super) fn comments(toml: &str) -> String {
    let spans = Source::new(toml).lex().filter(|token| token.kind() == TokenKind::Comment).map(|token| token.span());
    spans.flat_map(|span| [&toml[span.start()..span.end()], "\n"]).collect()
}

/// The lines above something up to the last blank one, and the rest.
fn split_notes(above: &str) -> (&str, &str) {
    above.split_at(above.rfind("\n\n").map_or(0, |at| at + 1))
}

fn take_notes(block: &mut Table) -> String {
    let above = text(block.decor().prefix()).to_owned();
    let (notes, own) = split_notes(&above);
    block.decor_mut().set_prefix(own);
    notes.to_owned()
}
