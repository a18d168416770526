//! The manual's pages, as they are in `docs/`. These modules hold no code.

// Of two definitions of a link the first counts, so those here replace a page's relative paths.

/// [own-loop]: crate::manual::own_loop
/// [playground]: https://docs.rs/crate/carom/latest/source/docs/playground.md
#[doc = include_str!("../docs/figures/embedded.md")]
#[doc = include_str!("../docs/guide.md")]
#[cfg(feature = "alloc")]
pub mod guide {}

/// [breakout]: https://docs.rs/crate/carom/latest/source/examples/breakout.rs
/// [games]: crate::manual::games
///
#[doc = include_str!("../docs/own-loop.md")]
pub mod own_loop {}

/// [pool_shot]: https://docs.rs/crate/carom/latest/source/examples/pool_shot.rs
/// [flipper]: https://docs.rs/crate/carom/latest/source/examples/flipper.rs
/// [merge_fruit]: https://docs.rs/crate/carom/latest/source/examples/merge_fruit.rs
/// [horde]: https://docs.rs/crate/carom/latest/source/examples/horde.rs
/// [minigolf]: https://docs.rs/crate/carom/latest/source/examples/minigolf.rs
/// [orbits]: https://docs.rs/crate/carom/latest/source/examples/orbits.rs
/// [rollback]: https://docs.rs/crate/carom/latest/source/examples/rollback.rs
/// [glam_entities]: https://docs.rs/crate/carom/latest/source/examples/glam_entities.rs
/// [snapshots]: https://docs.rs/crate/carom/latest/source/docs/snapshots.md
///
#[doc = include_str!("../docs/games.md")]
pub mod games {}

/// [position_play]: https://docs.rs/crate/carom/latest/source/examples/position_play.rs
/// [sample]: https://docs.rs/crate/carom/latest/source/tests/billiards/version_1.json
#[doc = include_str!("../docs/figures/embedded.md")]
#[doc = include_str!("../docs/billiards.md")]
#[cfg(feature = "billiards")]
pub mod billiards {}
