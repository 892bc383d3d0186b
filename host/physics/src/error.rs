//! What physics refuses, and what can go wrong in a step.

/// A shape, body or joint that cannot be simulated.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum PhysicsError {
    /// The shape has no length or no area, or an outline that makes no sense.
    #[error("{0}")]
    Degenerate(&'static str),
    /// The outline is past its limit.
    #[error("a {0} has at most {1} points")]
    TooManyPoints(&'static str, usize),
    /// The model is past its limit.
    #[error("a collider is made from at most {0} triangles")]
    TooManyTriangles(usize),
    /// The node is not in the simulation.
    #[error("the node has no body")]
    NoBody,
    /// The joint has been removed.
    #[error("there is no such joint")]
    NoJoint,
    /// The body's node is where single precision cannot follow.
    #[error("is more than {0:e} from the origin, so it has left the simulation")]
    OutOfRange(f64),
    /// The solver arrived at infinity or NaN.
    #[error("has left the simulation, because its motion is no longer finite; check its mass, joints and forces")]
    NotFinite,
}
