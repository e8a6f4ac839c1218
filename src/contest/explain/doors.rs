//! Opening doors as it is taught: three searches and the best meeting cell. For more people, what was done instead.

use std::collections::HashMap;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::counts::{Counts, Ringed};
use super::{Board, MOST_ROWS, step};
use crate::analysis::{EscapeAnswer, EscapeSummary};
use crate::plan::{Cell, Kind, Plan};
use crate::render::terminal::{Screen, paragraphs, wrapped};
use crate::render::words::{count, whole};

/// On a larger plan the three searches are not run. The time limit may be used up by now.
const MOST_CELLS: usize = 300_000;
/// A cell of the ring of outside.
const OUTSIDE: Cell = Cell::new(-1, -1);

/// How `answer` is found.
pub fn escape(plan: &Plan, answer: &EscapeAnswer, screen: Screen) -> String {
    Lesson::new(plan, answer, screen).text(&answer.summary)
}

/// The tables of [`escape`], if the method has any for so many people and cells.
pub fn door_boards(plan: &Plan, answer: &EscapeAnswer) -> Vec<Board> {
    let lesson = Lesson::new(plan, answer, Screen::new(None, true));
    if !(1..=2).contains(&lesson.people.len()) || lesson.map.size() > MOST_CELLS || plan.is_building() {
        return Vec::new();
    }
    let board = |title: String, text: String, numbers: &Counts, marked| Board {
        title,
        text,
        numbers: Some(numbers.clone()),
        marked,
        ..Board::default()
    };
    let rule = || "Each cell has the fewest doors on the way there, its own included.".to_owned();
    let (searches, sums) = lesson.tables();
    if let [person] = lesson.people[..] {
        return vec![board("From outside".into(), rule(), &sums, Some(person))];
    }
    let starts = lesson.people.iter().map(|person| format!("From the prisoner at {person}"));
    let titles = std::iter::once("From outside".to_owned()).chain(starts);
    let meeting = lesson.meeting(&sums);
    let sum = board("The sum of the three".into(), lesson.conclusion(&searches, &sums, meeting), &sums, Some(meeting));
    titles.zip(&searches).map(|(title, counts)| board(title, rule(), counts, None)).chain([sum]).collect()
}

struct Lesson<'a> {
    map: Ringed<'a>,
    answer: &'a EscapeAnswer,
    screen: Screen,
    /// Those who can get out.
    people: Vec<Cell>,
    /// Whether some door costs other than 1.
    has_costs: bool,
    /// The words and symbols of the contest, or of a plan.
    person: &'static str,
    symbols: [char; 3],
}

impl<'a> Lesson<'a> {
    fn new(plan: &'a Plan, answer: &'a EscapeAnswer, screen: Screen) -> Self {
        let people = answer.routes.iter().filter(|route| route.path.is_some()).map(|route| route.start).collect();
        let has_costs = plan.legend.iter().any(|symbol| symbol.kind == Kind::Door && symbol.cost != 1);
        let (person, symbols) =
            if screen.contest { ("prisoner", ['*', '#', '$']) } else { ("person", ['#', '+', '@']) };
        Self { map: Ringed(plan), answer, screen, people, has_costs, person, symbols }
    }

    fn step(&self, title: &str, text: &str) -> String {
        step(title, text, self.screen)
    }

    fn text(&self, summary: &EscapeSummary) -> String {
        let trapped = match self.answer.routes.len() - self.people.len() {
            0 => String::new(),
            trapped => {
                let who = count(trapped, self.person);
                wrapped(&format!("A search from outside never gets to {who}, left out below."), self.screen)
            }
        };
        let lesson = match self.people.len() {
            0 => self.step("How it is found", "Nobody is to be let out, so there is nothing to search for."),
            1 | 2 if self.map.size() <= MOST_CELLS && self.answer.walker.is_none() => self.by_tables(),
            _ => self.by_rooms(summary),
        };
        paragraphs([trapped, lesson])
    }

