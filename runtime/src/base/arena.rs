//! Storage with generational handles: a stale handle finds nothing, never another object.

use super::prefetch::{LEAD, prefetch};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub struct Id<T> {
    slot: u32,
    generation: u32,
    of: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    /// Small and dense, so it can index a side table. Reused once the object is gone.
    #[inline]
    pub fn slot(self) -> u32 {
        self.slot
    }

    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32, of: PhantomData }
    }
}

// Derived implementations would ask the same of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_bits().cmp(&other.to_bits())
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.to_bits());
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}v{}", self.slot, self.generation)
    }
}

#[derive(Clone)]
struct Slot<T> {
    generation: u32,
    value: Option<T>,
}

/// Indexing panics on a stale handle, so a handle from outside the world goes through [`Arena::get`] first.
#[derive(Clone)]
pub struct Arena<T> {
    slots: Vec<Slot<T>>,
    free: Vec<u32>,
    /// What has been added or lent for writing, while [`Arena::take_writes`] has a use for that.
    writes: Option<Vec<Id<T>>>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), writes: None }
    }
}

impl<T> Arena<T> {
    pub fn insert(&mut self, value: T) -> Id<T> {
        self.insert_with(|_| value)
    }

    /// For a value that needs to know its own id.
    pub fn insert_with(&mut self, make: impl FnOnce(Id<T>) -> T) -> Id<T> {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, value: None });
            self.slots.len() as u32 - 1
        });
        let entry = &mut self.slots[slot as usize];
        let id = Id { slot, generation: entry.generation, of: PhantomData };
        entry.value = Some(make(id));
        self.note_write(id);
        id
    }

    /// What may have changed since the last call, for whoever keeps something derived from the values. It is absent
    /// if too much has: the list is then given up until the next call, and writing costs one branch.
    pub(crate) fn take_writes(&mut self) -> Option<Vec<Id<T>>> {
        self.writes.replace(Vec::new())
    }

    #[inline]
    fn note_write(&mut self, id: Id<T>) {
        if let Some(writes) = &mut self.writes {
            writes.push(id);
            if writes.len() > 16 + self.slots.len() / 4 {
                self.writes = None;
            }
        }
    }

    pub(crate) fn byte_count(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    pub fn remove(&mut self, id: Id<T>) -> Option<T> {
        let entry = self.slots.get_mut(id.slot as usize).filter(|entry| entry.generation == id.generation)?;
        let value = entry.value.take()?;
        entry.generation = entry.generation.wrapping_add(1);
        self.free.push(id.slot);
        Some(value)
    }

    #[inline]
    pub fn get(&self, id: Id<T>) -> Option<&T> {
        self.slots.get(id.slot as usize).filter(|entry| entry.generation == id.generation)?.value.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id<T>) -> Option<&mut T> {
        self.note_write(id);
        self.slots.get_mut(id.slot as usize).filter(|entry| entry.generation == id.generation)?.value.as_mut()
    }

    /// Two different objects, neither of them stale.
    pub(crate) fn pair_mut(&mut self, a: Id<T>, b: Id<T>) -> [&mut T; 2] {
        self.note_write(a);
        self.note_write(b);
        let entries = self.slots.get_disjoint_mut([a.slot as usize, b.slot as usize]).expect("two different objects");
        entries.map(|entry| entry.value.as_mut().expect("the world holds no stale handles"))
    }

    /// For a walk through `ids` that has come to `place`.
    #[inline(always)]
    pub(crate) fn prefetch_after(&self, ids: &[Id<T>], place: usize) {
        if let Some(slot) = ids.get(place + LEAD).and_then(|id| self.slots.get(id.slot as usize)) {
            prefetch(slot);
        }
    }

    pub fn count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// In slot order, which repeats from run to run but is not creation order.
    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        (0..).zip(&self.slots).filter_map(|(slot, entry)| {
            Some((Id { slot, generation: entry.generation, of: PhantomData }, entry.value.as_ref()?))
        })
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (Id<T>, &mut T)> {
        self.writes = None;
        (0..).zip(&mut self.slots).filter_map(|(slot, entry)| {
            Some((Id { slot, generation: entry.generation, of: PhantomData }, entry.value.as_mut()?))
        })
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.writes = None;
        self.slots.iter_mut().filter_map(|entry| entry.value.as_mut())
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        self.get(id).expect("the world holds no stale handles")
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        self.get_mut(id).expect("the world holds no stale handles")
    }
}
