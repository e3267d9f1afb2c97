//! What a file holds that the game does not read, and would be lost by writing the dungeon anew.

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::syntax::{end_of_root, field, normalized};
use super::{Source, parse_object, read_blueprint};
use crate::dungeon::level::blueprint::Kind;
use crate::text::quoted;

const ROOT_FIELDS: [&str; 7] = ["width", "height", "entities", "picture", "goalcondition", "title", "intro"];
const ENTITY_FIELDS: [&str; 4] = ["type", "x", "y", "id"];
const GOAL_FIELDS: [&str; 2] = ["goal", "subgoals"];

/// The first such thing, in words that follow "it has". The text is a dungeon of that size.
pub fn left_out(text: &str, width: u16, height: u16) -> Option<String> {
    let (document, rest) = text.split_at(end_of_root(text)?);
    if !rest.trim().is_empty() {
        return Some("text after its closing brace".into());
    }
    if has_comment(document) {
        return Some("a comment".into());
    }
    let root = parse_object(document).ok()?;
    let list = field(&root, "entities").and_then(Value::as_array).map_or(&[][..], |list| &list.elements);
    let in_entity = list.iter().filter_map(Value::as_object).find_map(|entity| unknown_field(entity, &ENTITY_FIELDS));
    let in_goal = field(&root, "goalcondition").and_then(unknown_field_of_goal);
    if let Some(name) = unknown_field(&root, &ROOT_FIELDS).or(in_entity).or(in_goal) {
        return Some(format!("the field {}", quoted(&name)));
    }
    let blueprint = read_blueprint(&Source::new(text), &root).ok()?;
    let is_on_grid = |x, y| (0..i64::from(width)).contains(&x) && (0..i64::from(height)).contains(&y);
    if !blueprint.entities.iter().all(|entity| is_on_grid(entity.x, entity.y)) {
        return Some("entities outside the grid".into());
    }
    let mut portals: Vec<_> = blueprint
        .entities
        .iter()
        .filter(|entity| entity.kind == Kind::Portal)
        .map(|portal| (portal.x, portal.y, &portal.id))
        .collect();
    portals.sort_unstable();
    portals.dedup();
    if portals.array_windows().any(|[one, other]| (one.0, one.1) == (other.0, other.1)) {
        return Some("two portals on one cell".into());
    }
    let is_whole = blueprint.warnings.into_vec().is_empty();
    (!is_whole).then(|| "entities or goals that the game leaves out".into())
}

fn has_comment(text: &str) -> bool {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    std::iter::from_fn(|| scanner.scan().ok()?)
        .any(|token| matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)))
}

fn unknown_field(object: &Object, known: &[&str]) -> Option<String> {
    let mut names = object.properties.iter().map(|property| property.name.as_str());
    names.find(|name| !known.contains(&normalized(name).as_str())).map(str::to_owned)
}

fn unknown_field_of_goal(goal: &Value) -> Option<String> {
    let object = goal.as_object()?;
    let subgoals = field(object, "subgoals").and_then(Value::as_array);
    unknown_field(object, &GOAL_FIELDS).or_else(|| subgoals?.elements.iter().find_map(unknown_field_of_goal))
}
