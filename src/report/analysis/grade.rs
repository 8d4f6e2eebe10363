//! The names of the grades.

use crate::analysis::Grade;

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
