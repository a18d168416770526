//! The constants whose values depend on each other. Any other stands beside the one rule that uses it.
//!
//! A *depth* or a *gap* is in radii, the smaller of two. A *speed* is in radii a tick.

/// The overlap that a nudge leaves alone. With none, rounding would keep a pile from sleeping.
pub const SLOP: f64 = 0.005;
/// An overlap this deep that no spring accounts for is nudged away, if the spring has no room for it.
pub const NUDGE_FROM_IF_FULL: f64 = 0.006;
/// The same for a spring that has room, and will take the overlap on. Less keeps a pile creeping.
pub const NUDGE_FROM: f64 = 0.01;
/// How far a ball may sink past the surface it is on before a piece that this hides counts after all.
/// Less would let a changing load catch it on a seam.
pub const SEAM_DEPTH: f64 = 0.01;
/// A slow pair this deep goes to the solver to be eased apart, even if it is lossless, and a ball this
/// deep in a one-way wall that it has no pair with is taken to be passing through. Less would damp elastic
/// scenes for the sake of overlaps that can't be seen.
pub const VISIBLE_OVERLAP: f64 = 0.02;
/// A pair asks for the lowest stiffness at which a ball's own weight compresses it by at most this.
/// More lets a heavy ball sink before it is caught, and then catapults it.
pub const SAG_FROM_WEIGHT: f64 = 0.05;
/// As [`SAG_FROM_WEIGHT`], for the force that a steered crowd presses with. That grows with the frame rate.
pub const SAG_FROM_STEERING: f64 = 0.07;
/// As [`SAG_FROM_WEIGHT`], for the force that a pair carries. Each change of stiffness jolts the whole
/// island, so with less a deep pile keeps changing and never settles.
pub const SAG_FROM_FORCE: f64 = 0.2;
/// A driver stalls when it has compressed a contact by this much.
pub const CRUSHED: f64 = 0.3;
/// No overlap is allowed past this, whatever the pair would absorb. This is what keeps a crushed ball
/// on its own side of a wall.
pub const GUARD: f64 = 0.45;
/// Two balls that have met are never this deep, so two that are were put there, and are being eased apart.
pub const PUT_TOGETHER: f64 = 0.5;
/// A ball is trapped if it keeps bouncing this deep in a driver. Far from the origin its tiny moves are lost
/// to rounding.
pub const SUNK: f64 = 0.6;

const _: () = {
    assert!(
        SLOP < NUDGE_FROM_IF_FULL && NUDGE_FROM_IF_FULL < NUDGE_FROM,
        "a nudge would never end"
    );
    assert!(NUDGE_FROM < VISIBLE_OVERLAP, "an overlap would stay");
    assert!(SEAM_DEPTH < VISIBLE_OVERLAP, "a ball would fall through a one-way seam");
    assert!(SAG_FROM_WEIGHT < SAG_FROM_STEERING && SAG_FROM_STEERING < SAG_FROM_FORCE);
    assert!(SAG_FROM_FORCE < CRUSHED, "a load would stall a lift");
    assert!(CRUSHED < GUARD && FASTEST_ABSORBED < GUARD, "the guard would come before the solver");
    assert!(GUARD < PUT_TOGETHER, "a nudge could turn the guard off");
    assert!(
        GUARD < SUNK && SUNK < 1.0,
        "a driver would stall too soon, or get past a ball's centre"
    );
};

/// The gap at which a ball has reached a turning wall. Smaller takes more tries.
pub const REACHED: f64 = 2e-5;
/// A ball between two walls has no room to spare if its gap is below this.
pub const CLOSE: f64 = 5e-4;
/// How far a ball that skims a curved wall strays from it between touches. Smaller takes more impacts
/// to go round; larger shows as hopping.
pub const SKIM: f64 = 0.002;
/// The most that the size of a wall may add to rounding noise.
pub const MOST_WALL_NOISE: f64 = 0.005;
/// An impact across a gap wider than this is a search that stopped short.
pub const TOO_FAR: f64 = 0.01;
/// An impact that is this many times the rounding noise away is happening now. Fewer would let
/// rounding decide which of two twins is hit first; more makes impacts early in large scenes.
pub const SIMULTANEOUS: f64 = 8.0;
/// A pair with this gap is forgotten. Less makes contacts in a pile flicker; more gives the solver
/// pairs that never touch.
pub const NEAR: f64 = 0.05;
/// A crowded ball keeps a pair with whatever comes this near to its path. With less, a shove from a neighbour
/// takes it into a ball that the solver knows nothing of.
pub const CROWD_REACH: f64 = 0.25;
/// The most that a pair of a crowd closes in a substep. With more, the springs give a landing some of its
/// energy back.
pub const SUBSTEP_APPROACH: f64 = 0.05;

const _: () = {
    assert!(REACHED < TOO_FAR && MOST_WALL_NOISE < TOO_FAR, "a real impact would be passed over");
    assert!(NEAR < CROWD_REACH && SUBSTEP_APPROACH < CROWD_REACH, "a crowd would see too little");
    assert!(CLOSE < NEAR && SKIM < NEAR && TOO_FAR < NEAR, "a pair in use would be forgotten");
};

/// A ball that is free to roll is still below this speed: well under what it takes to notice in an hour.
pub const DRIFT: f64 = 1e-7;
/// A calm below this has faded away.
pub const FAINTEST_CALM: f64 = 1e-6;
/// A wedged ball is still below this speed. More would freeze a slow collapse.
pub const CREEP: f64 = 2e-4;
/// The same for one that rides on a pile that is losing energy. With less, a deep pile of smooth balls goes on shifting, too slowly
/// to be seen, for half a minute.
pub const SETTLING: f64 = 2e-3;
/// Near balls that are losing energy keep this much calm, plus what their pull adds in a tick. With none, a pile
/// that creeps would tap for ever at a contact that carries no load.
pub const LEAST_CALM: f64 = 5e-4;
/// A pair is *slow* below this speed, plus twice what its pull adds in a tick. No pair earns a higher
/// calm, and a buried ball is still below it. Larger would swallow bounces that can be seen; smaller lets piles chatter.
pub const SLOW: f64 = 0.02;
/// A pair absorbs an approach only if it closes more slowly than this, and a load lowers it. More lets piles
/// sink into each other; less turns their settling into impacts.
pub const FASTEST_ABSORBED: f64 = 0.1;

const _: () = {
    assert!(
        DRIFT < CREEP && CREEP < SETTLING && SETTLING < SLOW,
        "a freer ball would count as still sooner"
    );
    assert!(2.0 * CREEP < LEAST_CALM, "two still balls would have impacts");
    assert!(FAINTEST_CALM < LEAST_CALM && LEAST_CALM < SLOW, "a pile's calm would not last");
    assert!(SLOW < FASTEST_ABSORBED, "a pair could earn a calm that it can't use");
};