    /// The search from outside, and from each of two people, and their sum.
    fn tables(&self) -> (Vec<Counts>, Counts) {
        let mut searches = vec![self.map.search(OUTSIDE)];
        if let [_, _] = self.people[..] {
            searches.extend(self.people.iter().map(|&person| self.map.search(person)));
        }
        let sums = if searches.len() == 3 { self.map.sum(&searches) } else { searches[0].clone() };
        (searches, sums)
    }

    fn by_tables(&self) -> String {
        let (searches, sums) = self.tables();
        let digits = whole_digits(sums.iter().chain(searches.iter().flatten()));
        let fits = self.map.0.rows <= MOST_ROWS && 3 + self.map.cols() * (digits + 2) <= self.screen.width;
        let table = |title: String, counts: &Counts, marked: Option<Cell>| {
            if fits { format!("{title}\n{}", self.table(counts, digits, marked)) } else { String::new() }
        };
        let mut parts = vec![self.ring(fits)];
        parts.extend(fits.then(|| self.table_of(digits, |cell| self.plain(cell, digits))));
        parts.push(self.searching(fits, searches.len()));
        if let [person] = self.people[..] {
            parts.push(table("From outside:".to_owned(), &searches[0], Some(person)));
            let text = format!(
                "With one {0} no door is shared. The number on the {0}'s cell, {person}, is the answer: {1}.",
                self.person,
                self.at(&sums, person)
            );
            parts.push(self.step("Step 3. Read off the answer", &text));
            return paragraphs(parts);
        }
        let starts = self.people.iter().map(|person| format!("From the {} at {person}:", self.person));
        let titles = std::iter::once("From outside:".to_owned()).chain(starts);
        parts.extend(titles.zip(&searches).map(|(title, counts)| table(title, counts, None)));
        let meeting = self.meeting(&sums);
        parts.extend([self.adding(&sums), table("The sum, with [ ] on the least:".to_owned(), &sums, Some(meeting))]);
        parts.push(self.step("Step 4. Take the least sum", &self.conclusion(&searches, &sums, meeting)));
        paragraphs(parts)
    }

    fn ring(&self, fits: bool) -> String {
        let [wall, door, person] = self.symbols;
        let end = if fits {
            format!("Below, ~ is outside, {wall} a wall, {door} a door and {person} a {}.", self.person)
        } else {
            "This map is too large to read as tables, so the steps are only summarised.".to_owned()
        };
        let text = format!("Every way out now leads into the same free ring, so one search finds them all. {end}");
        self.step("Step 1. Put a ring of outside around the map", &text)
    }

    fn searching(&self, fits: bool, searches: usize) -> String {
        let method = if self.has_costs {
            "the least that the doors on the way there cost, its own included. Dijkstra's search finds that, always \
             going on from the cheapest cell."
        } else {
            "the fewest doors on the way there, its own included. A 0-1 breadth-first search finds that: floor goes \
             to the front of a deque and doors go to the back, so cells come out in the order of their counts."
        };
        let [_, door, person] = self.symbols;
        let key =
            format!(" A {door} or {person} follows the number of such a cell, and - is a cell that is never reached.");
        let starts = if searches == 1 { String::new() } else { format!(" and from each {}", self.person) };
        let text = format!("Each cell gets {method}{}", if fits { &key } else { "" });
        self.step(&format!("Step 2. Count doors from outside{starts}"), &text)
    }

    fn adding(&self, sums: &Counts) -> String {
        let is_open = |place: &usize| matches!(self.map.0.kind(self.map.cell(*place)), Kind::Floor | Kind::Door);
        let sealed = match (0..sums.len()).filter(is_open).filter(|&place| sums[place].is_none()).count() {
            0 => "A cell that no search reaches, as in a sealed room, would have to be left out; this map has none."
                .to_owned(),
            cells => format!(
                "What no search reaches has no sum and is left out ({} here); adding up a -1 for it would give a \
                 wrong least sum.",
                count(cells, "cell")
            ),
        };
        let text = format!(
            "The two walk alone to some cell and leave together from there, so meeting at a cell costs the sum of its \
             three numbers. On a door all three searches counted that door, which is opened once: take {} off. {sealed}",
            if self.has_costs { "twice its cost" } else { "2" }
        );
        self.step("Step 3. Add the three tables", &text)
    }

