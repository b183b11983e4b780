//! A picture's size, parsed from `WIDTHxHEIGHT`.

use std::fmt;
use std::str::FromStr;

/// In pixels. Neither side is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Size {
    pub(crate) const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sides = text.split_once(['x', 'X', '×']);
        match sides.map(|(width, height)| (width.trim().parse(), height.trim().parse())) {
            Some((Ok(0), Ok(_)) | (Ok(_), Ok(0))) => {
                Err("the width and the height must be above 0")
            }
            Some((Ok(width), Ok(height))) => Ok(Self { width, height }),
            _ => Err("write a size in whole pixels as WIDTHxHEIGHT, such as 1920x1080"),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_as_people_type_it() {
        for text in ["1920x1080", "1920X1080", "1920 × 1080"] {
            assert_eq!(text.parse(), Ok(Size::new(1920, 1080)));
        }
        for text in ["", "1920", "0x5", "5x0", "-1x5", "1.5x2", "1x2x3", "99999999999x1"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }
}
