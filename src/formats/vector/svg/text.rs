//! Where the lines of an SVG's text lie, by their positions, sizes, anchors and baselines.

use kurbo::Point;
use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

use crate::formats::vector::label::{CAPITAL, Label, length_of};

/// In pixels: the size of a font that nothing sets.
const USUAL_SIZE: f64 = 12.0;

/// No more rules of the style sheets are tried on a text, and no more elements around it.
const MOST_RULES: usize = 1000;
const DEEPEST: usize = 32;

const PROPERTIES: [&str; 6] =
    ["font", "font-size", "text-anchor", "dominant-baseline", "alignment-baseline", "vector-effect"];

/// The rules of a document that place text or keep a pen's width, the weakest first.
pub(super) struct Styles<'a>(StyleSheet<'a>);

/// Text that runs on from one position.
struct Run {
    start: Point,
    text: String,
    size: f64,
    /// The share of its width that lies before `start`, and of its height above.
    before: f64,
    above: f64,
}

impl<'a> Styles<'a> {
    pub(super) fn of(document: &'a Document) -> Self {
        let mut linework = StyleSheet::new();
        let styles = document.descendants().filter(|node| node.has_tag_name("style"));
        styles.filter_map(|style| style.text()).take(MOST_RULES).for_each(|text| linework.parse_more(text));
        linework.rules.retain(|rule| rule.declarations.iter().any(|it| PROPERTIES.contains(&it.name)));
        linework.rules.truncate(MOST_RULES);
        Self(linework)
    }

    /// What `node` itself has for one of `names`: in its style, by a rule, or as an attribute.
    fn own(&self, node: Node<'a, '_>, names: &[&str]) -> Option<&'a str> {
        let rules = self.0.rules.iter().filter(|rule| rule.selector.matches(&Matched(node)));
        let inline = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
        let declared = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(inline);
        let last = declared.filter(|it| names.contains(&it.name)).last().map(|it| it.value);
        last.or_else(|| names.iter().find_map(|&name| node.attribute(name))).filter(|&value| value != "inherit")
    }

    /// Whether the pen of `node` is as wide on the page as it says, however its path is scaled.
    pub(super) fn keeps_pen(&self, node: Node<'a, '_>) -> bool {
        self.own(node, &PROPERTIES[5..]) == Some("non-scaling-stroke")
    }

    fn run(&self, node: Node<'a, '_>, start: Point) -> Run {
        let around = Vec::from_iter(node.ancestors().filter(Node::is_element).take(DEEPEST));
        let inherited = |names| around.iter().find_map(|&node| self.own(node, names)).unwrap_or_default();
        // In `font`, a number with no unit is a weight.
        let size = |outer: f64, value: &str| {
            let words =
                value.split([' ', '/']).filter(|word| word.len() == value.len() || word.parse::<f64>().is_err());
            words.filter_map(|word| length(word, outer)).next().unwrap_or(outer)
        };
        let sizes = around.iter().rev().filter_map(|&node| self.own(node, &PROPERTIES[..2]));
        let before = match inherited(&PROPERTIES[2..3]) {
            "middle" => 0.5,
            "end" => 1.0,
            _ => 0.0,
        };
        let above = match inherited(&PROPERTIES[3..5]) {
            "middle" | "central" | "mathematical" => 0.5,
            "hanging" | "text-before-edge" | "text-top" | "before-edge" => 0.0,
            _ => 1.0,
        };
        Run { start, text: String::new(), size: sizes.fold(USUAL_SIZE, size), before, above }
    }

    /// The lines of a `text` element, in its own coordinates, which have y down.
    pub(super) fn lines(&self, text: Node<'a, '_>) -> Vec<Label> {
        let mut runs: Vec<Run> = Vec::new();
        for node in text.descendants() {
            let is_moved = ["x", "y", "dy"].into_iter().any(|name| node.has_attribute(name));
            if is_moved || node == text {
                let end = runs.last().map_or(Point::ZERO, |run| run.start + (run.width() * (1.0 - run.before), 0.0));
                let mut run = self.run(node, end);
                let [x, y, dx, dy] = ["x", "y", "dx", "dy"].map(|name| length(node.attribute(name)?, run.size));
                run.start = Point::new(x.unwrap_or(end.x) + dx.unwrap_or(0.0), y.unwrap_or(end.y) + dy.unwrap_or(0.0));
                // Some programs place each word or letter of a line.
                if runs.last().is_none_or(|last| last.text.is_empty() || run.start.distance(end) > 0.6 * run.size) {
                    runs.push(run);
                }
            }
            let is_shown = node.is_text() && node.parent().is_some_and(|it| !it.has_tag_name("title"));
            let (Some(run), Some(words)) = (runs.last_mut(), node.text().filter(|_| is_shown)) else { continue };
            if run.text.is_empty() && !words.trim().is_empty() {
                *run = self.run(node, run.start);
            }
            let words = if run.text.is_empty() { words.trim_start() } else { words };
            run.text.extend(words.chars().take(1000_usize.saturating_sub(run.text.len())));
        }
        let label = |run: &Run| {
            let (width, height) = (run.width(), CAPITAL * run.size);
            Label::level(
                run.words(),
                run.start + ((0.5 - run.before) * width, (0.5 - run.above) * height),
                width,
                height,
            )
        };
        runs.iter().map(label).collect()
    }
}

impl Run {
    fn words(&self) -> String {
        Vec::from_iter(self.text.split_whitespace()).join(" ")
    }

    fn width(&self) -> f64 {
        length_of(&self.words()) * CAPITAL * self.size
    }
}

/// The first length in `list` in pixels, where the font has the size `em`.
fn length(list: &str, em: f64) -> Option<f64> {
    let first = list.trim_start().split([' ', ',']).next()?;
    let number = first.trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '%');
    let units =
        [("pt", 4.0 / 3.0), ("mm", 96.0 / 25.4), ("cm", 96.0 / 2.54), ("in", 96.0), ("em", em), ("%", em / 100.0)];
    let unit = units.into_iter().find(|unit| unit.0 == &first[number.len()..]).map_or(1.0, |unit| unit.1);
    Some(number.parse::<f64>().ok()? * unit)
}

struct Matched<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Matched<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.has_tag_name(name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, _: PseudoClass<'_>) -> bool {
        false
    }
}