    /// The cell of the least sum. Of equal ones, that where the answer's routes join, or else leave.
    fn meeting(&self, sums: &Counts) -> Cell {
        let paths = self.answer.routes.iter().filter_map(|route| route.path.as_deref());
        let walks: Vec<HashMap<Cell, usize>> = paths.map(steps_to_each_cell).collect();
        let rank = |cell: Cell| match (walks[0].get(&cell), walks[1].get(&cell)) {
            (Some(&steps), Some(_)) => (0, steps),
            (Some(_), _) if self.map.0.kind(cell) == Kind::Outside => (1, 0),
            _ => (2, 0),
        };
        let ranked = (0..sums.len()).filter_map(|at| Some((sums[at]?, rank(self.map.cell(at)), self.map.cell(at))));
        ranked.min().map_or(OUTSIDE, |(_, _, cell)| cell)
    }

    fn at(&self, counts: &Counts, cell: Cell) -> u64 {
        self.map.place(cell).and_then(|place| counts[place]).unwrap_or_default()
    }

    fn conclusion(&self, searches: &[Counts], sums: &Counts, meeting: Cell) -> String {
        let [out, one, other] = [0, 1, 2].map(|search| self.at(&searches[search], meeting));
        let (least, again) = (self.at(sums, meeting), 2 * self.map.cost(meeting));
        let again = if again > 0 { format!(" - {again}") } else { String::new() };
        let place = match self.map.0.kind(meeting) {
            Kind::Outside => "outside".to_owned(),
            Kind::Door => format!("on the door at {meeting}"),
            _ => format!("at {meeting}"),
        };
        let [first, second] = [1, 2].map(|search| self.at(&searches[search], OUTSIDE));
        let apart = match first + second {
            apart if apart > least => {
                format!("Each by their own cheapest way would need {first} + {second} = {apart}.")
            }
            _ => format!("Sharing doors saves nothing here: their own cheapest ways also need {first} + {second}."),
        };
        format!("They meet {place}: {out} + {one} + {other}{again} = {least}, the answer. {apart}")
    }

    fn by_rooms(&self, summary: &EscapeSummary) -> String {
        let EscapeSummary { rooms, doors, occupied_rooms, search } = summary;
        let why = if self.people.len() > 2 {
            format!(
                "Two routes join at one cell, which three tables of door counts find. The routes of {} form a tree \
                 with many junctions, and the cheapest such tree is a Steiner tree. No method is known that always \
                 finds it quickly, so the map is made small first.",
                count(self.people.len(), self.person)
            )
        } else {
            let cause = if self.answer.walker.is_some() { "is a building, with no cells" } else { "is too large" };
            format!("This map {cause} to read as tables of door counts, so here is a summary of what was done.")
        };
        let graph = format!(
            "Walking within a room is free, so each room becomes one node, and the outside another. That leaves {} and \
             {}. The {} with someone inside must be joined to the outside.",
            count(*rooms, "room"),
            count(*doors, "door"),
            count(*occupied_rooms, "room")
        );
        let left = match search.reduced {
            size if size.terminals <= 1 => "That alone joined everyone, and left nothing to search.".to_owned(),
            size => {
                let (nodes, links) = (count(size.nodes, "node"), count(size.edges, "link"));
                format!("That left {nodes} and {links} to search, and {} of the nodes to be joined.", size.terminals)
            }
        };
        let reductions = format!(
            "Dead ends go, as does each door that a way round makes needless. A door that some best answer surely \
             opens, such as the only one of an occupied room, is opened, and its two sides become one node. {left}"
        );
        let (value, bound) = (whole(self.answer.value), whole(self.answer.lower_bound));
        let end = if value == bound {
            "The two meet, so the answer is the best."
        } else {
            "The search stopped before the two met; the best lies between them."
        };
        let proof = format!(
            "The doors that were found cost {value}. No set of doors costs less than {bound}: that lower bound is \
             proven by {}. {end}",
            search.method
        );
        paragraphs([
            self.step("Why there are no three tables", &why),
            self.step("Step 1. Turn the rooms into a graph", &graph),
            self.step("Step 2. Reduce it", &reductions),
            self.step("Step 3. Close the gap between an answer and a bound", &proof),
        ])
    }

