//! What the listing of the public API can't show: inference, defaults, and the traits of hidden
//! types. Also the getters of a wall's options.

use std::any::TypeId;
use std::f32::consts::PI;

use carom::broadphase::ArrayGrid;
use carom::{AnyWorld, ArrayWorld, Body, Region, Vec2, Wall};

fn count_shareable(items: impl Iterator + Send + Sync) -> usize {
    items.count()
}

#[test]
fn a_world_and_its_iterators_can_cross_threads() -> Result<(), carom::Error> {
    let mut arrays: ArrayWorld = ArrayWorld::new();
    let world: &mut AnyWorld = &mut arrays;
    let ball = world.add(Body::new([5.0, 5.0], 1.0))?;
    let wall = world.add_box([0.0, 0.0], [10.0, 10.0])?;
    let region = Region::circle([5.0, 5.0], 2.0);
    world.add_sensor(region)?;
    std::thread::scope(|scope| scope.spawn(|| world.step(0.1)).join().unwrap())?;

    let wall = world.wall(wall).unwrap();
    assert_eq!(count_shareable(world.bodies()), 1);
    assert_eq!(count_shareable(world.bodies_in(region)), 1);
    assert_eq!(count_shareable(world.contacts(ball)), 0);
    assert_eq!(count_shareable(world.walls()), 1);
    assert_eq!(count_shareable(world.sensors()), 1);
    assert_eq!(count_shareable(wall.pieces()), 4);
    assert_eq!(count_shareable(wall.interpolated_pieces(0.5)), 4);
    assert_eq!(count_shareable(Wall::pieces(&wall)), 4);
    assert_eq!(count_shareable(region.pieces()), 1);
    Ok(())
}

#[test]
fn type_parameters_keep_their_defaults() {
    macro_rules! assert_f32 {
        ($($name:ident)*) => {
            $(assert_eq!(TypeId::of::<carom::$name>(), TypeId::of::<carom::$name<f32>>());)*
        };
    }
    assert_f32!(AnyWorld Body BodyRef CastHit Contact Event FixedStep Hit Meeting Piece Preview);
    assert_f32!(Region Touch Vec2 Wall WallRef);
    assert_f32!(Heap World);
    assert_eq!(TypeId::of::<ArrayGrid>(), TypeId::of::<ArrayGrid<f32, 32>>());
    assert_eq!(TypeId::of::<ArrayWorld>(), TypeId::of::<ArrayWorld<f32, 32, 8, 16, 3, 20>>());
}

#[test]
fn a_games_own_balls_can_change_while_their_pairs_are_read() {
    struct Ball {
        body: Body,
        health: f32,
    }
    impl AsMut<Body> for Ball {
        fn as_mut(&mut self) -> &mut Body {
            &mut self.body
        }
    }
    let ball = |x| Ball { body: Body::new([x, 0.0], 1.0).with_mass(1.0), health: 10.0 };
    let mut balls = vec![ball(0.0), ball(2.0)];

    let mut grid = carom::broadphase::Grid::new();
    for &(i, _) in grid.pairs(balls.iter().map(|ball| &ball.body)) {
        balls[i].body.velocity.x = 3.0;
    }
    carom::resolve_all(&mut balls, &mut grid, |(_, a), (_, _), contact| {
        a.health -= contact.impulse
    });
    assert_eq!(balls[0].health, 7.0);
}

#[test]
fn a_walls_options_can_be_read_back_and_undone() {
    let options = |wall: Wall| (wall.one_way(), wall.angle_limits(), wall.is_solid_outside());
    let plain = Wall::ring([0.0, 0.0], 1.0);
    assert_eq!(options(plain), (None, None, false));

    let mut wall = plain.with_one_way([0.0, 4.0]).with_angle_limits(-1.0, 2.0).with_solid_outside();
    assert_eq!(options(wall), (Some(Vec2::Y), Some((-1.0, 2.0)), true));

    wall.set_one_way(Vec2::ZERO).unwrap();
    wall.clear_angle_limits();
    wall.set_solid_outside(false).unwrap();
    assert_eq!(wall, plain);
}

#[test]
fn an_open_outline_has_no_outside() {
    let mut arc = Wall::arc([0.0, 0.0], 1.0, 0.0, PI);
    assert_eq!(
        (arc.set_solid_outside(true), arc.is_solid_outside()),
        (Err(carom::Error::NoOutside), false)
    );
}

#[test]
fn a_party_is_its_id_whatever_its_tag() {
    let mut world = carom::World::<f32>::new();
    let id = world.add(Body::new([2.0, 0.0], 0.5)).unwrap();
    let parties = [1, 2].map(|tag| {
        world.set_tag(id, tag).unwrap();
        world.cast_ray([0.0, 0.0], [9.0, 0.0], |_| true).unwrap().unwrap().other
    });
    assert_eq!(std::collections::HashSet::from(parties).len(), 1);
    assert!(id == parties[0] && parties[0] == carom::Id::Body(id));
    assert_eq!((parties[0].tag, world.tag(parties[0])), (1, Some(2)));
}

#[test]
fn an_id_survives_as_a_number_and_a_made_up_one_is_stale() {
    let mut world = carom::World::<f32>::new();
    let first = world.add(Body::new([0.0, 0.0], 0.5)).unwrap();
    world.remove(first);
    let second = world.add(Body::new([0.0, 0.0], 0.5)).unwrap();
    assert_eq!(carom::BodyId::from_bits(second.to_bits()), second);
    for bits in [first.to_bits(), 1, u64::MAX] {
        assert_eq!(world.set_tag(carom::BodyId::from_bits(bits), 1), Err(carom::Error::StaleId));
        assert!(world.wall(carom::WallId::from_bits(bits)).is_none());
        assert!(world.sensor(carom::SensorId::from_bits(bits)).is_none());
    }
}
