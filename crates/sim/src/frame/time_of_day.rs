//! A time on the clock.

use std::fmt;
use std::str::FromStr;

/// A time from 00:00 to 23:59. The sun rises at 06:00 and sets at 18:00.
///
/// ```
/// use safari_sim::TimeOfDay;
///
/// assert_eq!("6:30".parse().ok(), TimeOfDay::new(6, 30));
/// assert_eq!("6:30 pm".parse::<TimeOfDay>()?.to_string(), "18:30");
/// # Ok::<(), safari_sim::TimeOfDayError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "String", into = "String"))]
pub struct TimeOfDay {
    hour: u8,
    minute: u8,
}

/// Some text is not a [`TimeOfDay`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give a time from 00:00 to 23:59, such as 06:30")]
#[non_exhaustive]
pub struct TimeOfDayError;

impl TimeOfDay {
    /// `None` if the hour is over 23 or the minute is over 59.
    pub const fn new(hour: u8, minute: u8) -> Option<Self> {
        if hour < 24 && minute < 60 { Some(Self { hour, minute }) } else { None }
    }

    /// The hours since midnight.
    pub fn hours(self) -> f64 {
        f64::from(self.hour) + f64::from(self.minute) / 60.0
    }
}

impl FromStr for TimeOfDay {
    type Err = TimeOfDayError;

    fn from_str(text: &str) -> Result<Self, TimeOfDayError> {
        parse(&text.trim().to_ascii_lowercase()).ok_or(TimeOfDayError)
    }
}

fn parse(text: &str) -> Option<TimeOfDay> {
    let half_day = [("am", 0), ("pm", 12)]
        .into_iter()
        .find_map(|(suffix, start)| Some((text.strip_suffix(suffix)?, start)));
    let (hour, minute) = half_day.map_or(text, |(rest, _)| rest).trim_end().split_once(':')?;
    let minute = minute.strip_suffix(":00").unwrap_or(minute);
    let (hour, minute): (u8, u8) =
        (hour.parse().ok()?, minute.parse().ok().filter(|_| minute.len() == 2)?);
    match half_day {
        Some((_, start)) => {
            TimeOfDay::new(start + hour % 12, minute).filter(|_| (1..=12).contains(&hour))
        }
        None => TimeOfDay::new(hour, minute),
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.hour, self.minute)
    }
}

#[cfg(feature = "serde")]
impl TryFrom<String> for TimeOfDay {
    type Error = TimeOfDayError;

    fn try_from(text: String) -> Result<Self, TimeOfDayError> {
        text.parse()
    }
}

#[cfg(feature = "serde")]
impl From<TimeOfDay> for String {
    fn from(time: TimeOfDay) -> Self {
        time.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_reads_as_people_type_it() {
        let read = |text: &str| text.parse().ok().map(|time: TimeOfDay| time.to_string());
        for (typed, time) in [
            ("0:00", "00:00"),
            (" 23:59 ", "23:59"),
            ("06:30:00", "06:30"),
            ("12:05 AM", "00:05"),
            ("12:05pm", "12:05"),
        ] {
            assert_eq!(read(typed).as_deref(), Some(time));
        }
        for typed in
            ["", "6", "24:00", "6:60", "6:5", "-1:00", "6.30", "13:00 pm", "6:30:15", "noon"]
        {
            assert_eq!(read(typed), None, "{typed}");
        }
    }
}
