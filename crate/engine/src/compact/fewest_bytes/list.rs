//! A `Vec` on the stack: a server may not allocate while it changes a page.

use super::plan::SEAMS;
use std::ops::{Deref, DerefMut};

pub struct List<T> {
    items: [T; SEAMS],
    len: usize,
}

impl<T: Copy + Default> Default for List<T> {
    fn default() -> Self {
        Self { items: [T::default(); SEAMS], len: 0 }
    }
}

impl<T: Copy> List<T> {
    pub fn push(&mut self, item: T) {
        self.items[self.len] = item;
        self.len += 1;
    }

    pub fn insert(&mut self, at: usize, item: T) {
        self.items.copy_within(at..self.len, at + 1);
        self.items[at] = item;
        self.len += 1;
    }

    pub fn remove(&mut self, item: T)
    where
        T: PartialEq,
    {
        if let Some(at) = self.iter().position(|&other| other == item) {
            self.items.copy_within(at + 1..self.len, at);
            self.len -= 1;
        }
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}
