//! Why a snapshot is refused.

use core::fmt;

use super::records::ScalarKind;
use super::version::TAGS;
use crate::Error;

#[derive(Debug)]
pub(super) enum Refusal {
    Version(u64),
    Scalar { saved: ScalarKind, wanted: ScalarKind },
    Value(Error),
    Inconsistent(&'static str),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Value(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(version) => {
                let newest = TAGS.len();
                write!(
                    f,
                    "the snapshot is of version {version}, but this carom reads up to {newest}"
                )
            }
            Self::Scalar { saved, wanted } => {
                write!(f, "the snapshot is of a world in {saved:?}, but this one is in {wanted:?}")
            }
            Self::Value(error) => error.fmt(f),
            Self::Inconsistent(fault) => write!(f, "the snapshot is inconsistent: {fault}"),
        }
    }
}

pub(super) fn ensure(holds: bool, fault: &'static str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Inconsistent(fault)) }
}
