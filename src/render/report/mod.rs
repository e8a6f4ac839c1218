//! Everything about one plan on a self-contained page.
//!
//! `page.html` has the frame, with a `{{slot}}` for each part; `page.css` and `page.js` are copied into it. No data is
//! embedded for the script: it reads the markup, so users' text is only ever escaped text.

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

use self::building::lenses::Lenses;
use self::floor::Floors;
use self::moment::Moment;
use self::table::{download, note, paragraph};
use super::Audience;
use super::picture::{Rendering, escape, extent};
use super::words::{self, CameraGoal, count};
use crate::analysis::Report;
use crate::formats::Reading;
use crate::plan::{CameraStatus, Plan, QuoteEntry, Units};

/// What closes the client's pages.
const CAVEAT: &str = "The views are worked out from the plan and the cameras' datasheets. Light, compression, lens \
                      distortion and whatever is not on the plan are left out, so each picture is checked on site.";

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
        let moments = &Moment::all(plan, report, &workbook);
        let (costs, lenses) = (audience.sees_costs(plan), Lenses::of(plan, &moments[0]));
        let page = Page { reading, plan, report, audience, costs, moments, lenses };
        let (floors, (letterhead, warning)) =
            (Floors::new(reading, plan, report, audience), quote::letterhead(reading, plan));
        let paper = if plan.units == Units::Feet { "@page { size: letter; }\n" } else { "" };
        let slots = [
            ("title", escape(&page.title(title))),
            ("letterhead", letterhead),
            ("kind", escape(&page.kind())),
            ("size", page.size()),
            ("client", page.addressee()),
            ("content", page.content(&floors)),
            ("style", include_str!("page.css").to_owned() + paper),
            ("script", include_str!("page.js").to_owned()),
        ];
        let warnings = floors.warnings.into_iter().chain(warning).collect();
        Rendering { bytes: fill(include_str!("page.html"), &slots).into_bytes(), warnings }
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

    fn addressee(&self) -> String {
        let client = self.plan.terms.as_ref().and_then(|terms| terms.client.as_deref());
        client.map(|client| format!("<p class=\"client\">For {}</p>\n", paragraph(client))).unwrap_or_default()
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

    fn content(&self, floors: &Floors) -> String {
        let Self { reading, plan, report, costs, .. } = *self;
        let moments = r#"<span class="after">, as proposed</span><span class="today">, today</span>"#;
        let floors = format!(
            "{}\n<section id=\"floor\">\n<h2>{}{}</h2>\n<form class=\"switches\" autocomplete=\"off\">\n{}\n</form>\n{}</section>\n",
            floors.when,
            if plan.floors.len() > 1 { "The floors" } else { "The floor" },
            report.before().map_or("", |_| moments),
            floors.switches,
            floors.figures,
        );
        let findings = |headline: String| {
            let sentences = report.findings(reading, plan, costs);
            format!("<section id=\"findings\" aria-label=\"Findings\">\n{headline}{sentences}</section>\n")
        };
        let assumptions = || {
            let term = |(term, text): (&str, String)| format!("<dt>{term}</dt><dd>{}</dd>\n", paragraph(&text));
            let terms: String = report.assumptions(reading, plan, costs).into_iter().map(term).collect();
            format!("<section id=\"assumptions\">\n<h2>Assumptions</h2>\n<dl>\n{terms}</dl>\n</section>\n")
        };
        if !self.has_offer() {
            let parts = [
                findings(report.headline(costs)),
                self.changes(),
                floors,
                self.tables(self.bill(false)),
                assumptions(),
            ];
            return parts.concat();
        }
        let tasks = self.lenses.as_ref().map(Lenses::of_tasks).unwrap_or_default();
        let client =
            [self.offer(), self.changes(), floors, tasks, self.privacy(), self.bill(true), note(CAVEAT)].concat();
        if self.audience == Audience::Client {
            return client;
        }
        let heading = "<h2 class=\"part\">For the installer</h2>\n".to_owned();
        [client, heading, findings(String::new()), self.tables(String::new()), assumptions()].concat()
    }
}

/// `frame` with each `{{name}}` replaced. What is filled in is not searched again.
fn fill(frame: &str, slots: &[(&str, String)]) -> String {
    let mut parts = frame.split("{{");
    let mut page = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once("}}").expect("each slot of the frame is closed");
        page += &slots.iter().find(|slot| slot.0 == name).expect("each slot of the frame is filled").1;
        page += rest;
    }
    page
}
