//! The covering problem over the rows that are known, with its columns listed.
//!
//! A column is left out if as many others as any row demands are no dearer and meet all that it does. That is safe if
//! those others are free to be chosen, so each stands for a mount of its own. This asks less than the plan does, and the
//! bound holds. A spot that is *pinned* is modelled as it is, with one camera at most, and replaces no other.

use floorsight_base::lists::Lists;
use floorsight_base::lp::Lp;
use floorsight_solvers::cover::{self, Goal, Model};

use super::candidates::Pose;
use crate::Control;

#[derive(Debug, Clone, Copy)]
pub(super) struct Column {
    pub pose: Pose,
    pub cost: u64,
    /// The camera of the plan that takes it, and the spot that it takes. Each is taken once at most.
    pub owner: Option<u32>,
    pub spot: Option<u32>,
    pub is_pinned: bool,
    /// How far it may be turned and still meet the same rows. Of two that are equal, the one with more is kept.
    pub play: f32,
}

impl Column {
    pub fn excludes(&self, other: &Self) -> bool {
        self.owner.is_some() && self.owner == other.owner || self.spot.is_some() && self.spot == other.spot
    }

    /// Columns with the same key are the poses of one camera of the solver.
    fn group(&self) -> Option<(bool, u32)> {
        self.owner.map(|owner| (false, owner)).or(self.spot.filter(|_| self.is_pinned).map(|spot| (true, spot)))
    }
}

/// Columns, each with a bit for each row that it meets.
#[derive(Debug, Clone)]
pub(super) struct Columns {
    pub list: Vec<Column>,
    pub words: usize,
    bits: Vec<u64>,
}

/// The places of the bits that are set.
pub(super) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(at, word)| {
        let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
        rest.take_while(|&word| word != 0).map(move |word| 64 * at + word.trailing_zeros() as usize)
    })
}

impl Columns {
    pub fn new(rows: usize) -> Self {
        Self { list: Vec::new(), words: rows.div_ceil(64), bits: Vec::new() }
    }

    pub fn push(&mut self, column: Column, bits: &[u64]) {
        self.list.push(column);
        self.bits.extend_from_slice(bits);
    }

    pub fn append(&mut self, other: &Self) {
        self.list.extend_from_slice(&other.list);
        self.bits.extend_from_slice(&other.bits);
    }

    pub fn retain(&mut self, keeps: impl Fn(&Column) -> bool) {
        let all = std::mem::replace(self, Self::new(64 * self.words));
        (0..all.list.len()).filter(|&it| keeps(&all.list[it])).for_each(|it| self.push(all.list[it], all.bits(it)));
    }

    pub fn bits(&self, column: usize) -> &[u64] {
        &self.bits[column * self.words..][..self.words]
    }

    pub fn rows(&self, column: usize) -> impl Iterator<Item = usize> {
        ones(self.bits(column).iter().copied())
    }

    /// The rows of each column.
    pub fn lists(&self) -> Lists {
        let mut lists = Lists::default();
        (0..self.list.len()).for_each(|column| lists.push(self.rows(column).map(|row| row as u32)));
        lists
    }

    /// Those that a model needs in which no row demands more than `enough` cameras.
    pub fn undominated(&self, enough: usize) -> Self {
        /// Up to this many columns are all compared, with no index by row.
        const FEW: usize = 48;
        let size = |column: usize| self.bits(column).iter().map(|word| word.count_ones()).sum::<u32>();
        let key = |(place, column): (usize, &Column)| (!size(place), column.cost, !column.play.to_bits(), place);
        let mut order = Vec::from_iter(self.list.iter().enumerate().map(key));
        order.sort_unstable();
        let mut kept = Self::new(64 * self.words);
        let (mut meeting, mut indexed, all) = (Vec::<Vec<u32>>::new(), 0, Vec::from_iter(0..FEW as u32));
        let mut spots = Vec::new();
        for (.., place) in order {
            let (column, bits) = (&self.list[place], self.bits(place));
            let rivals = if kept.list.len() <= FEW {
                &all[..kept.list.len()]
            } else {
                meeting.resize(64 * self.words, Vec::new());
                for new in std::mem::replace(&mut indexed, kept.list.len())..indexed {
                    kept.rows(new).for_each(|row| meeting[row].push(new as u32));
                }
                self.rows(place).map(|row| &meeting[row][..]).min_by_key(|rivals| rivals.len()).unwrap_or(&all)
            };
            spots.clear();
            let is_replaced = rivals.iter().any(|&rival| {
                let (own, rival) = (kept.bits(rival as usize), &kept.list[rival as usize]);
                if bits.iter().zip(own).any(|(word, own)| word & !own != 0) || rival.cost > column.cost {
                    return false;
                }
                if rival.owner.is_none() && !rival.is_pinned && !spots.contains(&rival.spot) {
                    spots.push(rival.spot);
                }
                let takes_no_more = rival.spot == column.spot || rival.owner.is_some() && !rival.is_pinned;
                spots.len() >= enough || rival.owner == column.owner && takes_no_more
            });
            if !is_replaced {
                kept.push(*column, bits);
            }
        }
        kept
    }

