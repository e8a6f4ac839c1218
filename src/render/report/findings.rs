//! What the report says first: a few figures, and sentences on what is proven and what fails.

use maud::{Markup, html};

use super::building::findings::{broken_today, held, masks};
use crate::analysis::{AimedCamera, CameraAnswer, Coverage, GuardAnswer, Report, SneakAnswer, Status, Zone};
use crate::formats::Reading;
use crate::message::Message;
use crate::plan::{CameraStatus, Kind, Must, Plan, money};
use crate::render::words::{self, CameraGoal, capitalised, count, percent, proposed, whole};

/// The zones that fail today are named up to this many.
const MOST_FAILING_ZONES: usize = 5;

/// How a sentence is to be taken.
#[derive(Debug, Clone, Copy)]
pub(super) enum Judgement {
    Today,
    Proposed,
    Proven,
    Unproven,
    Checked,
    Routes,
    Quote,
    Changed,
    Note,
    Warning,
    Fails,
}

impl Judgement {
    fn of(status: Status) -> Self {
        match status {
            Status::Optimal => Self::Proven,
            Status::Feasible => Self::Unproven,
            Status::Infeasible | Status::Unknown => Self::Fails,
        }
    }

    fn word(self) -> &'static str {
        ["Today", "Proposed", "Proven", "Unproven", "Checked", "Routes", "Quote", "Changed", "Note", "Warning", "Fails"]
            [self as usize]
    }
}

impl Report {
    /// The findings on `plan`, a line each.
    pub fn summary(&self, plan: &Plan) -> Vec<Message> {
        let line =
            |(verdict, sentence): (Judgement, String)| Message::new(&format!("{:<9} {sentence}", verdict.word()));
        let answer = self.cameras();
        let sums =
            answer.and_then(CameraAnswer::offer).filter(|quote| quote.has_extras(plan)).and_then(|quote| quote.sums);
        let total = sums.map(|sums| format!("The total is {}.", words::price(sums.total, plan.currency.as_deref())));
        let changes = answer.and_then(|answer| answer.changes.as_ref()).into_iter().flat_map(|changes| {
            let cameras = changes.cameras.iter().map(|it| format!("{} {}: {}.", it.name, it.change.word(), it.message));
            cameras.chain(words::change_in_price(plan, changes)).map(|sentence| (Judgement::Changed, sentence))
        });
        let all = self.sentences(plan, true).into_iter().chain(total.map(|sentence| (Judgement::Quote, sentence)));
        all.chain(changes).map(line).collect()
    }

    /// The sentences as a list. They tell what anything costs only with `costs`.
    pub(super) fn findings(&self, reading: &Reading, plan: &Plan, costs: bool) -> Markup {
        let doubts = &reading.warnings;
        let doubts = match doubts.len() {
            // One about a price list may quote its prices.
            many @ 1.. if !costs => {
                vec![format!("Reading the input gave {}, listed in the installer's own copy.", count(many, "warning"))]
            }
            _ => doubts.iter().map(|doubt| format!("In reading the input: {}.", doubt.in_words())).collect(),
        };
        let all = self.sentences(plan, costs).into_iter().chain(doubts.into_iter().map(|it| (Judgement::Warning, it)));
        listed(all)
    }

    /// The few figures that a page opens with, unless it opens with a quote.
    pub(super) fn headline(&self, costs: bool) -> Markup {
        let design = self.cameras().filter(|answer| costs && answer.is_design() && proposed(answer) > 0);
        html! {
            div.figures {
                @if let Some((answer, price)) = design.and_then(|answer| Some((answer, answer.price?))) {
                    p.price {
                        b { (words::price(price, answer.currency.as_deref())) }
                        " for " (count(proposed(answer), "camera"))
                        @if let Some(proof) = self.cheapest() { ", " (proof) }
                    }
                }
                @for (value, meaning) in self.figures() { p { b { (value) } " " (meaning) } }
            }
        }
    }

