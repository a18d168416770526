//! What the game has set for one ball, where few games set anything. A heap world has no room for these until
//! one does.

use crate::state::Settings;
use crate::{Body, Scalar, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules<T> {
    /// The acceleration that the hooks last gave it.
    pub field: Vec2<T>,
    pub max_speed: Option<T>,
    pub drag_scale: T,
    pub table_friction_scale: T,
    pub spin_locked: bool,
    pub material_wins: bool,
}

impl<T: Scalar> Rules<T> {
    pub const DEFAULT: Self = Self {
        field: Vec2::ZERO,
        max_speed: None,
        drag_scale: T::ONE,
        table_friction_scale: T::ONE,
        spin_locked: false,
        material_wins: false,
    };

    /// The nearest that a ball may be to `body`. A driven one goes as it is told.
    pub fn applied_to(&self, mut body: Body<T>) -> Body<T> {
        if !body.is_driven() {
            body.velocity =
                self.max_speed.map_or(body.velocity, |most| body.velocity.clamp_length_max(most));
            body.spin = if self.spin_locked { T::ZERO } else { body.spin };
        }
        body
    }

    /// The world's settings as this ball feels them.
    pub fn felt(&self, settings: &Settings<T>) -> Settings<T> {
        let scaled = |value: T, scale: T| (value * scale).at_most(T::WORLD_RANGE.1);
        Settings {
            drag: scaled(settings.drag, self.drag_scale),
            table_friction: scaled(settings.table_friction, self.table_friction_scale),
            ..*settings
        }
    }
}

/// A ball's [`Rules`] if they aren't the defaults, in a form that has no padding and may be all zero bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleSlot<T> {
    field: Vec2<T>,
    max_speed: T,
    scales: [T; 2],
    in_use: bool,
    has_max_speed: bool,
    spin_locked: bool,
    material_wins: bool,
}

impl<T: Scalar> RuleSlot<T> {
    pub const BLANK: Self = Self {
        field: Vec2::ZERO,
        max_speed: T::ZERO,
        scales: [T::ZERO; 2],
        in_use: false,
        has_max_speed: false,
        spin_locked: false,
        material_wins: false,
    };

    pub fn new(rules: Rules<T>) -> Self {
        Self {
            field: rules.field,
            max_speed: rules.max_speed.unwrap_or(T::ZERO),
            scales: [rules.drag_scale, rules.table_friction_scale],
            in_use: rules != Rules::DEFAULT,
            has_max_speed: rules.max_speed.is_some(),
            spin_locked: rules.spin_locked,
            material_wins: rules.material_wins,
        }
    }

    #[inline(always)]
    pub fn get(&self) -> Option<Rules<T>> {
        self.in_use.then(|| Rules {
            field: self.field,
            max_speed: self.has_max_speed.then_some(self.max_speed),
            drag_scale: self.scales[0],
            table_friction_scale: self.scales[1],
            spin_locked: self.spin_locked,
            material_wins: self.material_wins,
        })
    }
}