    /// The debug mode. Panics unless each of the `known` columns is here, or one that is no dearer and meets all of its rows.
    pub fn audit(&self, known: &Self) {
        for (place, column) in known.list.iter().enumerate().filter(|(place, _)| known.rows(*place).next().is_some()) {
            let meets_all = |own: usize| known.bits(place).iter().zip(self.bits(own)).all(|(its, own)| its & !own == 0);
            let stands_in = |own: usize| self.list[own].cost <= column.cost && meets_all(own);
            assert!((0..self.list.len()).any(stands_in), "nothing stands for {column:?}");
        }
    }

    /// The columns of each camera of the solver.
    fn groups(&self) -> Vec<Vec<usize>> {
        let mut order = Vec::from_iter(0..self.list.len());
        order.sort_by_key(|&column| (self.list[column].group(), self.list[column].pose));
        let is_one = |&one: &usize, &other: &usize| {
            self.list[one].group().is_some() && self.list[one].group() == self.list[other].group()
        };
        order.chunk_by(is_one).map(<[usize]>::to_vec).collect()
    }

    /// The cheapest columns that were found to meet each row as often as `demands` says, and a bound, which is `None` if
    /// no columns do. Two of them may take one spot, unless it is pinned.
    pub fn solve(&self, demands: &[u8], start: &[usize], control: &Control) -> (Option<Vec<usize>>, Option<u64>) {
        if demands.iter().all(|&demand| demand == 0) {
            return (Some(Vec::new()), Some(0));
        }
        let (groups, mut sectors) = (self.groups(), Lists::default());
        groups.iter().flatten().for_each(|&column| sectors.push(self.rows(column).map(|row| row as u32)));
        let (mut model, mut numbers) = (Model::new(vec![0; demands.len()], demands.to_vec(), &sectors), 0..);
        for group in &groups {
            for (&column, sector) in group.iter().zip(&mut numbers) {
                model.add_pose([sector..sector + 1, 0..0, 0..0], self.list[column].cost.try_into().unwrap_or(u32::MAX));
            }
            model.end_camera(true);
        }
        let chosen = |group: &Vec<usize>| group.iter().position(|column| start.contains(column)).map(|at| at as u32);
        let start = (!start.is_empty()).then(|| groups.iter().map(chosen).collect());
        let outcome = cover::solve(&model, Goal::Cheapest { max_blind: 0 }, start.as_ref(), &control.silent());
        let chosen = groups.iter().zip(&outcome.choice).filter_map(|(group, pose)| Some(group[(*pose)? as usize]));
        (outcome.figures.value.map(|_| chosen.collect()), outcome.figures.bound)
    }

    /// Adds the model that [`Self::solve`] solves to `lp`. Its constraints are named after `part`.
    pub fn write(&self, lp: &mut Lp, demands: &[u8], names: &[String], part: usize) {
        for (number, group) in self.groups().iter().enumerate().filter(|(_, group)| group.len() > 1) {
            lp.at_most(format!("once_{part}_{number}"), group.iter().map(|&column| (1, &names[column])), 1);
        }
        for (row, columns) in self.lists().transposed(demands.len()).iter().enumerate() {
            let terms = columns.iter().map(|&column| (1, &names[column as usize]));
            lp.at_least(format!("see_{part}_{row}"), terms, demands[row].into());
        }
    }
}