    /// How far the proposed cameras are "proven the cheapest", if they are.
    pub(super) fn cheapest(&self) -> Option<&'static str> {
        let answer = self.cameras().filter(|answer| answer.price.is_some() && proposed(answer) > 0)?;
        let seeks_price = self.guard.is_some() || matches!(self.goal(), CameraGoal::Coverage(_));
        let has_kept = proposed(answer) > answer.cameras.iter().filter(|camera| camera.added).count();
        let words = if has_kept { "proven the cheapest with those that were kept" } else { "proven the cheapest" };
        (seeks_price && answer.status == Status::Optimal).then_some(words)
    }

    fn figures(&self) -> Vec<(String, String)> {
        let seen = |coverage: &Coverage, when: &str| (words::percent_seen(&coverage.floor), format!("seen {when}"));
        let mut figures = Vec::new();
        figures.extend(self.cameras().and_then(|answer| answer.before.as_ref()).map(|today| seen(today, "today")));
        figures.extend(self.aim.iter().filter(|aim| aim.value.is_some()).map(|aim| {
            let when = match aim.status {
                _ if self.aiming.keep => &format!("with {} added", count(proposed(aim), "camera")),
                Status::Optimal => "at the best headings",
                _ => "at the best found",
            };
            seen(&aim.coverage, when)
        }));
        figures.extend(
            self.place
                .iter()
                .filter(|place| place.value.is_some())
                .map(|place| seen(&place.coverage, &format!("with {} added", count(proposed(place), "camera")))),
        );
        let guarded = self.guard.iter().filter(|guard| guard.layout.value.is_some());
        figures.extend(guarded.map(|guard| (whole(guard.added() as u64), "added to see every walk".to_owned())));
        figures.extend(self.escape.iter().filter(|answer| !answer.routes.is_empty()).map(|answer| {
            let noun = if answer.doors.len() == 1 { "door" } else { "doors" };
            (whole(answer.doors.len() as u64), format!("{noun} to open"))
        }));
        figures.extend(self.sneak.iter().map(|answer| {
            let when = if self.sneak_before.is_some() { "still unseen" } else { "unseen" };
            (format!("{} of {}", unseen(answer), answer.routes.len()), format!("routes {when}"))
        }));
        figures
    }

    fn sentences(&self, plan: &Plan, costs: bool) -> Vec<(Judgement, String)> {
        let mut sentences = Vec::new();
        if let Some(answer) = self.cameras() {
            sentences.extend(answer.before.iter().flat_map(|today| today_sentences(plan, today)));
            let (steps, proof) = match &self.guard {
                Some(guard) => (answer.value.map(|_| barrier(guard, costs)), without_status(guard.proof())),
                None => (proposal(answer, costs), camera_proof(answer, self.goal())),
            };
            let proof = if costs { proof } else { self.proof_without_costs(answer).unwrap_or(proof) };
            sentences.extend(steps.map(|sentence| (Judgement::Proposed, sentence)));
            sentences.push(match (&self.guard, self.goal(), answer.value) {
                (None, CameraGoal::Keep, Some(_)) => (
                    Judgement::Note,
                    "This is the design as it stands. No search was made for a better one.".to_owned(),
                ),
                _ => (Judgement::of(answer.status), proof),
            });
            sentences.extend(answer.cable_failure().map(|failure| (Judgement::Fails, capitalised(&failure) + ".")));
            match plan.building().zip(answer.coverage.survey.as_deref()) {
                _ if answer.value.is_none() => {}
                Some((own, survey)) => {
                    sentences.extend(
                        held(plan.units, own, survey).into_iter().map(|sentence| (Judgement::Checked, sentence)),
                    );
                    sentences.extend(masks(survey).map(|sentence| (Judgement::Note, sentence)));
                    let lost = [Judgement::Note, Judgement::Warning].into_iter().zip(words::blackout(answer));
                    sentences.extend(lost.filter_map(|(verdict, sentence)| Some((verdict, sentence?))));
                }
                None => sentences.extend(rules(plan, answer).into_iter().flatten()),
            }
        }
        if let Some(answer) = &self.escape {
            let mut sentence = words::escape_finding(answer);
            if !answer.doors.is_empty() || answer.reason.is_some() {
                sentence += &format!(" {}", without_status(words::escape_proof(answer)));
            }
            sentences.push((Judgement::of(answer.status), sentence));
            if let Some(first) = answer.sealed_rooms.first() {
                let first =
                    answer.sealed.first().map_or_else(|| words::place(plan, *first), |room| plan.units.point(room.at));
                let rooms = count(answer.sealed_rooms.len(), "room");
                sentences
                    .push((Judgement::Warning, format!("There is no way out of {rooms}; the first is at {first}.")));
            }
        }
        let when = if self.sneak_before.is_some() { "As proposed: " } else { "" };
        for (answer, when) in [(&self.sneak_before, "Today: "), (&self.sneak, when)] {
            sentences.extend(answer.iter().map(|answer| {
                let cut_off = answer.routes.iter().any(|route| route.path.is_none());
                let verdict = if cut_off { Judgement::Fails } else { Judgement::Routes };
                (verdict, format!("{when}{}", words::sneak_finding(answer)))
            }));
        }
        let warnings = self.sneak.iter().flat_map(SneakAnswer::warnings);
        sentences.extend(warnings.map(|warning| (Judgement::Warning, capitalised(&warning.in_words()) + ".")));
        if sentences.is_empty() {
            let advice = "The plan has no cameras and no people. Add some, ask for cameras to be placed, \
                          or ask for a way out for everyone.";
            sentences.push((Judgement::Warning, advice.to_owned()));
        }
        sentences
    }

    /// What is proven about `answer`, where the usual sentence would name a sum.
    fn proof_without_costs(&self, answer: &CameraAnswer) -> Option<String> {
        let (proviso, seeks_price) =
            (words::proviso(answer), self.guard.is_some() || matches!(self.goal(), CameraGoal::Coverage(_)));
        Some(match (answer.value.zip(answer.lower_bound), self.goal()) {
            (Some((value, bound)), _) if seeks_price && bound < value => {
                format!(
                    "A better answer may exist. The search proved that no choice of cameras saves more than {}.",
                    words::gap_share(value, bound)
                )
            }
            (Some(_), _) if seeks_price => format!("No cheaper choice of these models and mounts will do{proviso}."),
            (Some(_), CameraGoal::Money(_)) if answer.status == Status::Optimal => {
                format!("No choice within the budget does better{proviso}.")
            }
            (None, CameraGoal::Money(_)) => {
                "No cameras within the budget were found that meet the requirements.".to_owned()
            }
            _ => return None,
        })
    }
}

