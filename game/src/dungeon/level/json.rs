//! The course's JSON format, as students really write it.

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast};

use super::blueprint::{Blueprint, Entity, Kind, LONGEST_SIDE, tally, too_large};
use crate::dungeon::Dungeon;
use crate::dungeon::goal::{DEEPEST_NESTING, Goal, Task};
use crate::engine::Level;
use crate::text::{Flaw, quoted};

fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, usize)> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let all = std::iter::from_fn(move || Some((scanner.scan().ok()??, scanner.token_end())));
    all.filter(|(token, _)| !matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)))
}

pub fn is_json(text: &str) -> bool {
    matches!(tokens(text).next(), Some((Token::OpenBrace, _))) || text.contains("\"entities\"")
}

/// Where the first object closes, if it does.
fn end_of_root(text: &str) -> Option<usize> {
    let mut depth = 0;
    tokens(text).find_map(|(token, end)| {
        depth += i64::from(token == Token::OpenBrace) - i64::from(token == Token::CloseBrace);
        (token == Token::CloseBrace && depth == 0).then_some(end)
    })
}

pub fn read(text: &str) -> Result<Level<Dungeon>, Flaw> {
    let (document, rest) = text.split_at(end_of_root(text).unwrap_or(text.len()));
    let parsed = parse_to_ast(document, &CollectOptions::default(), &ParseOptions::default()).map_err(|error| {
        Flaw::new(error.line_display(), format!("column {}: broken JSON: {}", error.column_display(), error.kind()))
    })?;
    let reader = Reader { line_starts: text.match_indices('\n').map(|(offset, _)| offset + 1).collect() };
    let Some(Value::Object(root)) = &parsed.value else {
        return Err(Flaw::new(1, "a dungeon is one JSON object, in braces"));
    };
    let mut blueprint = reader.blueprint(root)?;
    if tokens(rest).next().is_some() {
        blueprint
            .warnings
            .push(format!("line {}: the text after the closing brace is ignored", reader.line(document.len())));
    }
    let words =
        |name| field(root, name).and_then(Value::as_string_lit).map(|text| text.value.to_string()).unwrap_or_default();
    Ok(Level { title: words("title"), intro: words("intro"), ..blueprint.build(text.to_owned())? })
}

/// A name in lower case, without separators.
fn folded(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '-' | '_' | ' ')).flat_map(char::to_lowercase).collect()
}

/// As in JavaScript the last of several counts, and `null` is as good as none.
fn field<'a>(object: &'a Object<'a>, name: &str) -> Option<&'a Value<'a>> {
    let is_named = |found: &str| found == name || (found.len() >= name.len() && folded(found) == name);
    let value = &object.properties.iter().rfind(|property| is_named(property.name.as_str()))?.value;
    value.as_null_keyword().is_none().then_some(value)
}

fn scalar<'a>(value: &'a Value) -> Option<&'a str> {
    value.as_number_lit().map(|number| number.value).or_else(|| Some(value.as_string_lit()?.value.trim()))
}

fn whole_number(value: &Value) -> Option<i64> {
    scalar(value)?.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

fn kind(name: &str) -> Option<Kind> {
    Some(match folded(name).as_str() {
        "player" => Kind::Player,
        "wall" => Kind::Wall,
        "exit" => Kind::Exit,
        "treasure" => Kind::Treasure,
        "key" => Kind::Key,
        "door" => Kind::Door,
        "boulder" => Kind::Boulder,
        "switch" | "floorswitch" => Kind::Switch,
        "portal" => Kind::Portal,
        "enemy" => Kind::Enemy,
        "sword" | "weapon" => Kind::Sword,
        "invincibility" | "potion" => Kind::Potion,
        _ => return None,
    })
}

/// What a character of `"picture"` stands for.
fn pictured(character: char) -> Option<&'static [Kind]> {
    Some(match character {
        '.' | ' ' => &[],
        '@' => &[Kind::Player],
        '#' => &[Kind::Wall],
        '>' => &[Kind::Exit],
        '$' => &[Kind::Treasure],
        '0' => &[Kind::Boulder],
        '_' => &[Kind::Switch],
        '*' => &[Kind::Boulder, Kind::Switch],
        'x' => &[Kind::Enemy],
        '|' => &[Kind::Sword],
        '!' => &[Kind::Potion],
        'a'..='h' => &[Kind::Key],
        'A'..='H' => &[Kind::Door],
        '1'..='9' => &[Kind::Portal],
        _ => return None,
    })
}

struct Reader {
    /// Of every line but the first.
    line_starts: Vec<usize>,
}

impl Reader {
    fn line(&self, offset: usize) -> usize {
        1 + self.line_starts.partition_point(|&start| start <= offset)
    }

    fn flaw(&self, at: &impl Ranged, cause: impl std::fmt::Display) -> Flaw {
        Flaw::new(self.line(at.start()), cause)
    }

    fn list<'a>(&self, object: &'a Object<'a>, name: &str) -> Result<Option<&'a [Value<'a>]>, Flaw> {
        let list = |value: &'a Value<'a>| {
            value.as_array().ok_or_else(|| self.flaw(value, format!("\"{name}\" must be a list")))
        };
        field(object, name).map(|value| Ok(&list(value)?.elements[..])).transpose()
    }

