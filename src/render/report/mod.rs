//! Everything about one plan on a self-contained page.
//!
//! `page.css` and `page.js` are copied into it. No data is embedded for the script: it reads the markup, so users'
//! text is only ever escaped text.

mod assumptions;
mod building;
mod cameras;
mod client;
mod coverage;
mod findings;
mod floor;
mod guard;
mod moment;
mod quote;
mod routes;
mod sections;
mod table;

use std::borrow::Cow;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::building::lenses::Lenses;
use self::floor::Floors;
use self::moment::Moment;
use self::table::{download, note, paragraph};
use super::Audience;
use super::picture::{Rendering, extent, legible};
use super::words::{self, CameraGoal, count};
use crate::analysis::Report;
use crate::formats::Reading;
use crate::plan::{CameraStatus, Plan, QuoteEntry, Units};

/// What closes the client's pages.
const CAVEAT: &str = "The views are worked out from the plan and the cameras' datasheets. Light, compression, lens \
                      distortion and whatever is not on the plan are left out, so each picture is checked on site.";

/// The page loads nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

const FILE_ENDINGS: &str = "toml dxf dwg ifc pdf svg png jpg jpeg tif tiff yaml";

/// What the parts of a page are made of.
struct Page<'a> {
    reading: &'a Reading,
    plan: &'a Plan,
    report: &'a Report,
    audience: Audience,
    /// Whether it may tell what anything costs the installer.
    costs: bool,
    /// The proposal, and then today if that differs.
    moments: &'a [Moment<'a>],
    lenses: Option<Lenses<'a>>,
}

impl Report {
    /// One web page that needs no other file, under a `title` unless that is empty. `reading` and `plan` must be
    /// those that the report was made of. A proposal has the pages for [both](Audience::Both) its readers.
    pub fn page(&self, reading: &Reading, plan: &Plan, title: &str) -> Rendering {
        self.page_for(reading, plan, title, Audience::Both)
    }

    /// The same for an `audience`. Only the installer's file holds any cost or margin, shown or not.
    pub fn page_for(&self, reading: &Reading, plan: &Plan, title: &str, audience: Audience) -> Rendering {
        let report =
            &*if audience == Audience::Client { Cow::Owned(self.of_cameras_alone()) } else { Cow::Borrowed(self) };
        let workbook = report.cameras().filter(|answer| answer.is_design() && !answer.cameras.is_empty());
        let (name, label) = match audience {
            Audience::Client => ("quote.xlsx", "Download the quote as xlsx"),
            _ => ("design.xlsx", "Download the workbook as xlsx"),
        };
        let workbook = workbook.and_then(|answer| answer.workbook(plan, audience).ok());
        let workbook = workbook.map(|file| download(name, label, file.bytes)).unwrap_or_default();
        let moments = &Moment::all(plan, report, workbook);
        let (costs, lenses) = (audience.sees_costs(plan), Lenses::of(plan, &moments[0]));
        let page = Page { reading, plan, report, audience, costs, moments, lenses };
        let (floors, (letterhead, warning)) =
            (Floors::new(reading, plan, report, audience), quote::letterhead(reading, plan));
        let paper = if plan.units == Units::Feet { "@page { size: letter; }\n" } else { "" };
        let title = page.title(title);
        let client = plan.terms.as_ref().and_then(|terms| terms.client.as_deref());
        let body = html! {
            header {
                (letterhead)
                p.kicker { (page.kind()) }
                h1 { (title) }
                @if let Some(client) = client { p.client { "For " (paragraph(client)) } }
                p.size { (page.size()) }
            }
            main { (page.content(&floors)) }
        };
        let whole = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    link rel="icon" href="data:,";
                    title { (legible(&title)) }
                    style { (PreEscaped(include_str!("page.css"))) (paper) }
                }
                body {
                    // Control characters are spelt out. The markup has none of its own, not even a line end.
                    (PreEscaped(legible(&body.0)))
                    script type="module" { (PreEscaped(include_str!("page.js"))) }
                }
            }
        };
        Rendering { bytes: whole.0.into_bytes(), warnings: floors.warnings.into_iter().chain(warning).collect() }
    }

    /// It without today's cameras and without walks.
    fn of_cameras_alone(&self) -> Self {
        let mut report = Self { today: None, escape: None, sneak: None, sneak_before: None, ..self.clone() };
        report.cameras_mut().into_iter().for_each(|answer| answer.before = None);
        report
    }

    fn goal(&self) -> CameraGoal {
        self.placing.as_ref().map_or(CameraGoal::of_aim(&self.aiming), CameraGoal::of_place)
    }
}

