//! Hide network lag: guess the other player's input, and replay from a snapshot when it arrives.

use carom::{Body, BodyId, Error, World};

const FRAMES: usize = 600;
/// Each input arrives this many frames late.
const LAG: usize = 6;

fn play(world: &mut World, mallet: BodyId, input: [f32; 2]) -> Result<(), Error> {
    world.set_force(mallet, input)?;
    world.step(1.0 / 60.0).map(drop)
}

fn agree(a: &World, b: &World) -> bool {
    a.bodies().map(|ball| *ball).eq(b.bodies().map(|ball| *ball))
}

fn main() -> Result<(), Error> {
    let mut remote = World::new();
    remote.add_box([0.0, 0.0], [10.0, 6.0])?;
    let mallet = remote.add(Body::new([1.0, 3.0], 0.6))?;
    for puck in 0..8_u8 {
        remote.add(Body::new([2.5 + f32::from(puck) * 0.9, 3.1], 0.3))?;
    }
    let directions = [[9.0, 0.0], [0.0, 9.0], [-9.0, 0.0], [0.0, -9.0]];
    let input = |frame: usize| directions[(frame / 25).min(20) % 4];

    // `confirmed` has had only real inputs. `shown` runs ahead of it on guesses.
    let (mut confirmed, mut shown, mut wrong_guesses) = (remote.clone(), remote.clone(), 0);
    for frame in 0..FRAMES {
        play(&mut remote, mallet, input(frame))?;
        let Some(arrived) = frame.checked_sub(LAG) else { continue };
        play(&mut confirmed, mallet, input(arrived))?;
        shown.clone_from(&confirmed); // This reuses the memory that `shown` has.
        (0..LAG).try_for_each(|_| play(&mut shown, mallet, input(arrived)))?;

        let guessed_right = input(arrived) == input(frame);
        assert!(!guessed_right || agree(&shown, &remote), "equal inputs give equal bits");
        wrong_guesses += usize::from(!agree(&shown, &remote));
    }
    println!("{wrong_guesses} of {FRAMES} frames were shown wrong, and each was put right");
    assert!(wrong_guesses > 0 && agree(&shown, &remote));
    Ok(())
}