/// Each sentence after its verdict.
pub(super) fn listed(sentences: impl Iterator<Item = (Judgement, String)>) -> Markup {
    html! {
        ul.findings {
            @for (verdict, sentence) in sentences {
                li {
                    span class={ "verdict " (verdict.word().to_lowercase()) } { (verdict.word()) } " "
                    span { (Message::new(&sentence).in_words()) }
                }
            }
        }
    }
}

/// What is proven, as a share of the floor where the terminal gives a blind weight.
fn camera_proof(answer: &CameraAnswer, goal: CameraGoal) -> String {
    let (total, proviso) = (answer.coverage.floor.weight as f64, words::proviso(answer));
    let sum = |money: f64| words::price(money, answer.currency.as_deref());
    // In a building a gap may stay however long the search runs, and a proof for a blind area has a tolerance.
    let (is_grid, is_proven) = (answer.coverage.survey.is_none(), answer.status == Status::Optimal);
    let (stopped, more) = match is_grid {
        true => ("The search stopped early. It proved", "more"),
        false => ("A better answer may exist. The search proved", "over 0.1 point more"),
    };
    match (answer.value.zip(answer.lower_bound), goal) {
        (Some((value, bound)), CameraGoal::Coverage(share)) if answer.price.is_some() && value > 0 => {
            if value == bound {
                return format!("No cheaper choice of these models and mounts sees {share}%{proviso}.");
            }
            let ([least, saving], gap) =
                ([bound, value - bound].map(|part| sum(money(part))), words::gap_share(value, bound));
            format!("{stopped} that {share}% costs at least {least}, so no choice saves more than {saving} ({gap}).")
        }
        (None, _) | (_, CameraGoal::Coverage(_)) => without_status(words::camera_proof(answer, goal)),
        (Some((0, _)), _) => "No floor that counts is left blind.".to_owned(),
        (Some((_, 0)), _) if !is_proven => "The search stopped early; more time may find a better answer.".to_owned(),
        (Some((_, bound)), _) if !is_proven => {
            let most = percent(100.0 * (total - bound as f64) / total);
            format!("{stopped} that no choice sees more than {most}{proviso}.")
        }
        (_, CameraGoal::Money(budget)) => {
            format!("No choice of these models and mounts for up to {} sees {more}{proviso}.", sum(budget))
        }
        (_, CameraGoal::Budget(budget)) => {
            format!("No way to add up to {} on these mounts sees {more}{proviso}.", count(budget, "camera"))
        }
        _ => format!("No other choice of these headings sees {more}{proviso}."),
    }
}

/// That the zones' rules hold, and what is left to do about masks and doors.
fn rules(plan: &Plan, answer: &CameraAnswer) -> [Option<(Judgement, String)>; 4] {
    let zones = |must: Must, [one, many]: [&str; 2]| {
        let held = answer.coverage.zones.iter().filter(|zone| zone.must == Some(must) && zone.holds() == Some(true));
        let names: Vec<&str> = held.map(|zone| zone.name.as_ref().unwrap_or(&zone.symbol).as_str()).collect();
        match names[..] {
            [] => None,
            [name] => Some(format!("\"{name}\" {one}")),
            _ => Some(format!("{} {many}", count(names.len(), "zone"))),
        }
    };
    let seen = zones(Must::See, ["is fully seen as asked", "are fully seen as asked"]);
    let held =
        Vec::from_iter(seen.into_iter().chain(zones(Must::Hide, ["stays private", "stay private"]))).join(", and ");
    let has_door_rule = plan.legend.iter().any(|symbol| symbol.kind == Kind::Door && symbol.must.is_some());
    let door_rule = has_door_rule && answer.unseen_doors.iter().all(|door| door.must.is_none());
    let masks = match answer.masks.len() {
        0 => None,
        1 => Some("1 camera needs a privacy mask: it sees into a private zone when doors are open.".to_owned()),
        many => Some(format!("{many} cameras need a privacy mask: they see into a private zone when doors are open.")),
    };
    let doors = (words::minds_doors(plan) && !answer.unseen_doors.is_empty())
        .then(|| format!("Doors that no camera sees: {} of {}.", answer.unseen_doors.len(), plan.doors().len()));
    [
        (!held.is_empty()).then(|| (Judgement::Checked, held + ".")),
        door_rule.then(|| (Judgement::Checked, "Every door that must be seen is seen.".to_owned())),
        masks.map(|sentence| (Judgement::Warning, sentence)),
        doors.map(|sentence| (Judgement::Note, sentence)),
    ]
}