impl Page<'_> {
    fn is_proposal(&self) -> bool {
        self.report.cameras().is_some_and(|answer| answer.is_design() && words::proposed(answer) > 0)
    }

    /// Whether it opens with the client's pages. Unless they are asked for, a grid has them only with a `[quote]`.
    fn has_offer(&self) -> bool {
        match self.audience {
            Audience::Client => true,
            Audience::Installer => false,
            Audience::Both => self.is_proposal() && (self.plan.is_building() || self.plan.terms.is_some()),
        }
    }

    /// A quote that is `given` the name of a file is headed without its ending.
    fn title(&self, given: &str) -> String {
        let is_file = |end: &str| FILE_ENDINGS.split(' ').any(|known| known.eq_ignore_ascii_case(end));
        match given.rsplit_once('.').filter(|(_, end)| self.has_offer() && is_file(end)) {
            _ if given.trim().is_empty() => "Untitled floor".to_owned(),
            Some((stem, _)) => words::capitalised(stem),
            None => given.to_owned(),
        }
    }

    /// What stands over the title.
    fn kind(&self) -> String {
        let is_priced = self.report.cameras().is_some_and(|answer| answer.offer().is_some());
        let kind = match self.audience {
            _ if self.has_offer() && is_priced => "Quote",
            Audience::Installer if self.is_proposal() => "Installer's copy",
            _ if self.is_proposal() && (is_priced || self.plan.is_building()) => "Camera proposal",
            _ => "Floor report",
        };
        let QuoteEntry { number, date, .. } = self.plan.terms.clone().unwrap_or_default();
        Vec::from_iter([kind.to_owned()].into_iter().chain(number).chain(date)).join(" · ")
    }

    fn size(&self) -> String {
        let (plan, report, units, unit) = (self.plan, self.report, self.plan.units, self.plan.units.symbol());
        let [wide, deep] = [plan.cols, plan.rows].map(|cells| units.number(cells as f64 * plan.cell_size));
        let size = plan.building().map_or_else(|| format!("{wide} by {deep} {unit}"), |own| extent(units, own));
        if self.has_offer() {
            return size;
        }
        let counted =
            report.cameras().and_then(|answer| answer.coverage.survey.as_ref()).map(|survey| survey.total.area);
        let ground: f64 = plan.building().iter().flat_map(|it| &it.floors).map(|floor| floor.ground.area()).sum();
        let counted = counted.filter(|area| *area < ground - 1.0);
        let counted = counted.map(|area| format!(" · {:.0} {unit}² to be seen", units.of_area(area)));
        let existing = plan.cameras.iter().filter(|camera| camera.status == CameraStatus::Existing).count();
        let adds = report.place.is_some() || report.guard.is_some() || plan.has_proposal();
        let held = [(existing, if adds { "existing camera" } else { "camera" }), (plan.people.len(), "person")];
        let held = held.into_iter().filter(|held| held.0 > 0).map(|(many, noun)| format!(" · {}", count(many, noun)));
        size + &counted.into_iter().chain(held).collect::<String>()
    }

    fn content(&self, floors: &Floors) -> Markup {
        let Self { reading, plan, report, costs, .. } = *self;
        let is_offer = self.has_offer();
        let floors = html! {
            (floors.when)
            section #floor {
                h2 {
                    (if plan.floors.len() > 1 { "The floors" } else { "The floor" })
                    @if report.before().is_some() { span.after { ", as proposed" } span.today { ", today" } }
                }
                form.switches autocomplete="off" { (floors.switches) }
                @for figure in &floors.figures { (figure) }
            }
        };
        html! {
            @if is_offer {
                (self.offer()) (self.changes()) (floors)
                @if let Some(lenses) = &self.lenses { (lenses.of_tasks()) }
                (self.privacy()) (self.bill(true)) (note(CAVEAT))
            }
            @if self.audience != Audience::Client {
                @if is_offer { h2.part { "For the installer" } }
                section #findings aria-label="Findings" {
                    @if !is_offer { (report.headline(costs)) }
                    (report.findings(reading, plan, costs))
                }
                @if !is_offer { (self.changes()) (floors) }
                (self.tables(if is_offer { Markup::default() } else { self.bill(false) }))
                section #assumptions {
                    h2 { "Assumptions" }
                    dl {
                        @for (term, text) in report.assumptions(reading, plan, costs) {
                            dt { (term) } dd { (paragraph(&text)) }
                        }
                    }
                }
            }
        }
    }
}
