/// Gives a `TextFormat` that has an `as_str` its constructors, and the traits of that text.
macro_rules! text_type {
    ($ty:ident) => {
        impl $ty {
            /// Parses the text.
            ///
            /// # Errors
            ///
            /// A [`Code::Format`](crate::Code::Format) problem that says what is wrong.
            pub fn new(text: impl AsRef<str>) -> Result<Self, $crate::Errors> {
                $crate::generated::from_text(text.as_ref())
            }
        }

        impl std::str::FromStr for $ty {
            type Err = $crate::Errors;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::new(text)
            }
        }

        impl TryFrom<&str> for $ty {
            type Error = $crate::Errors;

            fn try_from(text: &str) -> Result<Self, Self::Error> {
                Self::new(text)
            }
        }

        impl TryFrom<String> for $ty {
            type Error = $crate::Errors;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                Self::new(text)
            }
        }

        impl From<$ty> for String {
            fn from(value: $ty) -> Self {
                value.as_str().into()
            }
        }

        impl AsRef<str> for $ty {
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl std::fmt::Display for $ty {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        typefence_engine::fields::formats::wire_format!($ty);
        $crate::__wire_impls!([] $ty where []);
    };
}
pub(super) use text_type;
