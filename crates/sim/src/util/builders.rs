//! A macro for the `with_` methods of a struct that can't be built by a literal outside this crate.

macro_rules! builders {
    ($($method:ident $field:ident: $type:ty),* $(,)?) => {
        $(
            #[doc = concat!("The same, with this [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $method(self, $field: $type) -> Self {
                Self { $field, ..self }
            }
        )*
    };
}

pub(crate) use builders;