    /// What follows the number of `cell`.
    fn suffix(&self, cell: Cell) -> (char, Style) {
        match self.map.0.kind(cell) {
            Kind::Door => (self.symbols[1], AnsiColor::Yellow.on_default()),
            _ if self.answer.routes.iter().any(|route| route.start == cell) => {
                (self.symbols[2], AnsiColor::Magenta.on_default().bold())
            }
            _ => (' ', Style::new()),
        }
    }

    /// `cell` as the map shows it, as wide as a number of so many `digits` in brackets.
    fn plain(&self, cell: Cell, digits: usize) -> (String, Style) {
        let solid = |symbol: char| (symbol.to_string().repeat(digits + 2), Style::new().dimmed());
        let (symbol, style) = match (self.map.0.kind(cell), self.suffix(cell)) {
            (Kind::Wall, _) => return solid(self.symbols[0]),
            (Kind::Glass, _) => return solid('='),
            (Kind::Outside, _) => ('~', Style::new()),
            (_, (' ', style)) => ('.', style),
            (_, marked) => marked,
        };
        (format!(" {symbol:>digits$} "), style)
    }

    fn table(&self, counts: &Counts, digits: usize, marked: Option<Cell>) -> String {
        self.table_of(digits, |cell| {
            let (suffix, style) = self.suffix(cell);
            match self.map.place(cell).and_then(|place| counts[place]) {
                Some(count) if marked == Some(cell) => (format!("[{count:>digits$}]"), Style::new().bold().invert()),
                Some(count) => (format!(" {count:>digits$}{suffix}"), style),
                None if matches!(self.map.0.kind(cell), Kind::Wall | Kind::Glass) => self.plain(cell, digits),
                None => (format!(" {:>digits$}{suffix}", '-'), style),
            }
        })
    }

    /// The ringed map with row and column numbers, each cell as `entry` shows it.
    fn table_of(&self, digits: usize, entry: impl Fn(Cell) -> (String, Style)) -> String {
        let (plan, dim, pitch) = (self.map.0, Style::new().dimmed(), digits + 2);
        let numbers: String = (0..plan.cols).map(|col| format!("{col:>pitch$}")).collect();
        let mut text = format!("{dim}  {:pitch$}{numbers}{dim:#}\n", "");
        for row in -1..=plan.rows as i32 {
            let label = if (0..plan.rows as i32).contains(&row) { row.to_string() } else { String::new() };
            _ = write!(text, "{dim}{label:>2}{dim:#} ");
            for (shown, style) in (-1..=plan.cols as i32).map(|col| entry(Cell::new(row, col))) {
                _ = write!(text, "{style}{shown}{style:#}");
            }
            text.truncate(text.trim_end().len());
            text.push('\n');
        }
        text
    }
}

/// The cells of a `path` of turns, each with the steps that lead there.
fn steps_to_each_cell(path: &[Cell]) -> HashMap<Cell, usize> {
    let legs = path.windows(2).flat_map(|leg| leg[0].line_to(leg[1]));
    legs.map(|(cell, _)| cell).chain(path.last().copied()).zip(0..).collect()
}

/// The digits of the greatest of `counts`.
fn whole_digits<'c>(counts: impl Iterator<Item = &'c Option<u64>>) -> usize {
    counts.flatten().max().map_or(1, |most| most.to_string().len())
}
