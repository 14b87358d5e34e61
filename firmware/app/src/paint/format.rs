//! Numbers as text, without a heap and without the cost of core's float formatting.

use core::fmt;

/// One line of text.
pub type Text = heapless::String<64>;

/// Like `format!`, for a [`Text`]. What does not fit is left out.
macro_rules! text {
    ($($format:tt)*) => {{
        let mut text = $crate::paint::Text::new();
        let _ = core::fmt::Write::write_fmt(&mut text, format_args!($($format)*));
        text
    }};
}
pub(crate) use text;

/// A number with up to this many decimals. A large one gives up decimals to stay within five
/// digits, and then counts in thousands (`k`), millions (`M`) and so on.
#[derive(Clone, Copy)]
pub struct Fixed(pub f32, pub u32);

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TOO_LONG: f32 = 99_999.5;
        let (mut size, mut decimals) = (self.0.abs(), self.1);
        while decimals > 0 && size * 10_u32.pow(decimals) as f32 >= TOO_LONG {
            decimals -= 1;
        }
        for prefix in ["", "k", "M", "G", "T"] {
            if size < TOO_LONG {
                let one = 10_u32.pow(decimals);
                let digits = (size * one as f32 + 0.5) as u32;
                let sign = if self.0 < 0.0 && digits > 0 { "-" } else { "" };
                write!(f, "{sign}{}", digits / one)?;
                if decimals > 0 {
                    write!(f, ".{:01$}", digits % one, decimals as usize)?;
                }
                return f.write_str(prefix);
            }
            size /= 1000.0;
        }
        f.write_str("-")
    }
}

/// A [`Fixed`] without the zeros that end its decimals.
#[derive(Clone, Copy)]
pub struct Trimmed(pub f32, pub u32);

impl fmt::Display for Trimmed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = text!("{}", Fixed(self.0, self.1));
        f.write_str(match text.contains('.') {
            true => text.trim_end_matches('0').trim_end_matches('.'),
            false => &text,
        })
    }
}

/// A [`Fixed`] with this many digits in all, so that a changing reading keeps its width.
#[derive(Clone, Copy)]
pub struct Significant(pub f32, pub u32);

impl fmt::Display for Significant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(value, digits) = *self;
        let rounds_within = |decimals: &u32| {
            value.abs() * 10_u32.pow(*decimals) as f32 + 0.5 < 10_u32.pow(digits) as f32
        };
        Fixed(value, (0..digits).rev().find(rounds_within).unwrap_or(0)).fmt(f)
    }
}