    fn blueprint(&self, root: &Object) -> Result<Blueprint, Flaw> {
        let side = |value: &Value| match whole_number(value) {
            Some(side @ 1..=LONGEST_SIDE) => Ok(side),
            Some(1..) => Err(too_large(self.line(value.start()))),
            _ => Err(self.flaw(value, "the width and height must be whole numbers, 1 or more")),
        };
        let mut with_idle_subgoals = Vec::new();
        let mut blueprint = Blueprint {
            line: self.line(root.start()),
            width: field(root, "width").map(side).transpose()?,
            height: field(root, "height").map(side).transpose()?,
            goal: field(root, "goalcondition").map(|goal| self.goal(goal, 1, &mut with_idle_subgoals)).transpose()?,
            ..Blueprint::default()
        };
        let picture = field(root, "picture").and_then(Value::as_array).map(|rows| &rows.elements[..]);
        let entities = self.list(root, "entities")?.or(picture.map(|_| &[][..]));
        let mut invented = Vec::new();
        for value in entities.ok_or_else(|| self.flaw(root, "the dungeon has no \"entities\" list"))? {
            match self.entity(value)? {
                Ok(entity) => blueprint.entities.push(entity),
                Err(name) => invented.push(name),
            }
        }
        blueprint.warn("left out entities of unknown types", tally(invented.into_iter()));
        blueprint.warn("only AND and OR have subgoals, so left out those of", tally(with_idle_subgoals.into_iter()));
        picture.map_or(Ok(()), |rows| self.picture(rows, &mut blueprint))?;
        Ok(blueprint)
    }

    /// The inner error is the name of a type that this game does not have.
    fn entity(&self, value: &Value) -> Result<Result<Entity, String>, Flaw> {
        let object = value.as_object().ok_or_else(|| self.flaw(value, "an entity must be an object, in braces"))?;
        let name =
            field(object, "type").and_then(scalar).ok_or_else(|| self.flaw(value, "this entity has no \"type\""))?;
        let Some(kind) = kind(name) else { return Ok(Err(name.to_owned())) };
        let coordinate = |axis| {
            let given = field(object, axis);
            given.and_then(whole_number).ok_or_else(|| {
                self.flaw(given.unwrap_or(value), format!("this {name} needs a whole number as its \"{axis}\""))
            })
        };
        let id = field(object, "id").filter(|_| matches!(kind, Kind::Key | Kind::Door | Kind::Portal));
        let id = id.map(|id| {
            let number =
                whole_number(id).filter(|number| number.unsigned_abs() < 1 << 53).map(|number| number.to_string());
            number
                .or(scalar(id).map(str::to_owned))
                .ok_or_else(|| self.flaw(id, "an \"id\" must be a number or a string"))
        });
        Ok(Ok(Entity {
            kind,
            x: coordinate("x")?,
            y: coordinate("y")?,
            id: id.transpose()?.unwrap_or_default(),
            line: self.line(value.start()),
        }))
    }

    fn picture(&self, rows: &[Value], blueprint: &mut Blueprint) -> Result<(), Flaw> {
        let mut width = 1;
        for (y, row) in (0..).zip(rows) {
            let line = self.line(row.start());
            let cells = row.as_string_lit().ok_or_else(|| Flaw::new(line, "a row of the picture must be a string"))?;
            for (x, character) in (0..).zip(cells.value.chars()) {
                let unknown =
                    || Flaw::new(line, format!("{} means nothing in a picture", quoted(&character.to_string())));
                if x.max(y) >= LONGEST_SIDE {
                    return Err(too_large(line));
                }
                let id = character.to_ascii_lowercase().to_string();
                let entities = pictured(character).ok_or_else(unknown)?.iter().map(|&kind| Entity {
                    kind,
                    x,
                    y,
                    id: id.clone(),
                    line,
                });
                blueprint.entities.extend(entities);
                width = width.max(x + 1);
            }
        }
        blueprint.width.get_or_insert(width);
        blueprint.height.get_or_insert(rows.len().max(1) as i64);
        Ok(())
    }

    fn goal(&self, value: &Value, depth: usize, with_idle_subgoals: &mut Vec<String>) -> Result<Goal, Flaw> {
        let object = value.as_object();
        let name = object.map_or(Some(value), |object| field(object, "goal"));
        let (name, place) = name
            .and_then(scalar)
            .zip(name)
            .ok_or_else(|| self.flaw(value, "a goal looks like {\"goal\": \"exit\"}"))?;
        let mut parts = || {
            if depth > DEEPEST_NESTING {
                return Err(self.flaw(value, format!("goals are nested deeper than the limit of {DEEPEST_NESTING}")));
            }
            let parts = object
                .map(|object| self.list(object, "subgoals"))
                .transpose()?
                .flatten()
                .filter(|parts| !parts.is_empty());
            let parts =
                parts.ok_or_else(|| self.flaw(value, format!("the goal {name} needs a list of \"subgoals\"")))?;
            parts.iter().map(|part| self.goal(part, depth + 1, with_idle_subgoals)).collect()
        };
        let goal = match folded(name).as_str() {
            "exit" => Goal::Task(Task::Exit),
            "enemies" => Goal::Task(Task::Enemies),
            "boulders" | "switches" => Goal::Task(Task::Boulders),
            "treasure" => Goal::Task(Task::Treasure),
            "and" => Goal::All(parts()?),
            "or" => Goal::Any(parts()?),
            _ => {
                return Err(self.flaw(
                    place,
                    format!("unknown goal {}; use exit, enemies, boulders, treasure, AND or OR", quoted(name)),
                ));
            }
        };
        let subgoals = object.and_then(|object| field(object, "subgoals")?.as_array());
        if matches!(goal, Goal::Task(_)) && subgoals.is_some_and(|list| !list.elements.is_empty()) {
            with_idle_subgoals.push(name.to_owned());
        }
        Ok(goal)
    }
}
