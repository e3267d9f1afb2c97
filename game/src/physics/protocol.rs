//! The wire, byte for byte as the original Java server has it.

use super::world::{Command, Object, TOKENS};

pub const COMMAND_LENGTH: usize = 5;
const FIRST_EXTRA_MINE: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    Object(Object),
    CurrentToken(Object),
    Warning(Object),
}

fn id(object: Object) -> [u8; 4] {
    let id = match object {
        Object::Repulsor(index) => index,
        Object::Token(0) => 3,
        Object::Mine(0) => 4,
        Object::Token(index) => 4 + index,
        Object::Mine(index) => FIRST_EXTRA_MINE - 1 + index,
    };
    (id as i32).to_be_bytes()
}

fn object(id: [u8; 4]) -> Option<Object> {
    Some(match usize::try_from(i32::from_be_bytes(id)).ok()? {
        index @ 0..3 => Object::Repulsor(index),
        3 => Object::Token(0),
        4 => Object::Mine(0),
        id @ 5..FIRST_EXTRA_MINE => Object::Token(id - 4),
        id => Object::Mine(id + 1 - FIRST_EXTRA_MINE),
    })
}

/// The objects in the order of their ids, then the first token.
pub fn greeting(mines: usize) -> Vec<u8> {
    let mut objects: Vec<_> = (0..3)
        .map(Object::Repulsor)
        .chain((0..TOKENS).map(Object::Token))
        .chain((0..mines).map(Object::Mine))
        .collect();
    objects.sort_by_key(|&object| id(object));
    objects
        .into_iter()
        .map(Message::Object)
        .chain([Message::CurrentToken(Object::Token(0))])
        .flat_map(Message::encode)
        .collect()
}

impl Message {
    pub fn encode(self) -> Vec<u8> {
        let (head, object): (&[u8], _) = match self {
            Self::Object(object @ Object::Mine(_)) => (&[0, 1], object),
            Self::Object(object @ Object::Token(_)) => (&[0, 2], object),
            Self::Object(object) => (&[0, 3], object),
            Self::CurrentToken(object) => (&[1], object),
            Self::Warning(object) => (&[2], object),
        };
        [head, &id(object)].concat()
    }

    /// Takes the first message off `bytes`, if it is whole. The error is a byte that starts no message.
    pub fn decode(bytes: &mut Vec<u8>) -> Result<Option<Self>, u8> {
        let (make, length): (fn(Object) -> Self, _) = match bytes.first() {
            None => return Ok(None),
            Some(0) => (Self::Object, 6),
            Some(1) => (Self::CurrentToken, 5),
            Some(2) => (Self::Warning, 5),
            Some(&other) => return Err(other),
        };
        let Some(&id) = bytes.get(..length).and_then(<[u8]>::last_chunk) else { return Ok(None) };
        bytes.drain(..length);
        object(id).map(|object| Some(make(object))).ok_or(id[0])
    }
}

pub fn encode_command(command: Command) -> [u8; COMMAND_LENGTH] {
    let (kind, [first, second, third, fourth]) = match command {
        Command::Follow(object) => (3, id(object)),
        Command::Evade(object) => (4, id(object)),
    };
    [kind, first, second, third, fourth]
}

/// `None` for an unknown type or a negative id.
pub fn decode_command([kind, id @ ..]: [u8; COMMAND_LENGTH]) -> Option<Command> {
    match kind {
        3 => object(id).map(Command::Follow),
        4 => object(id).map(Command::Evade),
        _ => None,
    }
}
