//! What can fill a gap in a message.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use num_bigint::BigUint;

use super::{Form, Message};
use crate::base::search::Count;
use crate::base::text::Translated;

/// A value that a [`Message`] can hold: text, a number, a cell, a [`Setting`](crate::Setting) or another message.
pub trait ToMessage {
    /// The value as a message of its own.
    fn to_message(&self) -> Message;
}

impl ToMessage for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

impl<T: ToMessage + ?Sized> ToMessage for &T {
    fn to_message(&self) -> Message {
        (**self).to_message()
    }
}

impl ToMessage for Translated {
    fn to_message(&self) -> Message {
        Message(Form::Translated(self.clone()))
    }
}

macro_rules! text_arguments {
    ($($type:ty),*) => {$(
        impl ToMessage for $type {
            fn to_message(&self) -> Message {
                Message(Form::Text(self.to_string()))
            }
        }
    )*};
}

// A `bool` is the text `true` or `false`, which a message can select by.
text_arguments!(str, String, Box<str>, Arc<str>, Rc<str>, Cow<'_, str>, char, bool);

macro_rules! number_arguments {
    ($($type:ty),*) => {$(
        impl ToMessage for $type {
            fn to_message(&self) -> Message {
                number(self)
            }
        }
    )*};
}

number_arguments!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, BigUint);

impl ToMessage for Count {
    fn to_message(&self) -> Message {
        number(&self.0)
    }
}

/// Fluent and JavaScript hold numbers as `f64`, so a number that would lose digits there is kept as its digits.
fn number<T: Clone + ToString + TryInto<i64>>(value: &T) -> Message {
    const MOST_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;
    match value.clone().try_into() {
        Ok(number) if number.unsigned_abs() <= MOST_EXACT => Message(Form::Number(number)),
        _ => Message(Form::Text(value.to_string())),
    }
}
