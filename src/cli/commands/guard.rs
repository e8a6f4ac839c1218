//! `floorsight guard`: the fewest cameras that see every walk between two places.

use clap::Args;
use floorsight::{Format, GuardOptions, Place, Subject};

use super::sneak::{BodyFlag, place};
use crate::analysis::guard_lp;
use crate::cli::camera_job::{CameraFlags, cost, save_plan};
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::job::Job;
use crate::cli::output;
use crate::render::terminal;

const EXAMPLES: &str = "\
A PLACE is `outside`, ROW,COL, or a zone's name or symbol.

Examples:
  floorsight guard examples/office.toml --to 2,40 -o barrier.svg
  floorsight guard examples/office.toml --to 2,40 --depth 2 --save guarded.toml";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Where a walk may start; may be repeated [default: outside]
    #[arg(long, value_name = "PLACE", value_parser = place, allow_hyphen_values = true)]
    from: Vec<Place>,

    /// Where a walk may end; may be repeated
    #[arg(long, value_name = "PLACE", value_parser = place, allow_hyphen_values = true, required = true)]
    to: Vec<Place>,

    #[command(flatten)]
    depth: DepthFlag,

    #[command(flatten)]
    body: BodyFlag,

    #[command(flatten)]
    flags: CameraFlags,
}

// `report` takes this too.
#[derive(Debug, Args)]
pub struct DepthFlag {
    /// Have every walk seen by this many cameras, up to 3, so that all but one may fail [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=3), allow_negative_numbers = true)]
    depth: Option<u8>,
}

impl DepthFlag {
    /// What to ask `guard` about the map of `job`. There is at least one place in `to`.
    pub fn options(&self, job: &Job, [from, to]: [&[Place]; 2], body: &BodyFlag) -> Result<GuardOptions> {
        if job.reading.format == Format::Cctv {
            return Err(Failure::new("guard cannot add cameras to a cctv file, which has no mounts and no cones")
                .with_help("make a plan of it with `floorsight import FILE -o plan.toml`, and guard that"));
        }
        let options = GuardOptions::new(to[0].clone()).depth(self.depth.unwrap_or(1).into());
        let options =
            from.iter().cloned().fold(to[1..].iter().cloned().fold(options, GuardOptions::to), GuardOptions::from);
        Ok(body.body.into_iter().fold(options, GuardOptions::body))
    }
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let (mut job, flags) = (self.flags.start()?, &self.flags);
        let options = self.depth.options(&job, [&self.from, &self.to], &self.body)?;
        let save = job.plan_destination(flags.save.as_deref())?;
        flags.export.write(&mut job, &flags.limits, |plan, control| guard_lp(plan, &options, control))?;
        job.each_case(|plan, share| {
            let answer = flags.limits.run(cost(plan), share, |control| floorsight::guard(plan, &options, control))?;
            flags.limits.verify.run(plan, &answer, || floorsight::verify::guard(plan, &options, &answer))?;
            job.show(&answer, |screen| terminal::guard(plan, &answer, screen))?;
            answer.warnings().iter().for_each(|warning| output::warn(&warning.to_string()));
            save.iter().try_for_each(|destination| save_plan(&job, plan, &answer.layout, None, destination))?;
            job.draw(plan, Subject::Guard(&answer))?;
            Ok(answer.layout.status.into())
        })
    }
}
