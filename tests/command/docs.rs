//! Runs the `floorsight` commands that the READMEs and `docs/` show.
//!
//! Each page runs from top to bottom in its own folder, which starts with a copy of `examples/`.
//!
//! - In an `sh` block, each line that starts with `floorsight` or `cargo run` is run. It may use `<`, `>`,
//!   `|` and a closing `\`. It must exit 0, or as its comment says, as in `# exits 1`.
//! - In a `console` block the commands start with `$ `. The lines under one must be in its output, in
//!   order; `...` stands for any text.
//! - A comment on the line before a block changes this: `<!-- not run -->`, `<!-- needs PROGRAM -->`
//!   (not run without it), or for a block of any kind `<!-- save as FILE -->`, `<!-- append to FILE -->` or
//!   `<!-- put under [TABLE] in FILE -->`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::{Builder, JoinHandle};

use crate::support::{Run, files_under, floorsight, repository};

/// A fenced block of a page.
pub struct Block<'a> {
    language: &'a str,
    /// The words of the comment before it.
    directive: &'a str,
    lines: Vec<&'a str>,
}

pub fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut directive, mut lines) = (Vec::new(), "", page.lines());
    while let Some(line) = lines.next() {
        let text = line.trim_start();
        if let Some(language) = text.strip_prefix("```") {
            let inside = lines.by_ref().take_while(|line| line.trim() != "```");
            let lines = inside.map(|inner| inner.get(line.len() - text.len()..).unwrap_or_default()).collect();
            blocks.push(Block { language, directive, lines });
        }
        if !text.is_empty() {
            directive = text.strip_prefix("<!--").and_then(|rest| rest.strip_suffix("-->")).unwrap_or_default().trim();
        }
    }
    blocks
}

/// Does what `block` shows, and returns the number of commands that ran.
fn follow(block: &Block, folder: &Path) -> usize {
    steps(block, folder).iter().filter_map(|step| run_step(step, folder)).count()
}

/// Writes the file that `block` shows, if it does. Returns its command lines, each with the output under it.
pub fn steps(block: &Block, folder: &Path) -> Vec<String> {
    let text = block.lines.join("\n") + "\n";
    match block.directive.split_whitespace().collect::<Vec<_>>()[..] {
        ["not", "run", ..] => return Vec::new(),
        ["needs", program] if Command::new(program).arg("--version").output().is_err() => return Vec::new(),
        ["save", "as", file] => fs::write(folder.join(file), &text).unwrap(),
        ["append", "to", file] => {
            let old = fs::read_to_string(folder.join(file)).unwrap();
            fs::write(folder.join(file), old + &text).unwrap();
        }
        ["put", "under", table, "in", file] => {
            let old = fs::read_to_string(folder.join(file)).unwrap();
            let lines = old.lines().map(|line| format!("{line}\n{}", if line.starts_with(table) { &text } else { "" }));
            fs::write(folder.join(file), lines.collect::<String>()).unwrap();
        }
        _ => {}
    }
    let text = format!("\n{}", text.replace("\\\n", " "));
    let steps: Vec<&str> = match block.language {
        "sh" | "bash" | "shell" => text.lines().collect(),
        "console" => text.split("\n$ ").skip(1).collect(),
        _ => Vec::new(),
    };
    steps.into_iter().map(str::to_owned).collect()
}

/// Runs a command line, and returns the exit code that it should have too. `None` if it is another program's.
pub fn run_line(line: &str, folder: &Path) -> Option<(Run, i32)> {
    let words = shlex::split(line)?;
    let stages: Vec<&[String]> = words.split(|word| word == "|").map(arguments_of).collect::<Option<_>>()?;
    let mut last: Option<Run> = None;
    for stage in stages {
        let input = last.map(|run| run.exits(0).stdout).unwrap_or_default();
        last = Some(run_stage(stage, input, folder));
    }
    let code = line.split_once("# exits ").map_or(0, |(_, rest)| rest[..1].parse().unwrap());
    Some((last?, code))
}

