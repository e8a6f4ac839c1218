//! The limits on a run, with the type of the layouts that a search shows.

pub use floorsight_base::control::Progress;
pub(crate) use floorsight_base::control::{Incumbent, Techniques, footprints, reserves};

/// Limits on a run, and a way to stop and to watch it.
///
/// The default has no time limit, uses all cores and allows 4 GiB. A run that is stopped still returns its best answer,
/// with a proven bound.
///
/// ```
/// use std::time::Duration;
///
/// use floorsight::{Control, PlaceOptions, ReadOptions};
///
/// let plan = floorsight::read(b"#....#\n", &ReadOptions::new())?.plans.remove(0);
/// let (sender, layouts) = std::sync::mpsc::channel();
/// let control = Control::new().time_limit(Duration::from_secs(5)).threads(1);
/// let control = control.on_layout(move |layout| _ = sender.send(layout.clone()));
/// let answer = floorsight::place(&plan, &PlaceOptions::cameras(1), &control)?;
/// assert!(layouts.try_recv().is_ok_and(|first| first.value >= answer.value));
/// # Ok::<(), floorsight::Error>(())
/// ```
pub type Control = floorsight_base::control::Control<crate::CameraAnswer>;
