//! Colour names, and the text colour that reads well on each.

use ratatui::style::Color;
use thiserror::Error;

use crate::text::quoted;

#[derive(Debug, Error, PartialEq, Eq)]
#[error(
    "{} is not a colour; use BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, one of those after LIGHT_, \
     GRAY, LIGHT_GRAY, ORANGE, PINK, NONE, #rrggbb or 0 to 255",
    quoted(.0)
)]
pub struct NotAColor(String);

/// `None` is the terminal's own colour.
pub fn parse(text: &str) -> Result<Option<Color>, NotAColor> {
    let name = normalized(text);
    if name == "none" {
        return Ok(None);
    }
    match named(&name).or_else(|| numeric(text.trim())) {
        Some(color) => Ok(Some(color)),
        None => Err(NotAColor(text.to_owned())),
    }
}

/// In lower case, as one word, and with one spelling for each part.
fn normalized(name: &str) -> String {
    let word = name.trim().to_lowercase().replace(['_', '-', ' '], "");
    word.replace("grey", "gray").replace("bright", "light")
}

fn named(name: &str) -> Option<Color> {
    let color = match name {
        "black" => Color::Black,
        "red" => Color::Red,
        "green" => Color::Green,
        "yellow" => Color::Yellow,
        "blue" => Color::Blue,
        "magenta" => Color::Magenta,
        "cyan" => Color::Cyan,
        "white" | "lightwhite" => Color::White,
        "gray" | "darkgray" | "lightblack" => Color::DarkGray,
        "lightgray" => Color::Gray,
        "lightred" => Color::LightRed,
        "lightgreen" => Color::LightGreen,
        "lightyellow" => Color::LightYellow,
        "lightblue" => Color::LightBlue,
        "lightmagenta" => Color::LightMagenta,
        "lightcyan" => Color::LightCyan,
        "orange" => Color::Indexed(208),
        "pink" => Color::Indexed(218),
        _ => return None,
    };
    Some(color)
}

/// `#rrggbb`, or a number in the palette.
fn numeric(text: &str) -> Option<Color> {
    let Some(hex) = text.strip_prefix('#') else {
        return text.parse().ok().map(Color::Indexed);
    };
    if hex.len() != 6 || !hex.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    u32::from_str_radix(hex, 16).ok().map(Color::from_u32)
}

/// Black or white, from the fixed part of the palette so that no theme or bold type changes it.
pub fn contrasting(background: Color) -> Color {
    const FIXED_BLACK: Color = Color::Indexed(16);
    const FIXED_WHITE: Color = Color::Indexed(231);
    if luminance(background) > 0.2 { FIXED_BLACK } else { FIXED_WHITE }
}

/// Whether text in one colour can be read on the other.
pub fn legible(ink: Color, background: Color) -> bool {
    const AMBIENT_LIGHT: f32 = 0.05;
    const LEAST_CONTRAST: f32 = 2.0;
    let ink = luminance(ink) + AMBIENT_LIGHT;
    let background = luminance(background) + AMBIENT_LIGHT;
    ink.max(background) / ink.min(background) >= LEAST_CONTRAST
}

/// From 0 for black to 1 for white.
fn luminance(color: Color) -> f32 {
    let [red, green, blue] = usual_rgb(color).map(|channel| (f32::from(channel) / 255.0).powi(2));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// As xterm shows it.
pub fn usual_rgb(color: Color) -> [u8; 3] {
    match color {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Black | Color::Indexed(0) | Color::Reset => [0x00, 0x00, 0x00],
        Color::Red | Color::Indexed(1) => [0xcd, 0x00, 0x00],
        Color::Green | Color::Indexed(2) => [0x00, 0xcd, 0x00],
        Color::Yellow | Color::Indexed(3) => [0xcd, 0xcd, 0x00],
        Color::Blue | Color::Indexed(4) => [0x00, 0x00, 0xee],
        Color::Magenta | Color::Indexed(5) => [0xcd, 0x00, 0xcd],
        Color::Cyan | Color::Indexed(6) => [0x00, 0xcd, 0xcd],
        Color::Gray | Color::Indexed(7) => [0xe5, 0xe5, 0xe5],
        Color::DarkGray | Color::Indexed(8) => [0x6f, 0x6f, 0x6f],
        Color::LightRed | Color::Indexed(9) => [0xff, 0x00, 0x00],
        Color::LightGreen | Color::Indexed(10) => [0x00, 0xff, 0x00],
        Color::LightYellow | Color::Indexed(11) => [0xff, 0xff, 0x00],
        Color::LightBlue | Color::Indexed(12) => [0x5c, 0x5c, 0xff],
        Color::LightMagenta | Color::Indexed(13) => [0xff, 0x00, 0xff],
        Color::LightCyan | Color::Indexed(14) => [0x00, 0xff, 0xff],
        Color::White | Color::Indexed(15) => [0xff, 0xff, 0xff],
        Color::Indexed(index @ 16..232) => cube_rgb(index - 16),
        Color::Indexed(index @ 232..) => gray_rgb(index - 232),
    }
}

/// A colour of the palette's cube, whose number has one digit in base 6 for each channel.
fn cube_rgb(number: u8) -> [u8; 3] {
    let levels = [number / 36, number / 6 % 6, number % 6];
    levels.map(|level| if level == 0 { 0 } else { 55 + 40 * level })
}

/// One of the 24 grays that end the palette.
fn gray_rgb(number: u8) -> [u8; 3] {
    [8 + 10 * number; 3]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_are_names_in_any_case_hex_or_palette_numbers() {
        assert_eq!(parse("Red"), Ok(Some(Color::Red)));
        assert_eq!(parse("light_gray "), Ok(Some(Color::Gray)));
        assert_eq!(parse("#10A0ff"), Ok(Some(Color::Rgb(16, 160, 255))));
        assert_eq!(parse("255"), Ok(Some(Color::Indexed(255))));
        assert_eq!(parse("none"), Ok(None));
        for bad in ["256", "-1", "#fff", "#+12345", "reddish", ""] {
            assert!(parse(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn every_palette_colour_gets_legible_text() {
        for background in (0..=255).map(Color::Indexed) {
            assert!(legible(contrasting(background), background), "{background}");
        }
    }
}
