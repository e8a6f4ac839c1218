//! Whom a report or a workbook is for, and so what it may hold.

use crate::plan::Plan;

/// Whom a report or a workbook is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Audience {
    /// What they get and what they pay. It holds no cost and no margin.
    Client,
    /// The schedule, the hubs, the proof, the costs and the margin.
    Installer,
    /// The client's part and then the installer's, with no cost and no margin.
    #[default]
    Both,
}

impl Audience {
    /// Whether they may be told what the cameras of `plan` cost. Without a margin, that is what the client pays.
    pub(super) fn sees_costs(self, plan: &Plan) -> bool {
        self == Self::Installer || plan.margin() == 0.0
    }

    /// Whether the quote is to set the cost of each line beside its price.
    pub(super) fn sees_margin(self, plan: &Plan) -> bool {
        self == Self::Installer && plan.margin() > 0.0
    }
}
