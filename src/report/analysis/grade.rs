//! The names of the grades.

use crate::analysis::{CubeMove, Grade};

/// A grade as JSON and the catalogues name it.
pub(super) fn grade_key(grade: Grade) -> &'static str {
    match grade {
        Grade::Forced => "forced",
        Grade::Good => "good",
        Grade::Mistake => "mistake",
        Grade::Blunder => "blunder",
        Grade::Illegal => "illegal",
    }
}

pub(super) fn cube_move_key(made: CubeMove) -> &'static str {
    match made {
        CubeMove::NoDouble => "no-double",
        CubeMove::Double => "double",
        CubeMove::Take => "take",
        CubeMove::Beaver => "beaver",
        CubeMove::Drop => "drop",
        CubeMove::Resign { .. } => "resign",
    }
}
