//! Reads and writes times, sizes and counts.

use std::time::Duration;

/// Splits `1.5 GB` into its number and its unit, in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    Some((number.parse().ok()?, unit.trim().to_lowercase()))
}

/// Reads `500ms`, `30s`, `5m`, `2h` or `7d`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let seconds = quantity(text).and_then(|(number, unit)| match unit.as_str() {
        "ms" => Some(number / 1000.0),
        "" | "s" | "sec" => Some(number),
        "m" | "min" => Some(number * 60.0),
        "h" => Some(number * 3600.0),
        "d" => Some(number * 86_400.0),
        _ => None,
    });
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| "give a time above zero, such as 500ms, 30s, 5m or 2h".to_owned())
}

/// Reads `48M`, `2G` or `1.5GiB`, in powers of 1,024. A bare number is bytes.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    let bytes = quantity(text).and_then(|(number, unit)| {
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
        let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix)?;
        Some((number * 1024f64.powi(power as i32)) as u64)
    });
    bytes.ok_or_else(|| "give a size such as 48M or 2G".to_owned())
}

/// A time to three figures or so.
pub fn duration(duration: Duration) -> String {
    let (seconds, whole) = (duration.as_secs_f64(), duration.as_secs());
    match whole {
        0 if seconds < 0.01 => format!("{:.1} ms", seconds * 1000.0),
        0 => format!("{:.0} ms", seconds * 1000.0),
        1..10 => format!("{seconds:.2} s"),
        10..600 => format!("{seconds:.1} s"),
        _ => format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
    }
}

/// A size in whole mebibytes.
pub fn bytes(bytes: u64) -> String {
    match bytes {
        ..1024 => format!("{bytes} bytes"),
        1024..0x10_0000 => format!("{} KiB", count(bytes.div_ceil(1 << 10))),
        _ => format!("{} MiB", count(bytes.div_ceil(1 << 20))),
    }
}

/// A number with commas between its thousands.
pub fn count(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times() {
        for (text, millis) in [("500ms", 500), ("30s", 30_000), ("30", 30_000), (" 1.5 M", 90_000), ("2h", 7_200_000)] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "0", "-1s", "soon", "1e9", "5 parsecs", "99999999999999999999999h"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes() {
        for (text, bytes) in [("48M", 48 << 20), ("2g", 2 << 30), ("1.5 GiB", 3 << 29), ("100MB", 100 << 20), ("7", 7)]
        {
            assert_eq!(parse_bytes(text), Ok(bytes), "{text}");
        }
        for text in ["", "G", "-2G", "2X", "1,5G"] {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
    }
}
