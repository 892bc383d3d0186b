//! What describes bodies, colliders and joints in any dimension.

/// What moves a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BodyType {
    /// Forces and contacts.
    Dynamic,
    /// Its velocity, and scripts that move its node. Nothing stops it.
    Kinematic,
    /// Nothing.
    Static,
    /// Its velocity and gravity. It slides along what is in its way.
    Character,
}

/// A body, apart from its colliders and its motion.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BodySettings {
    /// What moves it.
    pub kind: BodyType,
    /// Replaces the mass that follows from its colliders' densities.
    pub mass: Option<f64>,
    /// Multiplies gravity.
    pub gravity_scale: f64,
    /// The share of its velocity that it loses per second, roughly.
    pub damping: f64,
    /// The same for its angular velocity.
    pub angular_damping: f64,
    /// Whether nothing but a script turns it.
    pub fixed_rotation: bool,
    /// Whether its path is swept against moving bodies, as well as static ones.
    pub continuous: bool,
    /// Whether the simulation may leave it alone while it rests.
    pub can_sleep: bool,
    /// The steepest floor of a character, in radians.
    pub max_slope: f64,
    /// The highest ledge that a character walks onto.
    pub step_height: f64,
    /// Whether a character knows neither gravity nor floors. If absent: whether the world has no gravity.
    pub top_down: Option<bool>,
}

/// A collider, apart from its shape.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Surface {
    /// What reports call it.
    pub label: Label,
    /// The bits of the layers that it meets.
    pub mask: u32,
    /// A pair has the geometric mean of its two.
    pub friction: f64,
    /// A pair has the greater of its two.
    pub bounce: f64,
    /// Multiplies its mass.
    pub density: f64,
    /// Whether it reports contacts and stops nothing.
    pub sensor: bool,
    /// Whether it stops only what comes from above.
    pub one_way: bool,
}

/// How scripts tell one collider from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Label {
    /// The number of its name.
    pub name: u32,
    /// The bit of its layer.
    pub layer: u32,
}

impl Surface {
    /// Whether each is on a layer that the other meets.
    pub fn meets(&self, other: &Surface) -> bool {
        self.mask & other.label.layer != 0 && other.mask & self.label.layer != 0
    }
}

/// How a joint holds two bodies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JointType {
    /// Rigidly.
    Fixed,
    /// Free to turn about a point or, in space, an axis.
    Hinge,
    /// Free to turn every way about a point.
    Ball,
    /// Free to move along an axis.
    Slider,
    /// Pulled and pushed toward a distance.
    Spring,
    /// No further apart than a distance.
    Rope,
}

/// What can change while a joint holds.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct JointSettings {
    /// The least and the most that a hinge turns, or a slider moves.
    pub limits: Option<[f64; 2]>,
    /// How fast a hinge turns, a slider moves, or a spring or rope grows. Absent for no motor.
    pub motor_speed: Option<f64>,
    /// The most force or torque of a hinge's or slider's motor.
    pub motor_force: Option<f64>,
    /// A spring's force for each unit of stretch.
    pub stiffness: f64,
    /// A spring's force for each unit of speed.
    pub damping: f64,
    /// Whether the two bodies collide with each other.
    pub collide: bool,
    /// False while it is paused.
    pub is_holding: bool,
}