fn unseen(answer: &SneakAnswer) -> usize {
    answer.routes.iter().filter(|route| route.watched == Some(0)).count()
}

/// "Optimal: the least cost is 4." becomes "The least cost is 4.", since the verdict stands beside it.
fn without_status(proof: String) -> String {
    capitalised(proof.split_once(": ").map_or(proof.as_str(), |(_, rest)| rest))
}

fn today_sentences(plan: &Plan, today: &Coverage) -> Vec<(Judgement, String)> {
    let mut share = format!("The cameras see {}.", words::share_seen(&today.floor, true));
    let idle = plan.cameras.iter().filter(|camera| camera.heading.is_none() && !camera.is_proposed()).count();
    if idle > 0 {
        share += &format!(" That leaves out {} without a heading.", count(idle, "camera"));
    }
    let failing = match plan.building().zip(today.survey.as_deref()) {
        Some((building, survey)) => broken_today(plan.units, building, survey),
        None => today.zones.iter().filter_map(failure).collect(),
    };
    let failing = failing.into_iter().take(MOST_FAILING_ZONES);
    std::iter::once((Judgement::Today, share)).chain(failing.map(|sentence| (Judgement::Warning, sentence))).collect()
}

fn failure(zone: &Zone) -> Option<String> {
    let (name, share) = (zone.name.as_ref().unwrap_or(&zone.symbol), zone.share);
    let (rule, verb, cells) = match zone.must? {
        Must::See => ("be seen", "miss", share.cells - share.seen_cells),
        Must::Hide | Must::Mask => ("stay private", "see", share.seen_cells),
    };
    let area = share.units.area(share.area * cells as f64 / share.cells as f64);
    match zone.holds() {
        Some(true) => None,
        Some(false) if cells == 0 => {
            let views = zone.views.unwrap_or(1);
            Some(format!("The zone \"{name}\" must be seen by {views} cameras, but today part of it has fewer."))
        }
        Some(false) => Some(format!("The zone \"{name}\" must {rule}, but today's cameras {verb} {area} of it.")),
        None => Some(format!("The zone \"{name}\" must {rule}; that is undecided, since the count was cut short.")),
    }
}

/// What to do to close the barrier of `guard`, and what it then sees.
fn barrier(guard: &GuardAnswer, costs: bool) -> String {
    let steps = steps(&guard.layout, costs).map(|steps| capitalised(&format!("{steps}. Then ")));
    steps.unwrap_or_default() + &guard.finding()
}

/// What to do and what it brings, unless there is no answer.
fn proposal(answer: &CameraAnswer, costs: bool) -> Option<String> {
    answer.value?;
    let share = words::share_seen(&answer.coverage.floor, true);
    Some(match steps(answer, costs) {
        Some(steps) => capitalised(&format!("{steps} to see {share}.")),
        None if answer.cameras.is_empty() => "Add no camera.".to_owned(),
        None => "Leave the cameras as they are.".to_owned(),
    })
}

/// As in "add 2 cameras and turn 1 camera", if anything changes.
fn steps(answer: &CameraAnswer, costs: bool) -> Option<String> {
    let own = |wanted: fn(&AimedCamera) -> bool| {
        let stays = answer
            .cameras
            .iter()
            .filter(|camera| !camera.added && camera.status == CameraStatus::Existing && camera.moved_from.is_none());
        stays.filter(|camera| wanted(camera)).count()
    };
    let steps = [
        ("add", proposed(answer)),
        ("move", answer.cameras.iter().filter(|camera| camera.moved_from.is_some()).count()),
        ("turn", own(|camera| camera.turn.is_some_and(|degrees| degrees != 0.0 || camera.adjusted))),
        ("aim", own(|camera| camera.turn.is_none())),
    ];
    let steps: Vec<String> = steps
        .iter()
        .filter(|step| step.1 > 0)
        .map(|&(verb, many)| {
            let price = if verb == "add" && costs { words::for_price(answer) } else { String::new() };
            format!("{verb} {}{price}", count(many, "camera"))
        })
        .collect();
    (!steps.is_empty()).then(|| steps.join(" and "))
}
