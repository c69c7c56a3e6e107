//! Typed indices, the tables that they index, and enums that the text spells as keywords.

use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub trait Handle: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares handles. They store `index + 1`, so that an `Option` of one takes four bytes too.
macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(std::num::NonZeroU32);

        impl $name {
            #[inline]
            pub(super) const fn at(index: usize) -> Self {
                Self(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }
        }

        impl $crate::ir::Handle for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self::at(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}
pub(super) use handles;

/// Declares an enum together with the keyword of each variant.
macro_rules! keywords {
    ($(#[$attribute:meta])* $name:ident { $($(#[$extra:meta])* $variant:ident = $keyword:literal),* $(,)? }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$extra])* $variant),* }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            pub fn keyword(self) -> &'static str {
                match self { $(Self::$variant => $keyword),* }
            }

            pub fn from_keyword(word: &[u8]) -> Option<Self> {
                $(if word == $keyword.as_bytes() { return Some(Self::$variant); })*
                None
            }
        }
    };
}
pub(super) use keywords;

/// Lets a [`Module`](super::Module) be indexed by a handle into one of its vectors.
macro_rules! index_module {
    ($handle:ty => $field:ident: $data:ty) => {
        impl std::ops::Index<$handle> for $crate::ir::Module {
            type Output = $data;

            #[inline]
            fn index(&self, handle: $handle) -> &$data {
                &self.$field[$crate::ir::Handle::index(handle)]
            }
        }
    };
    ($handle:ty => mut $field:ident: $data:ty) => {
        index_module!($handle => $field: $data);

        impl std::ops::IndexMut<$handle> for $crate::ir::Module {
            #[inline]
            fn index_mut(&mut self, handle: $handle) -> &mut $data {
                &mut self.$field[$crate::ir::Handle::index(handle)]
            }
        }
    };
}
pub(super) use index_module;

/// One of a module's large vectors. It is given room to spare, as growing it means copying it.
pub(super) struct Table<T>(Vec<T>);

impl<T> Table<T> {
    /// Makes room for this many items, and for those that passes may add. It is only a hint, so it cannot fail.
    pub fn expect(&mut self, count: usize) {
        _ = self.0.try_reserve(count + count / 2);
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Clone for Table<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.expect(self.len());
        copy.extend_from_slice(self);
        copy
    }
}

impl<T> Deref for Table<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Table<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

/// A dense map from handles to extra facts. What was never written reads as the default.
#[derive(Clone, Debug)]
pub struct SideTable<H, V> {
    values: Vec<V>,
    /// The index of the first value. A table of one function's handles so takes no room for those of the others.
    start: usize,
    default: V,
    handle: PhantomData<H>,
}

impl<H, V: Default> Default for SideTable<H, V> {
    fn default() -> Self {
        Self { values: Vec::new(), start: 0, default: V::default(), handle: PhantomData }
    }
}

impl<H: Handle, V> Index<H> for SideTable<H, V> {
    type Output = V;

    #[inline]
    fn index(&self, handle: H) -> &V {
        self.values.get(handle.index().wrapping_sub(self.start)).unwrap_or(&self.default)
    }
}

impl<H: Handle, V: Clone> IndexMut<H> for SideTable<H, V> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut V {
        if handle.index().wrapping_sub(self.start) >= self.values.len() {
            self.grow_to(handle.index());
        }
        &mut self.values[handle.index() - self.start]
    }
}

impl<H, V: Clone> SideTable<H, V> {
    #[cold]
    fn grow_to(&mut self, index: usize) {
        if self.values.is_empty() {
            self.start = index;
        }
        if index >= self.start {
            // Handles mostly come in rising order, so make room for the next few too.
            let ahead = self.values.len().min(256);
            self.values.resize(index - self.start + 1 + ahead, self.default.clone());
        } else {
            // At least double, so that writing handles in falling order takes linear time too.
            let start = index.min(self.start.saturating_sub(self.values.len()));
            self.values.splice(..0, std::iter::repeat_n(self.default.clone(), self.start - start));
            self.start = start;
        }
    }
}

/// Stores each distinct slice once. Handle 0 is the empty slice.
#[derive(Clone)]
pub(super) struct Interner<H, T> {
    pub(super) items: Vec<T>,
    /// Slice `i` is `items[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
    /// Each entry keeps its hash, so that growing the table reads no slice.
    table: HashTable<(H, u32)>,
}

impl<H, T> Default for Interner<H, T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0, 0], table: HashTable::new() }
    }
}

/// As `==`, for slices that are often empty. `memcmp` takes hundreds of cycles on those where the processor has AVX-512,
/// as they point at no memory.
#[inline]
pub(super) fn are_equal<T: PartialEq>(left: &[T], right: &[T]) -> bool {
    left.len() == right.len() && (left.is_empty() || left == right)
}

/// A 32-bit hash, small enough to keep beside each table entry.
#[inline]
pub(super) fn short_hash(key: impl Hash) -> u32 {
    FxBuildHasher.hash_one(key) as u32
}

/// Repeats a short hash, as the table reads both the low and the high bits.
#[inline]
pub(super) fn spread(hash: u32) -> u64 {
    u64::from(hash) * 0x1_0000_0001
}

impl<H: Handle, T: Copy + Eq + Hash> Interner<H, T> {
    #[inline]
    pub(super) fn get(&self, handle: H) -> &[T] {
        &self.items[self.bounds[handle.index()] as usize..self.bounds[handle.index() + 1] as usize]
    }

    pub(super) fn find(&self, slice: &[T]) -> Option<H> {
        self.find_hashed(slice, short_hash(slice))
    }

    #[inline]
    fn find_hashed(&self, slice: &[T], hash: u32) -> Option<H> {
        if slice.is_empty() {
            return Some(H::from_index(0));
        }
        self.table.find(spread(hash), |entry| entry.1 == hash && self.get(entry.0) == slice).map(|entry| entry.0)
    }

    pub(super) fn intern(&mut self, slice: &[T]) -> H {
        let hash = short_hash(slice);
        self.find_hashed(slice, hash).unwrap_or_else(|| {
            let handle = H::from_index(self.bounds.len() - 1);
            self.items.extend_from_slice(slice);
            self.bounds.push(self.items.len() as u32);
            self.table.insert_unique(spread(hash), (handle, hash), |entry| spread(entry.1));
            handle
        })
    }
}

/// Lets a [`Module`](super::Module) be indexed by a handle to an interned slice, whose default is empty.
macro_rules! interned_slices {
    ($handle:ident => $field:ident: $item:ty) => {
        impl $handle {
            pub const EMPTY: Self = Self::at(0);
        }

        impl Default for $handle {
            fn default() -> Self {
                Self::EMPTY
            }
        }

        impl std::ops::Index<$handle> for $crate::ir::Module {
            type Output = [$item];

            #[inline]
            fn index(&self, handle: $handle) -> &[$item] {
                self.$field.get(handle)
            }
        }
    };
}
pub(super) use interned_slices;
