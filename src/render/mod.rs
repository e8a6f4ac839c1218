//! Answers as people read them. Everything here returns strings or bytes.

pub mod text;
