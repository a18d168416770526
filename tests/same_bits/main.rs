//! The scene's hash on this machine is the committed one. `.ci/same-bits.sh` asks the same of every
//! other target. After a change to the physics, `.ci/same-bits.sh renew` rewrites `hashes.txt`.

mod scene;

fn assert_committed<T: scene::Bits>(name: &str) {
    let line = format!("{name} {:016x}", scene::hash::<T>());
    assert!(
        include_str!("hashes.txt").lines().any(|committed| committed == line),
        "got {line}; if the physics was meant to change, run `.ci/same-bits.sh renew`"
    );
}

#[test]
fn f32_gives_the_committed_hash() {
    assert_committed::<f32>("f32");
}

#[test]
fn f64_gives_the_committed_hash() {
    assert_committed::<f64>("f64");
}

#[test]
fn fixed_gives_the_committed_hash() {
    assert_committed::<carom::Fixed>("Fixed");
}
