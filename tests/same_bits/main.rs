//! Each scene's hash on this machine is the committed one. `.ci/same-bits.sh` asks the same of every
//! other target. After a change to the physics, `.ci/same-bits.sh renew` rewrites `hashes.txt`.

mod billiards;
mod rules;
mod scene;

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Plays every scene, and names all those that differ. A panic in one doesn't hide the others.
fn assert_committed<T: scene::Bits>(scalar: &str) {
    let committed: Vec<_> =
        include_str!("hashes.txt").lines().filter(|line| line.starts_with(scalar)).collect();
    let mut faults = Vec::new();
    let mut check = |name: &str, suffix: &str, hash: &dyn Fn() -> Result<u64, &'static str>| {
        match catch_unwind(AssertUnwindSafe(hash)).unwrap_or(Err("panicked")) {
            Ok(hash) if committed.contains(&&*format!("{scalar} {hash:016x}{suffix}")) => {}
            Ok(hash) => faults.push(format!("{name}: got {hash:016x}")),
            Err(fault) => faults.push(format!("{name}: {fault}")),
        }
    };
    check("the large scene", "", &|| Ok(scene::hash::<T>()));
    for scene in rules::scenes::<T>() {
        check(scene.name, &format!(" {}", scene.name), &|| scene.hash());
    }
    assert!(
        faults.is_empty(),
        "these differ in {scalar}:\n  {}\nif the physics was meant to change, run `.ci/same-bits.sh renew`",
        faults.join("\n  ")
    );
    assert_eq!(committed.len(), 1 + rules::scenes::<T>().count(), "a hash has no scene");
}

#[test]
fn f32_gives_the_committed_hashes() {
    assert_committed::<f32>("f32");
}

#[test]
fn f64_gives_the_committed_hashes() {
    assert_committed::<f64>("f64");
}

#[test]
fn fixed_gives_the_committed_hashes() {
    assert_committed::<carom::Fixed>("Fixed");
}

#[test]
fn billiards_gives_the_committed_hash() {
    let line = format!("billiards {:016x}", billiards::hash());
    assert!(include_str!("hashes.txt").lines().any(|committed| committed == line), "got {line}");
}
