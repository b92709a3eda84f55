//! The rest of a line.

pub struct Text<'line>(pub &'line str);

impl<'line> Text<'line> {
    /// The next character that is no space.
    pub fn symbol(&mut self) -> Option<char> {
        let mut rest = self.0.trim_start().chars();
        let symbol = rest.next();
        self.0 = rest.as_str();
        symbol
    }

    /// Whether this comes next.
    pub fn take(&mut self, wanted: char) -> bool {
        self.0.strip_prefix(wanted).map(|rest| self.0 = rest).is_some()
    }

    /// What comes before `end`, which is passed too.
    pub fn until(&mut self, end: char) -> Result<&'line str, String> {
        let (before, after) = self.0.split_once(end).ok_or_else(|| format!("a `{end}` is missing"))?;
        self.0 = after;
        Ok(before)
    }

    /// A whole number if one comes next, in hexadecimal after `$`, `x` or `0x`.
    pub fn number(&mut self) -> Option<i32> {
        let mut rest = Self(self.0.trim_start());
        let hexadecimal = ["$", "0x", "x"].iter().find_map(|mark| rest.0.strip_prefix(mark));
        let radix = hexadecimal.map_or(10, |digits| {
            rest.0 = digits;
            16
        });
        let sign = usize::from(rest.0.starts_with(['+', '-']));
        let digits = rest.0[sign..].find(|digit: char| !digit.is_digit(radix)).map_or(rest.0.len(), |end| sign + end);
        let number = i32::from_str_radix(&rest.0[..digits], radix).ok().filter(|number| number.abs() <= 0xFFFF)?;
        self.0 = &rest.0[digits..];
        Some(number)
    }

    pub fn needed_number(&mut self) -> Result<i32, String> {
        self.number().ok_or_else(|| "a number up to 65,535 is missing".into())
    }

    pub fn count(&mut self) -> Result<u16, String> {
        u16::try_from(self.needed_number()?).map_err(|_| "a number is negative that cannot be".into())
    }
}