/// Runs a command line and compares the lines under it. `None` if it is another program's.
fn run_step(step: &str, folder: &Path) -> Option<()> {
    let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
    let (run, code) = run_line(line, folder)?;
    let output = run.stderr + &run.stdout;
    assert_eq!(run.code, Some(code), "`{line}` prints:\n{output}");
    let mut printed = output.lines();
    for expected in shown.lines().map(str::trim_end).filter(|line| !["", "..."].contains(&line.trim())) {
        assert!(printed.any(|line| fits(line.trim_end(), expected)), "`{line}` does not print {expected:?}:\n{output}");
    }
    Some(())
}

fn arguments_of(words: &[String]) -> Option<&[String]> {
    match words {
        [program, arguments @ ..] if program == "floorsight" => Some(arguments),
        [cargo, run, rest @ ..] if cargo == "cargo" && run == "run" => rest.splitn(2, |word| word == "--").nth(1),
        _ => None,
    }
}

fn run_stage(words: &[String], input: String, folder: &Path) -> Run {
    let file_after = |sign: &str| words.windows(2).find(|pair| pair[0] == sign).map(|pair| folder.join(&pair[1]));
    let input = file_after("<").map_or(input.into_bytes(), |file| fs::read(file).unwrap());
    let arguments = words.iter().take_while(|&word| word != "<" && word != ">");
    let run = Run::of(floorsight(arguments).current_dir(folder), input);
    file_after(">").into_iter().for_each(|file| fs::write(file, &run.stdout).unwrap());
    run
}

fn fits(line: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else { return line == pattern };
    line.strip_prefix(start)
        .is_some_and(|line| (0..=line.len()).filter_map(|at| line.get(at..)).any(|end| fits(end, rest)))
}

/// The READMEs and the pages under `docs/`.
pub fn pages() -> Vec<PathBuf> {
    let top = fs::read_dir(repository()).unwrap().map(|entry| entry.unwrap().path());
    let files = top.chain(files_under(&repository().join("docs")));
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Copies the folder `examples` of `source` into `folder`.
pub fn copy_examples(source: &Path, folder: &Path) {
    for file in files_under(&source.join("examples")) {
        let copy = folder.join(file.strip_prefix(source).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

fn follow_page(page: &Path) -> usize {
    let folder = tempfile::tempdir().unwrap();
    copy_examples(repository(), folder.path());
    blocks(&fs::read_to_string(page).unwrap()).iter().map(|block| follow(block, folder.path())).sum()
}

#[test]
fn commands_in_the_docs_run_and_print_what_is_shown() {
    // A thread for each page, named after it, so that every page that fails is reported.
    let start = |page: PathBuf| Builder::new().name(page.display().to_string()).spawn(move || follow_page(&page));
    let threads: Vec<_> = pages().into_iter().map(|page| start(page).unwrap()).collect();
    let counts: Vec<_> = threads.into_iter().map(JoinHandle::join).collect();
    assert!(counts.into_iter().map(|count| count.expect("a page fails")).sum::<usize>() > 0);
}

#[test]
fn links_in_the_docs_lead_to_files() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.parent().unwrap().join(target).exists(), "{} links to {target}", page.display());
        }
    }
}

#[test]
fn a_readme_links_to_every_page() {
    let readmes =
        ["README.md", "README.ko.md"].map(|name| fs::read_to_string(repository().join(name)).unwrap()).concat();
    for page in pages().iter().filter(|page| page.starts_with(repository().join("docs"))) {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(readmes.contains(&format!("/{name})")), "no README links to {name}");
    }
}

#[test]
#[should_panic(expected = "does not print")]
fn output_that_a_page_gets_wrong_is_caught() {
    follow(&blocks("```console\n$ floorsight --version\nfloorsight ...x\n```")[0], repository());
}
