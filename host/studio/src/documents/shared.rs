//! A value that the steps of a history share until one of them changes it.

use std::fmt::{self, Debug};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

#[derive(Default)]
pub struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }

    /// The same for all the clones that have not been changed, while any of them lasts.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T: PartialEq + Debug> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (&**self, &**other);
        // A draft may hold NaN, which would otherwise count as an edit in every frame.
        self.address() == other.address()
            || own == others
            || (own.ne(own) && format!("{own:?}") == format!("{others:?}"))
    }
}

/// Only its address, so that describing a scene does not spell out its tiles.
impl<T> Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:#x}", self.address())
    }
}
