//! Where things stand in a world, and the file that a teacher can edit.

use std::fmt;

use serde::Deserialize;
use toml::Spanned;

use super::vector::Vector;
use super::world::{SIZE, START, TOKENS, TOUCH_SQUARED};
use crate::text::{Flaw, from_toml};

pub const MOST_MINES: usize = 20;
pub const FIRST_MINE: Vector = Vector::new(512.0, 50.0);

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub repulsors: [Vector; 3],
    pub tokens: [Vector; TOKENS],
    pub mines: Vec<Vector>,
}

type Points = Spanned<Vec<Spanned<Vec<f64>>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    repulsors: Points,
    tokens: Points,
    mines: Points,
}

impl Layout {
    pub fn read(text: &str) -> Result<Self, Flaw> {
        let text = &text.to_ascii_lowercase();
        let file: File = from_toml(text)?;
        let point = |point: &Spanned<Vec<f64>>| match point.get_ref()[..] {
            [x, y] if (0.0..=SIZE.x).contains(&x) && (0.0..=SIZE.y).contains(&y) => Ok(Vector::new(x, y)),
            _ => Err(Flaw::at(
                text,
                point.span().start,
                format!("a place is [x, y], from [0, 0] to [{}, {}]", SIZE.x, SIZE.y),
            )),
        };
        let points = |list: &Points| list.get_ref().iter().map(point).collect::<Result<Vec<_>, _>>();
        let miscount = |list: &Points, wanted: &str| {
            Flaw::at(text, list.span().start, format!("there must be {wanted}, not {}", list.get_ref().len()))
        };
        let layout = Self {
            repulsors: points(&file.repulsors)?.try_into().map_err(|_| miscount(&file.repulsors, "3 repulsors"))?,
            tokens: points(&file.tokens)?.try_into().map_err(|_| miscount(&file.tokens, "5 tokens"))?,
            mines: Some(points(&file.mines)?)
                .filter(|mines| mines.len() <= MOST_MINES)
                .ok_or_else(|| miscount(&file.mines, &format!("at most {MOST_MINES} mines")))?,
        };
        match (1..TOKENS).find(|&token| (layout.tokens[token] - START).squared() < TOUCH_SQUARED) {
            Some(token) => Err(Flaw::at(
                text,
                file.tokens.get_ref()[token].span().start,
                "this token touches the start, so no player could leave it",
            )),
            None => Ok(layout),
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            formatter,
            "# Places are [x, y] on {} by {}, from the top left. Players start at [{}, {}].",
            SIZE.x, SIZE.y, START.x, START.y
        )?;
        for (name, points) in [("repulsors", &self.repulsors[..]), ("tokens", &self.tokens), ("mines", &self.mines)] {
            let points: Vec<_> = points.iter().map(|point| format!("[{}, {}]", point.x, point.y)).collect();
            writeln!(formatter, "{name} = [{}]", points.join(", "))?;
        }
        Ok(())
    }
}
