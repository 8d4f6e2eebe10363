//! The text around the numbers of a written step, so that another step can be written like it.

use std::ops::Range;

use crate::record::Segment;

/// What the second number of a step is.
#[derive(Clone, Copy)]
enum Second {
    Point,
    /// As in `24(6)`.
    Distance,
    /// A checker is borne off, as in `5/off` or `off 5`.
    Absent,
}

#[derive(Clone, Copy)]
pub(super) struct StepShape<'a> {
    before: &'a str,
    between: &'a str,
    after: &'a str,
    second: Second,
    /// It is 1 where the record counts its points from 0.
    offset: u8,
}

/// The first number at or after `start`, and where it stands.
fn number_from(text: &str, start: usize) -> Option<(u8, Range<usize>)> {
    let start = start + text[start..].find(|sign: char| sign.is_ascii_digit())?;
    let length = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let place = start..start + length;
    Some((text[place.clone()].parse().ok()?, place))
}

impl<'a> StepShape<'a> {
    pub const USUAL: StepShape<'static> = StepShape {
        before: "",
        between: "/",
        after: "",
        second: Second::Point,
        offset: 0,
    };

    /// `None` if the text does not begin its numbers with the point that the checker leaves.
    pub fn of(segment: &Segment, text: &'a str) -> Option<StepShape<'a>> {
        let (from, first) = number_from(text, 0)?;
        let offset = segment
            .from
            .checked_sub(from)
            .filter(|&offset| offset <= 1)?;
        let mut shape = StepShape {
            before: &text[..first.start],
            between: &text[first.end..],
            after: "",
            second: Second::Absent,
            offset,
        };
        if segment.to == Segment::OFF || segment.to == 0 {
            return Some(shape);
        }
        let (second, place) = number_from(text, first.end)?;
        shape.between = &text[first.end..place.start];
        shape.after = &text[place.end..];
        shape.second = if segment.to.checked_sub(second) == Some(offset) {
            Second::Point
        } else {
            Second::Distance
        };
        Some(shape)
    }

    pub fn bears_off(&self) -> bool {
        matches!(self.second, Second::Absent)
    }

    /// The points are in the record's numbering.
    pub fn written(&self, from: u8, to: u8, distance: u8) -> String {
        let second = match self.second {
            Second::Point => to.saturating_sub(self.offset).to_string(),
            Second::Distance => distance.to_string(),
            Second::Absent => String::new(),
        };
        self.with_second(from, &second)
    }

    /// With any text in the place of the second number.
    pub fn with_second(&self, from: u8, second: &str) -> String {
        let from = from.saturating_sub(self.offset);
        format!(
            "{}{from}{}{second}{}",
            self.before, self.between, self.after
        )
    }
}
