//! What `aim`, `place`, `escape` and `sneak` share: a map with its cases, the files to write, and the result's form.

use std::path::{Path, PathBuf};

use crate::render::terminal::Screen;
use clap::Args;
use floorsight::Subject;
use floorsight::{Format, Plan, Question, Reading};
use serde::Serialize;

use crate::cli::destination::Destination;
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input::Input;
use crate::cli::limits::Limits;
use crate::cli::output;
use crate::cli::outputs::Outputs;
use crate::cli::picture::{DesignFile, PictureFile};
use crate::cli::reading::ReadingFlags;

/// The share of the time limit that a search gets when files are to be written after it.
const SHARE_BEFORE_WRITING: f64 = 0.95;

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    /// Also write a picture, .svg or .png; of the cameras that are sought, also .dxf or .xlsx
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Let an output replace another plan or drawing, though never one that this run reads
    #[arg(long)]
    force: bool,
}

#[derive(Debug, Args)]
pub struct ExportFlag {
    /// Also write the model in the LP format, to check the answer with another solver
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    export_lp: Option<PathBuf>,
}

impl ExportFlag {
    /// Writes the model of `question` on the job's one plan, if that was asked for. Call it once all other paths are checked.
    pub fn write(&self, job: &mut Job, limits: &Limits, question: &Question) -> Result<()> {
        let Some(destination) = job.destination("--export-lp", self.export_lp.as_deref())? else { return Ok(()) };
        destination.write(question.model(&job.reading, &job.reading.plans[0], &limits.control(1.0))?)
    }
}

/// A map that was read, and where its answers go.
#[derive(Debug)]
pub struct Job {
    pub input: Input,
    pub reading: Reading,
    json: bool,
    picture: Option<PictureFile>,
    pub design: Option<DesignFile>,
    /// The revision that the cameras are held against.
    pub earlier: Option<Plan>,
    outputs: Outputs,
}

impl Job {
    pub fn start(reading: &ReadingFlags, flags: &OutputFlags, limits: &Limits) -> Result<Self> {
        Self::open(reading, flags, limits, false)
    }

    /// As [`Self::start`]. If it `seeks_cameras`, its output may be a DXF or a workbook.
    pub fn open(reading: &ReadingFlags, flags: &OutputFlags, limits: &Limits, seeks_cameras: bool) -> Result<Self> {
        let mut job = Self { outputs: Outputs::new(flags.force), ..Self::read(reading, flags.json, limits)? };
        let Some(destination) = job.destination("-o", flags.output.as_deref())? else { return Ok(job) };
        if seeks_cameras {
            job.design = DesignFile::of(&destination, &job.reading.plans[0])?;
        }
        job.picture = job.design.is_none().then(|| PictureFile::new(destination)).transpose()?;
        Ok(job)
    }

    /// A job with no picture.
    pub fn read(reading: &ReadingFlags, json: bool, limits: &Limits) -> Result<Self> {
        let (input, reading) = reading.read(Some(limits))?;
        Ok(Self { input, reading, json, picture: None, design: None, earlier: None, outputs: Outputs::new(false) })
    }

    /// Checks that the `path` given to `flag`, if any, can be written, and that no work is lost by it.
    pub fn destination(&mut self, flag: &str, path: Option<&Path>) -> Result<Option<Destination>> {
        let Some(path) = path else { return Ok(None) };
        self.require_one_case(flag)?;
        self.outputs.claim(flag, path, &self.input).map(Some)
    }

    /// The same for `--save`, which may name the input if that is a plan file.
    pub fn plan_destination(&mut self, path: Option<&Path>) -> Result<Option<Destination>> {
        let Some(path) = path else { return Ok(None) };
        self.require_one_case("--save")?;
        self.outputs.claim_plan("--save", path, &self.input, self.reading.format == Format::Plan).map(Some)
    }

    fn require_one_case(&self, flag: &str) -> Result<()> {
        let cases = self.reading.plans.len();
        if cases > 1 {
            let message = format!("{flag} writes one file, but the input has {cases} cases");
            return Err(Failure::new(message).with_help("pick one with --case N"));
        }
        Ok(())
    }

    /// Calls `answer` on each case, with the share of the remaining time that its search may take.
    pub fn each_case(&self, mut answer: impl FnMut(&Plan, f64) -> Result<Outcome>) -> Result<Outcome> {
        let cases = self.reading.plans.len();
        let share = if self.outputs.is_empty() { 1.0 } else { SHARE_BEFORE_WRITING };
        self.reading.plans.iter().enumerate().try_fold(Outcome::Answered, |outcome, (index, plan)| {
            self.picture.iter().for_each(|picture| crate::cli::limits::reserve(picture.time_to_draw(plan)));
            if cases > 1 && !self.json {
                output::print(format!("{}Case {} of {cases}\n", if index > 0 { "\n" } else { "" }, index + 1))?;
            }
            Ok(outcome.max(answer(plan, share / (cases - index) as f64)?))
        })
    }

    /// Writes the picture of `subject`, if one was asked for.
    pub fn draw(&self, plan: &Plan, subject: Subject) -> Result<()> {
        self.picture.iter().try_for_each(|picture| picture.write(&self.input, &self.reading, plan, subject))
    }

    /// Prints `answer` as JSON, or else what `describe` makes of it.
    pub fn show(&self, answer: &impl Serialize, describe: impl FnOnce(Screen) -> String) -> Result<()> {
        if self.json {
            return output::print_json(answer);
        }
        output::print_styled(&describe(self.screen()))
    }

    /// Prints what `explain` writes after an answer, or beside JSON on standard error.
    pub fn explain(&self, explain: impl FnOnce(Screen) -> String) -> Result<()> {
        let text = explain(self.screen());
        if self.json {
            output::tell(&text);
            return Ok(());
        }
        output::print_styled(&format!("\n{text}"))
    }

    fn screen(&self) -> Screen {
        Screen::new(output::terminal_width(), matches!(self.reading.format, Format::Cctv | Format::Jailbreak))
    }
}
