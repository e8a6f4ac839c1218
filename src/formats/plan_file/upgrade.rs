//! Carries the comments of a file's shapes and symbols over to the items of the building that they become.

use toml_edit::{Decor, DocumentMut, Item, Table, Value};

use super::overlay::{comments, text};
use crate::formats::PlanBuilder;

/// The lines about painting that new files of shapes were given. They are nobody's own, and no longer true.
const OUTDATED: [&str; 2] =
    ["# Shapes are in metres, with x to the right and y up. They", "# . floor   # wall   + door   = glass"];

/// The comments of the shapes and the legend of a file.
pub(super) struct Remarks {
    shapes: Vec<String>,
    /// Each symbol's, with its text.
    symbols: Vec<(String, String)>,
    others: String,
}

impl Remarks {
    /// Takes the shapes and the legend out of `document`.
    pub(super) fn take(document: &mut DocumentMut) -> Self {
        let mut remarks = Self { shapes: Vec::new(), symbols: Vec::new(), others: String::new() };
        match document.remove_entry("shape") {
            Some((_, Item::ArrayOfTables(blocks))) => {
                remarks.shapes.extend(blocks.into_iter().map(|it| within(it.into())))
            }
            Some((key, Item::Value(list))) => remarks.others += &(around(key.leaf_decor()) + &within(list.into())),
            _ => {}
        }
        if let Some((key, mut legend)) = document.remove_entry("legend") {
            let texts = Vec::from_iter(legend.as_table().into_iter().flatten().map(|(text, _)| text.to_owned()));
            for (key, item) in texts.iter().filter_map(|text| legend.as_table_mut()?.remove_entry(text)) {
                remarks.symbols.push((key.get().to_owned(), around(key.leaf_decor()) + &within(item)));
            }
            legend.as_table_mut().into_iter().for_each(|table| table.set_implicit(false));
            remarks.others += &(around(key.leaf_decor()) + &within(legend));
        }
        remarks
    }

    /// Puts each comment above the first item of `new` that came from its shape or symbol of `old`, or else at the end.
    pub(super) fn give(mut self, document: &mut DocumentMut, old: &PlanBuilder, new: &PlanBuilder) {
        for origin in &new.origins {
            let (kind, place) = origin.item;
            let blocks = document.get_mut(kind).and_then(Item::as_array_of_tables_mut);
            let Some(block) = blocks.and_then(|blocks| blocks.get_mut(place)) else { continue };
            let symbol =
                self.symbols.iter_mut().find(|(text, _)| old.shapes[origin.shape].symbol.as_ref() == Some(text));
            let own = self.shapes.get_mut(origin.shape).into_iter().chain(symbol.map(|(_, remark)| remark));
            let above = String::from_iter(own.map(std::mem::take));
            if !above.is_empty() {
                let above = format!("\n{}{above}", text(block.decor().prefix()).trim_start_matches('\n'));
                block.decor_mut().set_prefix(above);
            }
        }
        let symbols = self.symbols.into_iter().map(|(_, remark)| remark);
        let left = String::from_iter([self.others].into_iter().chain(symbols).chain(self.shapes));
        if !left.is_empty() {
            document.set_trailing(format!("\n{left}{}", text(Some(document.trailing()))));
        }
    }
}

fn around(decor: &Decor) -> String {
    comments(text(decor.prefix()))
}

/// The comments of `item`, a line each.
fn within(item: Item) -> String {
    let lines = match item {
        Item::Value(value) => comments(&Value::to_string(&value)),
        item => comments(&DocumentMut::from(Table::from_iter([("item", item)])).to_string()),
    };
    lines.split_inclusive('\n').filter(|line| !OUTDATED.iter().any(|old| line.starts_with(old))).collect()
}
