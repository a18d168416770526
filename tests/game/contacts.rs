//! Lasting contacts, the events that tell of them, and the tags and layers that events go by.

use carom::{ArrayWorld, Event, Layers, Region, Vec2, Wall};

use crate::support::*;

in_both_storages! {
    fn a_ball_spawned_touching_is_reported_once(world) {
        let old = world.add(ball([0.0, 0.0], 1.0)).unwrap();
        run(world, 60);
        let new = world.add(ball([1.95, 0.0], 1.0)).unwrap();
        assert!(matches!(run(world, 1)[..], [Event::Began(e)] if e.a == old && e.b == new));
        assert!(run(world, 120).iter().all(|event| matches!(event, Event::Ended(_))));
    }

    fn an_id_removed_while_reading_events_never_names_its_successor(world) {
        world.add(ball([0.0, 0.0], 0.5).with_mass(100.0)).unwrap();
        world.add(ball([-1.02, 0.0], 0.5).with_velocity([6.0, 0.0])).unwrap();
        world.add(ball([1.05, 0.0], 0.5).with_velocity([-6.0, 0.0])).unwrap();
        run(world, 1);
        let first = world.pop_event().unwrap().meeting();
        for party in [first.a, first.b] {
            world.remove(party.body().unwrap()).unwrap();
        }
        let merged = world.add(ball([-0.5, 0.0], 0.7)).unwrap();
        let middle = world.pop_event().unwrap().meeting().a.body().unwrap();
        assert_eq!(middle.index(), merged.index());
        assert!(middle != merged && world.body(middle).is_none());
    }

    fn whatever_is_removed_its_begins_get_their_ends_and_tags(world) {
        for removal in 0..3 {
            let floor = add_floor(world);
            let sensor = world.add_sensor(Region::circle([0.0, 0.0], 2.0)).unwrap();
            let id = world.add(ball([0.0, 0.5], 0.5)).unwrap();
            world.set_tag(id, 7).unwrap();
            world.set_tag(floor, 8).unwrap();
            world.set_tag(sensor, u64::MAX).unwrap();
            let mut ledger = Ledger::default();
            ledger.record(&run(world, 1));
            assert_eq!(ledger.open.len(), 2);
            match removal {
                0 => assert!(world.remove(id).is_some()),
                1 => assert!(world.remove_wall(floor).and(world.remove_sensor(sensor)).is_some()),
                _ => world.set_layers(id, Layers::NONE).unwrap(),
            }
            let ends = run(world, 1);
            ledger.record(&ends);
            assert!(ledger.open.is_empty());
            let mut tags: Vec<_> =
                ends.iter().map(|e| (e.meeting().a.tag, e.meeting().b.tag)).collect();
            tags.sort_unstable();
            assert_eq!(tags, [(7, 8), (7, u64::MAX)]);
            world.remove(id);
            world.remove_wall(floor);
            world.remove_sensor(sensor);
        }
    }

    fn rolling_along_a_polyline_is_one_contact(world) {
        world.set_gravity([0.0, -10.0]).unwrap();
        let points: Vec<_> = (0..=10_u8).map(|x| [f32::from(x), 0.0]).collect();
        world.add_wall(Wall::polyline(points).with_restitution(0.0)).unwrap();
        world.add(ball([0.5, 0.5], 0.5).with_velocity([4.0, 0.0])).unwrap();
        assert!(matches!(run(world, 120)[..], [Event::Began(_)]));
        assert!(matches!(run(world, 120).last(), Some(Event::Ended(_))));
    }

    fn contacts_give_the_weight_that_each_carries_even_in_sleep(world) {
        let floor = add_floor(world);
        let lower = world.add(ball([0.0, 0.5], 0.5).with_mass(2.0).with_restitution(0.0)).unwrap();
        let upper = world.add(ball([0.0, 1.5], 0.5).with_mass(3.0)).unwrap();
        run(world, 180);
        assert!(world.body(lower).unwrap().is_asleep());
        let [above, below] = world.contacts(lower).collect::<Vec<_>>()[..] else { panic!() };
        assert!(above.other == upper && below.other == floor);
        assert_eq!((above.normal, below.normal), (Vec2::Y, -Vec2::Y));
        assert_near(above.force, 30.0, 0.3);
        assert_near(below.force, 50.0, 0.5);
        assert_near(above.point.y, 1.0, 0.01);
        assert!(world.contacts(upper).map(|touch| touch.normal).eq([-Vec2::Y]));
        world.remove(upper);
        assert_eq!((world.contacts(upper).count(), world.contacts(lower).count()), (0, 1));
    }

    fn balls_meet_only_if_each_is_in_the_others_mask(world) {
        for (mask, expected_hits) in [(0b01, 1), (0b10, 0)] {
            let id = world.add(ball([0.0, 0.0], 0.5).with_velocity([4.0, 0.0])).unwrap();
            world.add(ball([2.0, 0.0], 0.5)).unwrap();
            world.set_layers(id, Layers::new(0b100, mask)).unwrap();
            assert_eq!(run(world, 60).len(), expected_hits);
            world.retain(|_| false);
        }
    }

    fn a_trapdoor_drops_a_sleeper_and_catches_it_again(world) {
        let floor = add_floor(world);
        let id = world.add(ball([0.0, 0.5], 0.5)).unwrap();
        run(world, 90);
        world.set_layers(floor, Layers::NONE).unwrap();
        run(world, 12);
        assert_near(get(world, id).position.y, 0.3, 0.01);
        world.set_layers(floor, Layers::default()).unwrap();
        run_to_rest(world, 200);
        assert_near(get(world, id).position.y, 0.5, 0.01);
    }
}

#[test]
fn begins_and_ends_balance_with_room_for_two_events() {
    let mut world = ArrayWorld::<f32, 20, 2, 5, 4, 2>::new();
    add_pile(&mut world, 20);
    world.add_sensor(Region::rect([0.0, 1.0], [6.0, 2.0])).unwrap();
    let (mut ledger, mut total) = (Ledger::default(), carom::StepReport::default());
    for step in 0..400 {
        if step == 300 {
            let touches: usize = world.bodies().map(|b| world.contacts(b.id()).count()).sum();
            assert!(ledger.open.len() >= touches / 2, "delayed begins come in the end");
            world.retain(|_| false);
        }
        total += world.step(DT).unwrap();
        ledger.record(world.events());
    }
    assert!(total.dropped_hits > 0 && total.events_delayed && ledger.begun > 30);
    assert!(ledger.open.is_empty());
}
