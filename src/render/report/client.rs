//! The client's pages: what they get, what it costs, and what stays private. They hold no cost and no advice on the plan.

use maud::{Markup, html};

use super::Page;
use super::findings::{Judgement, listed};
use super::table::Column::Words;
use super::table::{Entry, section, table};
use crate::analysis::{CameraAnswer, Zone};
use crate::message::joined;
use crate::plan::{Must, Task};
use crate::render::words::{self, capitalised, count, percent, whole};

/// Rooms and faults are named up to this many.
const MOST_NAMED: usize = 8;

impl Page<'_> {
    /// The section that a quote opens with.
    pub(super) fn offer(&self) -> Markup {
        let Some(answer) = self.report.cameras() else {
            return section(
                "offer",
                "What you get",
                "No camera is proposed, and the plan has none.",
                Markup::default(),
            );
        };
        html! {
            section #offer {
                div.figures { @if answer.is_design() { (self.offer_figures(answer)) } }
                (self.faults(answer))
                @if answer.is_design() {
                    h2 { "What you get" }
                    ul.gains { @for gain in self.gains(answer) { li { (gain) } } }
                }
            }
        }
    }

    fn offer_figures(&self, answer: &CameraAnswer) -> Markup {
        let (new, all, tax) = (words::proposed(answer), answer.cameras.len(), self.plan.tax());
        let (many, noun) = if new > 0 { (new, "new camera") } else { (all, "camera") };
        html! {
            @if let Some(sums) = answer.offer().and_then(|quote| quote.sums) {
                p.price {
                    b { (words::price(sums.total, self.plan.currency.as_deref())) } " in all"
                    @if tax > 0.0 { (format!(", with {tax}% tax")) }
                }
            }
            p {
                b { (whole(many as u64)) } " " (noun) @if many != 1 { "s" }
                @if new > 0 && all > new { ", beside " (all - new) " that you have" }
            }
            @if let Some((share, area)) = self.seen(answer) { p { b { (share) } " of " (area) " is seen" } }
        }
    }

    /// The share of the area to be watched that is seen with the masks set, and that area, unless it is walks that are watched.
    fn seen(&self, answer: &CameraAnswer) -> Option<(String, String)> {
        let (floor, units) = (answer.coverage.floor, self.plan.units);
        let lost = answer.blackout.as_ref().map_or(0.0, |lost| lost.area);
        let is_plain = lost == 0.0 && !words::is_weighted(&floor);
        let share = if is_plain { floor.percent } else { 100.0 * (floor.seen_area - lost) / floor.area };
        let area = format!("{} {}²", whole(units.of_area(floor.area).round() as u64), units.symbol());
        (floor.area > 0.0 && self.report.guard.is_none()).then(|| (percent(share), area))
    }

    /// What is wrong with the design, if anything is.
    fn faults(&self, answer: &CameraAnswer) -> Markup {
        if answer.failure().is_none() {
            return Markup::default();
        }
        let mut faults = Vec::from_iter(answer.faults.iter().map(|fault| capitalised(&fault.message) + "."));
        for zone in places(answer).filter(|zone| zone.holds() == Some(false)) {
            let what = if zone.must == Some(Must::See) { "is not seen as asked" } else { "does not stay private" };
            faults.push(capitalised(&format!("{} {what}.", self.called(zone))));
        }
        let more = faults.split_off(faults.len().min(MOST_NAMED)).len();
        faults.extend((more > 0).then(|| format!("There are {more} more.")));
        let first = match answer.is_design() && !faults.is_empty() {
            true => "This design does not meet what was asked, so it is not yet an offer.",
            false => "No design was found that meets what was asked, so there is no offer.",
        };
        listed([first.to_owned()].into_iter().chain(faults).map(|sentence| (Judgement::Fails, sentence)))
    }

    /// A sentence for each thing that the design does.
    fn gains(&self, answer: &CameraAnswer) -> Vec<String> {
        let named = |fits: &dyn Fn(&Zone) -> bool| {
            let mut met = rustc_hash::FxHashSet::default();
            let names = places(answer).filter(|zone| fits(zone)).map(|zone| self.called(zone));
            let names = Vec::from_iter(names.filter(|name| met.insert(name.clone())));
            (!names.is_empty()).then(|| joined(names.iter(), MOST_NAMED))
        };
        let masked = answer.blackout.iter().flat_map(|lost| &lost.places).filter_map(|&at| places(answer).nth(at));
        let masked = Vec::from_iter(masked);
        let is_masked = |zone: &Zone| masked.contains(&zone);
        let held = |must, task| {
            named(&|it| (it.must, it.task, it.holds()) == (Some(must), task, Some(true)) && !is_masked(it))
        };
        let lost = words::blacked_out(answer).map(|area| format!("Privacy masks black out people on another {area}."));
        let rooms =
            |counts: bool| named(&|it| it.must.is_none() && it.name.is_some() && (it.share.weight > 0) == counts);
        let sharpness =
            self.plan.default_density().map(|asked| format!(", at {} or better", words::density(self.plan, asked, "")));
        let watched = self.seen(answer).map(|(share, area)| {
            let rooms = rooms(true).map(|rooms| format!(": {rooms}")).unwrap_or_default();
            format!("The cameras see {share} of the {area} to be watched{}{rooms}.", sharpness.unwrap_or_default())
        });
        let guarded = self.report.guard.as_ref().filter(|guard| guard.layout.value.is_some());
        let recording =
            answer.wiring.as_ref().filter(|wiring| wiring.mbps > 0.0 && wiring.unrated == 0).map(|wiring| {
                format!(
                    "Keeping {} of recordings takes {}.",
                    count(wiring.days.ceil() as u64, "day"),
                    words::storage(wiring.storage)
                )
            });
        let gains = [
            guarded.map(|guard| guard.finding()),
            watched,
            lost,
            held(Must::See, Some(Task::Face)).map(|names| format!("Faces can be identified at {names}.")),
            held(Must::See, Some(Task::Plate)).map(|names| format!("Number plates can be read at {names}.")),
            held(Must::See, None).map(|names| format!("Seen in full: {names}.")),
            named(&is_masked).map(|names| format!("In view, but partly blacked out by a privacy mask: {names}.")),
            held(Must::Hide, None).map(|names| format!("Kept private: {names}.")),
            held(Must::Mask, None).map(|names| format!("Blacked out in every picture: {names}.")),
            rooms(false).map(|names| format!("Not meant to be watched: {names}.")),
            recording,
            self.report.cheapest().map(|proof| format!("Among the models on offer, these cameras are {proof}.")),
        ];
        gains.into_iter().flatten().collect()
    }

    /// What a zone or a door is called, with its floor if another has the same name.
    fn called(&self, zone: &Zone) -> String {
        let answers = self.report.cameras().into_iter();
        let is_shared = answers.flat_map(places).any(|other| other.name == zone.name && other.floor != zone.floor);
        let floor = zone.floor.as_ref().filter(|_| is_shared).map(|floor| format!(" ({floor})")).unwrap_or_default();
        let unnamed = if zone.symbol == "+" { "the door that is marked" } else { "the place that is marked" };
        zone.name.as_deref().unwrap_or(unnamed).to_owned() + &floor
    }

    /// The section on the private zones, with the pictures that have masks.
    pub(super) fn privacy(&self) -> Markup {
        let Some(answer) = self.report.cameras() else { return Markup::default() };
        let zones = Vec::from_iter(places(answer).filter(|zone| matches!(zone.must, Some(Must::Hide | Must::Mask))));
        let rows = zones.iter().map(|zone| {
            let is_its = |name: &String| name == zone.name.as_ref().unwrap_or(&zone.symbol);
            let masks = answer.masks.iter().filter(|mask| mask.zones.iter().any(is_its));
            let masked =
                masks.map(|mask| (mask.camera, &answer.cameras[mask.camera])).filter(|it| it.1.floor == zone.floor);
            let names =
                Vec::from_iter(masked.map(|(at, camera)| words::camera_name(self.moments[0].number(at) - 1, camera)));
            let how = match (zone.holds(), zone.must, names.is_empty()) {
                (Some(false), ..) => Entry::alarm("It does not stay private."),
                (_, Some(Must::Mask), _) => "It is blacked out wherever it would show.".into(),
                (.., true) if zone.name.is_some() => "It is in no picture.".into(),
                _ => "With the doors shut it is in no picture. What an open door shows is blacked out.".into(),
            };
            let floor = zone.floor.as_deref().filter(|_| self.plan.floors.len() > 1).unwrap_or_default();
            [
                Entry::remarked(&capitalised(zone.name.as_deref().unwrap_or("a private zone")), floor),
                how,
                names.join(", ").into(),
            ]
        });
        if zones.is_empty() {
            return Markup::default();
        }
        let table = table([Words("Zone"), Words("How it is kept private"), Words("Masks on")], rows, zones.len());
        let remark = "A mask is a part of a picture that is blacked out in the camera. Setting the masks is part of this design.";
        let pictures = self.lenses.as_ref().map(|lenses| lenses.with_masks()).unwrap_or_default();
        section(
            "privacy",
            "What stays private",
            if answer.masks.is_empty() { "No picture needs a mask." } else { remark },
            html! { (table) (pictures) },
        )
    }
}

/// Each zone, and each door that must be seen.
fn places(answer: &CameraAnswer) -> impl Iterator<Item = &Zone> {
    answer.coverage.zones.iter().chain(&answer.coverage.doors)
}
