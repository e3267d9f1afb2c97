//! A session as text: its levels, the accepted actions and the cursor. `docs/scripting.md` describes the format.

mod blocks;

use std::sync::Arc;

use blocks::{Block, Writer};

use super::{Level, Move, Rules, Session};
use crate::text::{Flaw, quoted};

const GIVE_UP: &str = "give-up";
const TAG: &str = "tag.";

/// What is needed to write a record, cheap to take and safe to send to another thread.
pub struct Snapshot<G: Rules> {
    levels: Arc<[Level<G>]>,
    fields: Vec<(&'static str, String)>,
    moves: Vec<Move<G::Action>>,
}

impl<G: Rules> Snapshot<G> {
    pub fn of(session: &Session<G>) -> Self {
        let finished: Vec<_> = session.finished.iter().map(usize::to_string).collect();
        let fields = vec![
            ("game", G::NAME.to_owned()),
            ("level", session.number().to_string()),
            ("finished", finished.join(" ")),
            ("helped", session.helped.to_string()),
            ("cursor", session.history.cursor().to_string()),
        ];
        Self { levels: session.levels.clone(), fields, moves: session.history.moves().to_vec() }
    }

    pub fn to_text(&self) -> String {
        let mut writer = Writer::new();
        writer.block("session", &self.fields, std::iter::empty::<&str>());
        for level in self.levels.iter() {
            let tags: Vec<_> = level.tags.iter().map(|(name, value)| (format!("{TAG}{name}"), value)).collect();
            let mut fields = vec![("title", level.title.clone())];
            fields.extend(level.par.map(|par| ("par", par.to_string())));
            fields.extend(tags.iter().map(|(name, value)| (name.as_str(), (*value).clone())));
            writer.block("level", &fields, level.text.lines());
        }
        let moves = self.moves.iter().map(|played| match played {
            Move::Act(action) => action.to_string(),
            Move::GiveUp => GIVE_UP.to_owned(),
        });
        writer.block("moves", &[], moves);
        writer.finish()
    }
}

/// A record whose layout is whole, and whose game is not yet known.
pub struct Record<'a> {
    blocks: Vec<Block<'a>>,
}

impl<'a> Record<'a> {
    pub fn read(text: &'a str) -> Result<Self, Flaw> {
        let blocks = blocks::read(text)?;
        let last = blocks.len().saturating_sub(1).max(2);
        for index in 0..=last {
            let expected = if index == 0 {
                "session"
            } else if index < last {
                "level"
            } else {
                "moves"
            };
            match blocks.get(index) {
                Some(block) if block.name == expected => {}
                Some(block) if (index, block.name) != (last, "level") => {
                    return Err(Flaw::new(block.line, format!("a '{expected}' block should begin here")));
                }
                _ => return Err(Flaw::new(text.lines().count(), "the record is cut short here")),
            }
        }
        Ok(Self { blocks })
    }

    pub fn check_unaltered(&self) -> Result<(), Flaw> {
        self.blocks.iter().find_map(|block| block.altered.clone()).map_or(Ok(()), Err)
    }

    /// The game's name, and the line that gives it.
    pub fn game(&self) -> Result<(String, usize), Flaw> {
        Ok((self.blocks[0].required("game")?, self.blocks[0].line_of("game")))
    }

    /// Plays every move again through the rules.
    pub fn session<G: Rules>(&self) -> Result<Session<G>, Flaw> {
        let [head, levels @ .., moves] = &self.blocks[..] else { unreachable!("`read` checks the blocks") };
        let levels = levels.iter().map(read_level).collect::<Result<Vec<_>, _>>()?;
        let out_of_range = |key| Flaw::new(head.line_of(key), format!("'{key}' is out of range"));
        let current = head.required::<usize>("level")?.checked_sub(1).filter(|&index| index < levels.len());
        let mut session = Session::new(levels, current.ok_or_else(|| out_of_range("level"))?);
        let finished = head.required::<String>("finished")?;
        let scores = finished.split_whitespace().map(|score| score.parse::<u32>().map(|score| score as usize));
        session.finished = scores.collect::<Result<_, _>>().map_err(|_| out_of_range("finished"))?;
        session.helped = head.required("helped")?;
        let remark = if moves.altered.is_some() { "; the moves were changed after they were saved" } else { "" };
        for &(line, word) in &moves.body {
            let bad_move =
                |why: String| Flaw::new(line, format!("the move {} cannot be played: {why}{remark}", quoted(word)));
            let played = if word == GIVE_UP { Ok(Move::GiveUp) } else { word.parse::<G::Action>().map(Move::Act) };
            session
                .history
                .play(played.map_err(|why| bad_move(why.to_string()))?)
                .map_err(|why| bad_move(why.to_string()))?;
        }
        self.check_unaltered()?;
        let cursor = Some(head.required("cursor")?).filter(|&cursor| cursor <= moves.body.len());
        session.history.seek(cursor.ok_or_else(|| out_of_range("cursor"))?);
        Ok(session)
    }
}

fn read_level<G: Rules>(block: &Block) -> Result<Level<G>, Flaw> {
    let text: String = block.body.iter().flat_map(|&(_, line)| [line, "\n"]).collect();
    let in_record = |flaw: Flaw| Flaw {
        line: block.body.get(flaw.line.saturating_sub(1)).map_or(block.line, |line| line.0),
        ..flaw
    };
    let level = G::read(&text).map_err(in_record)?.swap_remove(0);
    block.altered.clone().map_or(Ok(()), Err)?;
    let tags =
        block.fields.iter().filter_map(|&(_, key, value)| Some((key.strip_prefix(TAG)?.to_owned(), value.to_owned())));
    Ok(Level { title: block.required("title")?, par: block.optional("par")?, tags: tags.collect(), ..level })
}
