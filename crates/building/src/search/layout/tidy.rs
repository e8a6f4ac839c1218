//! Among poses that see as much, prefers today's, then few masks, then a picture that is centred on what it serves.

use floorsight_base::sort::SortOn;

use super::Layouts;
use super::board::Board;
use crate::privacy::MARGIN;
use crate::search::catalogue::{Aim, Pose};
use crate::sight::Screens;
use crate::{Control, Mount};

/// The most poses of one camera that are measured on polygons.
const MOST_TRIES: usize = 3;

impl Board<'_> {
    /// The mean direction from the camera of `pose` to what it serves, as east, north and down. A duty outweighs all else.
    fn middle(&self, pose: &Pose) -> [f64; 3] {
        let (eye, mut sums) = (self.samples.eye(pose.mount), [[0.0; 3]; 2]);
        let lens = self.catalogue().lens(pose.mount, self.catalogue().kind_of(pose), pose.aims[0]);
        for (block, points) in self.place(*pose).marks {
            let block = &self.samples.blocks[block as usize];
            let layer = &self.samples.part.layers[block.layer as usize];
            for point in (0..64).filter(|bit| points >> bit & 1 == 1).map(|bit| block.point(bit)) {
                let step =
                    [f64::from(point[0] - eye[0]), f64::from(point[1] - eye[1]), lens.drop(layer.need.target_height)];
                let length = step.iter().map(|metres| metres * metres).sum::<f64>().sqrt().max(1e-9);
                (0..3).for_each(|axis| sums[usize::from(layer.duty.is_some())][axis] += step[axis] / length);
            }
        }
        sums[usize::from(sums[1] != [0.0; 3])]
    }

    /// The poses that differ from `pose` in one `head`, add as much, and are nicer, nicest first.
    fn nicer(&self, pose: Pose, head: usize) -> Vec<Pose> {
        let (catalogue, kind) = (self.catalogue(), self.catalogue().kind_of(&pose));
        let (least, count) = (self.worth(&pose) - 1e-9, kind.headings.len());
        let with = |aim: Aim| {
            let mut other = pose;
            other.aims[head] = aim;
            other
        };
        let mut ties = Vec::new();
        for (setting, way) in (0..kind.settings.len() as u16).flat_map(|setting| [(setting, 1), (setting, count - 1)]) {
            let turned = |steps: usize| ((usize::from(pose.aims[head].heading) + steps * way) % count) as u16;
            let turns = (0..count.div_ceil(2)).map(|steps| with(Aim { setting, heading: turned(steps) }));
            ties.extend(turns.take_while(|other| self.worth(other) >= least));
        }
        let alone = Pose { aims: pose.aims.map(|_| pose.aims[head]), ..pose };
        let ([east, north, down], Mount { floor, at, hanging, .. }) =
            (self.middle(&alone), catalogue.mounts[pose.mount as usize]);
        let off_centre = |other: &Pose| {
            let set = kind.head(other.aims[head]);
            let (way, (sin, cos)) = (crate::direction(set.heading), set.tilt.to_radians().sin_cos());
            -((way.x * east + way.y * north) * cos + down * sin)
        };
        ties.sort_on(off_centre);
        ties.dedup();
        let glimpses = catalogue.job.building.floors[floor].glimpses(Screens::DoorsOpen, at, hanging.height);
        let masks = |other: &Pose| {
            let lens = catalogue.lens(pose.mount, kind, other.aims[head]).widened(MARGIN);
            glimpses
                .chunk_by(|one, other| one.zone == other.zone)
                .filter(|zone| lens.shows(zone).next().is_some())
                .count()
        };
        // Few masks may be had at either end of a long run of ties, so the run is thinned and not cut.
        let stride = ties.len().div_ceil(48).max(1);
        let mut ties = Vec::from_iter(ties.into_iter().step_by(stride));
        ties.retain(|other| *other != pose && self.is_discreet(other));
        ties.push(pose);
        ties.sort_on(|tie| (off_centre(tie), *tie != pose));
        ties.sort_on(masks);
        ties.truncate(ties.iter().position(|other| *other == pose).unwrap_or(0));
        // The nicest ones may lose a sliver that lies between the points.
        let stride = ties.len().div_ceil(MOST_TRIES).max(1);
        ties.into_iter().step_by(stride).collect()
    }

    /// Today's pose of a camera of the plan, and then its home with today's or the present settings, if they add as much.
    fn as_today(&self, pose: Pose) -> Vec<Pose> {
        let catalogue = self.catalogue();
        let (Some(own), Some(today)) = (catalogue.own(pose.product), catalogue.today(pose.product)) else {
            return Vec::new();
        };
        let (kind, mut partly) = (catalogue.kind_of(&today), [today; 2]);
        for head in 0..kind.optics.heads {
            let set = catalogue.kind_of(&pose).head(pose.aims[head]);
            partly[0].aims[head].heading = kind.heading_near(set.heading);
            partly[1].aims[head] = kind.aim_of(set);
        }
        let is_aimed = !catalogue.job.cameras[own.camera].0.heads.is_empty();
        let all = [today, partly[0]].into_iter().filter(|_| is_aimed).chain([partly[1]]);
        let is_as_good = |other: &Pose| self.worth(other) >= self.worth(&pose) - 1e-9 && self.is_discreet(other);
        all.take_while(|other| *other != pose).filter(is_as_good).collect()
    }
}

impl Layouts<'_> {
    /// The layout at `place` of the measured ones, made nicer at the loss of at most `slack` of weight.
    pub fn tidied(&mut self, place: usize, mut slack: f64, control: &Control) -> (Vec<Pose>, f64) {
        let (mut blind, layout) = (self.exact.0[place].blind, self.exact.0[place].item.clone());
        self.board.load(&layout);
        let mut layout = Vec::from_iter(self.board.cameras.iter().map(|placed| placed.pose));
        let (catalogue, exact_measure) = (self.board.catalogue(), &mut self.exact_measure);
        for place in 0..layout.len() {
            let own = catalogue.own(layout[place].product);
            let is_aimed = own.is_some_and(|own| !catalogue.job.cameras[own.camera].0.heads.is_empty());
            let heads = if is_aimed { 0 } else { catalogue.kind_of(&layout[place]).optics.heads };
            for head in [None].into_iter().chain((0..heads).map(Some)).take_while(|_| !control.should_stop()) {
                self.board.change(place, |board, pose| {
                    let has_duty = !board.wanting().is_empty();
                    let others = head.map_or_else(|| board.as_today(pose), |head| board.nicer(pose, head));
                    let taken = others.into_iter().find(|&other| {
                        let loss = exact_measure.loss(&layout, place, other);
                        layout[place] = other;
                        let has_duty = has_duty
                            || board
                                .place(pose)
                                .marks
                                .iter()
                                .any(|mark| board.samples.blocks[mark.0 as usize].weight == 0.0);
                        let is_taken = loss <= slack && !(has_duty && exact_measure.misses(&layout).is_some());
                        if is_taken {
                            (slack, blind) = (slack - loss.max(0.0), blind + loss);
                        } else {
                            layout[place] = pose;
                        }
                        is_taken
                    });
                    taken.unwrap_or(pose)
                });
            }
        }
        (layout, blind.max(0.0))
    }
}
