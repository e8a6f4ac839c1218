//! Writes a mixed-integer model with whole coefficients in the LP format that HiGHS, SCIP and others read.
//!
//! Not every reader takes a constant in the objective or a sum without terms, so both are written with a
//! variable `one` that is fixed at 1.

use std::fmt::Display;

/// Some readers refuse lines of more than 255 characters.
const LINE_WIDTH: usize = 100;

/// A model being written: first the objective, then the constraints, then the kinds of the variables.
///
/// A term is a coefficient and a variable's name. A variable is at least 0, and appears at most once in a sum.
pub struct Lp {
    text: String,
    line_start: usize,
}

impl Lp {
    /// Begins a model that minimises `constant` plus `terms`. The lines of `comment` come first.
    pub fn minimize(comment: &str, constant: i64, terms: impl IntoIterator<Item = (i64, impl Display)>) -> Self {
        let mut lp = Self { text: String::new(), line_start: 0 };
        comment.lines().for_each(|line| lp.line(&format!("\\ {line}")));
        lp.line("Minimize");
        lp.word(&format!("value: {constant} one"));
        lp.terms(terms);
        lp.line("");
        lp.line("Subject To");
        lp.line(" constant: one = 1");
        lp
    }

    /// Adds that the sum of `terms` is at least `least`.
    pub fn at_least(&mut self, name: impl Display, terms: impl IntoIterator<Item = (i64, impl Display)>, least: i64) {
        self.constraint(name, terms, &format!(">= {least}"));
    }

    /// Adds that the sum of `terms` is at most `most`.
    pub fn at_most(&mut self, name: impl Display, terms: impl IntoIterator<Item = (i64, impl Display)>, most: i64) {
        self.constraint(name, terms, &format!("<= {most}"));
    }

    /// Adds that the sum of `terms` is `total`.
    pub fn equal(&mut self, name: impl Display, terms: impl IntoIterator<Item = (i64, impl Display)>, total: i64) {
        self.constraint(name, terms, &format!("= {total}"));
    }

    /// The whole text. The variables in `binaries` are 0 or 1, and all others continuous.
    pub fn finish(mut self, binaries: impl IntoIterator<Item = impl Display>) -> String {
        self.line("Binaries");
        self.word("one");
        binaries.into_iter().for_each(|name| self.word(&name.to_string()));
        self.line("");
        self.line("End");
        self.text
    }

    fn constraint(&mut self, name: impl Display, terms: impl IntoIterator<Item = (i64, impl Display)>, relation: &str) {
        self.word(&format!("{name}:"));
        if self.terms(terms) == 0 {
            self.word("0 one");
        }
        self.word(relation);
        self.line("");
    }

    /// Writes `terms` and counts them.
    fn terms(&mut self, terms: impl IntoIterator<Item = (i64, impl Display)>) -> usize {
        let mut count = 0;
        for (coefficient, name) in terms {
            let sign = if coefficient < 0 { '-' } else { '+' };
            self.word(&match coefficient.unsigned_abs() {
                1 => format!("{sign} {name}"),
                size => format!("{sign} {size} {name}"),
            });
            count += 1;
        }
        count
    }

    fn word(&mut self, word: &str) {
        if self.text.len() - self.line_start + word.len() >= LINE_WIDTH {
            self.line("");
        }
        self.text.push(' ');
        self.text.push_str(word);
    }

    /// Ends the current line with `rest`.
    fn line(&mut self, rest: &str) {
        self.text.push_str(rest);
        self.text.push('\n');
        self.line_start = self.text.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constant_and_empty_sums_are_written_with_the_variable_one() {
        let mut lp = Lp::minimize("A test.", 7, [(2, "x"), (-1, "y")]);
        lp.at_least("some", [(1, "x"), (-3, "y")], -1);
        lp.at_most("none", [(1, "x"); 0], 4);
        let expected = "\\ A test.\nMinimize\n value: 7 one + 2 x - y\nSubject To\n constant: one = 1\n \
            some: + x - 3 y >= -1\n none: 0 one <= 4\nBinaries\n one y\nEnd\n";
        assert_eq!(lp.finish(["y"]), expected);
    }

    #[test]
    fn long_sums_are_wrapped() {
        let text = Lp::minimize("", 0, (0..500).map(|number| (5, format!("x{number}")))).finish(["x0"]);
        assert!(text.lines().all(|line| line.len() <= LINE_WIDTH));
        assert_eq!(text.matches("+ 5 x").count(), 500);
    }
}
