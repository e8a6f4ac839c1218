//! The time that is kept back from a search, or granted after it, so that a stopped run still has an answer.

use std::time::Duration;

/// How long a stopped run may go on at each step that its answer needs: casting, a first layout, and tidying.
pub const OVERTIME: Duration = Duration::from_millis(40);

/// Once it is proven that there is no answer, each step of saying why gets this long at most.
pub const AFTERMATH_TIME: Duration = Duration::from_secs(2);

/// How long the routes past the proposed cameras may take once the searches have stopped. They take time in line with
/// the floor, and without them the searches would be lost.
pub const LAST_ROUTES: Duration = Duration::from_secs(60);

/// What the search for doors leaves of the time limit for finding the routes.
pub const ROUTING_PER_CELL: Duration = Duration::from_nanos(20);
