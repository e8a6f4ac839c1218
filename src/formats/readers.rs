//! The readers that take long to compile and much room, each behind a cargo feature.
//!
//! The editor as a web page comes as two modules that are linked from one build of this crate. There a reader is
//! reached only through a table that [`link_readers`] fills. The light module never calls that, so the linker leaves
//! the readers out of it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::Error;

/// Whether this build is the editor as a web page.
pub(crate) const IS_PAGE: bool = cfg!(all(feature = "editor", target_family = "wasm"));

static WAS_MISSED: AtomicBool = AtomicBool::new(false);

/// Defines each function as a call of its reader, or as a refusal where the build lacks that. It also defines
/// `link_readers` for the module, which the one below must call.
macro_rules! heavy_readers {
    ($($feature:literal, $what:literal: $seen:vis fn $name:ident($($argument:ident: $kind:ty),*) -> $out:ty = $reader:path;)+) => {
        struct Readers {
            $($name: Option<fn($($kind),*) -> $out>,)+
        }

        const READERS: Readers = Readers {
            $(
                #[cfg(feature = $feature)]
                $name: Some($reader),
                #[cfg(not(feature = $feature))]
                $name: None,
            )+
        };

        static LINKED: std::sync::OnceLock<Readers> = std::sync::OnceLock::new();

        pub(in crate::formats) fn link_readers() {
            LINKED.get_or_init(|| READERS);
        }

        $($seen fn $name($($argument: $kind),*) -> $out {
            let readers = if $crate::formats::readers::IS_PAGE { LINKED.get() } else { Some(&READERS) };
            let reader = readers.and_then(|readers| readers.$name);
            reader.ok_or_else(|| $crate::formats::readers::missed($feature, $what))?($($argument),*)
        })+
    };
}
pub(super) use heavy_readers;

/// Gives the page's module all readers of the build.
pub fn link_readers() {
    super::link_readers();
    super::price_list::link_readers();
    super::raster::link_readers();
    super::vector::link_readers();
}

/// Whether a reader was wanted that is not there. Its error may have become a mere warning on the way.
pub fn was_a_reader_missed() -> bool {
    WAS_MISSED.load(Relaxed)
}

pub(super) fn missed(feature: &str, what: &str) -> Error {
    WAS_MISSED.store(true, Relaxed);
    Error::input(format!("this build of floorsight cannot read {what}"))
        .with_help(format!("build it with the cargo feature `{feature}`"))
}

#[cfg(test)]
#[allow(unexpected_cfgs, reason = "it needs a feature that no build has")]
mod tests {
    use crate::error::Result;

    heavy_readers! {
        "stone", "a tablet": fn read_tablet(_bytes: &[u8]) -> Result<()> = stone::read;
    }

    #[test]
    fn a_format_that_the_build_lacks_is_refused_with_the_name_of_its_feature() {
        link_readers();
        let error = read_tablet(b"").unwrap_err();
        assert_eq!(error.message(), "this build of floorsight cannot read a tablet");
        assert_eq!(error.help().unwrap().to_string(), "build it with the cargo feature `stone`");
        assert!(super::was_a_reader_missed());
    }
}
