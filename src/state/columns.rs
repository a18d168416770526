//! The memory behind a store, in arrays or on the heap, from one list of its columns.

/// Defines two owners of the same columns: one has arrays of the lengths named, and the other has
/// `Vec`s. Both get `EMPTY`, a `clone_from` that works in place, and the methods in the `impl`.
///
/// A blank has to be all zero bits, so that a world in a `static` takes no flash.
macro_rules! columns {
    (
        $arrays:ident<$($capacity:ident),+> or $heap:ident {
            $($column:ident: [$item:ty; $length:ident] = $blank:expr,)+
        }
        impl { $($method:item)* }
    ) => {
        #[derive(Debug)]
        pub(crate) struct $arrays<T, $(const $capacity: usize),+> {
            $($column: [$item; $length],)+
            scalar: core::marker::PhantomData<T>,
        }

        impl<T: $crate::Scalar, $(const $capacity: usize),+> $arrays<T, $($capacity),+> {
            pub const EMPTY: Self = Self { $($column: [$blank; $length],)+ scalar: core::marker::PhantomData };

            /// Assigning `EMPTY` could build it on the stack first.
            #[cfg(feature = "serde")]
            pub fn clear(&mut self) {
                $(self.$column.fill($blank);)+
            }

            $($method)*
        }

        impl<T: Clone, $(const $capacity: usize),+> Clone for $arrays<T, $($capacity),+> {
            $crate::state::columns::clone_by_field!($($column)+ scalar);
        }

        #[cfg(feature = "alloc")]
        #[derive(Debug)]
        pub(crate) struct $heap<T> {
            $($column: alloc::vec::Vec<$item>,)+
            scalar: core::marker::PhantomData<T>,
        }

        #[cfg(feature = "alloc")]
        impl<T: $crate::Scalar> $heap<T> {
            pub const EMPTY: Self = Self { $($column: alloc::vec::Vec::new(),)+ scalar: core::marker::PhantomData };

            /// Makes each column as long as its capacity says. False if memory ran out.
            #[expect(non_snake_case, reason = "the capacities are named as in the arrays")]
            pub fn grow(&mut self, $($capacity: usize),+) -> bool {
                $($crate::state::buffer::extend(&mut self.$column, $length, $blank))&&+
            }

            $($method)*
        }

        #[cfg(feature = "alloc")]
        impl<T: Clone> Clone for $heap<T> {
            $crate::state::columns::clone_by_field!($($column)+ scalar);
        }
    };
}
pub(super) use columns;

/// The methods of `Clone`. A derived `clone_from` would make a whole copy and then move it in.
macro_rules! clone_by_field {
    ($($field:ident)+) => {
        $crate::state::clone_by_field!($($field)+ => Self);
    };
    ($($field:ident)+ => $own:ty) => {
        fn clone(&self) -> $own {
            Self { $($field: self.$field.clone(),)+ }
        }

        fn clone_from(&mut self, source: &Self) {
            $(self.$field.clone_from(&source.$field);)+
        }
    };
}
pub(crate) use clone_by_field;
