//! The SQL that rewrites every value of one SQLite column.

/// The statements with which a driver converts a SQLite column, in the order that they are run.
///
/// The new values go by way of a temporary table, so the table needs no `rowid` and no index.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// Gives each value of the column once, but for NULL.
    pub select: String,
    /// Makes the temporary table.
    pub create: &'static str,
    /// Notes one change. Its parameters are the old value and the new one.
    pub insert: &'static str,
    /// Makes the changes.
    pub update: String,
    /// Removes the temporary table.
    pub drop: &'static str,
}

impl Conversion {
    /// The names are quoted, so they may hold any character.
    #[must_use]
    pub fn new(table: &str, column: &str) -> Self {
        let table = quote(table);
        let column = quote(column);
        // On its own, a misspelt name in double quotes would be taken for a string.
        let value = format!("{table}.{column}");
        // The plus sign keeps the column's affinity from the comparison, which can then use the key.
        let change = format!("SELECT new FROM temp.typefence_conversion WHERE old = +{value}");
        Self {
            select: format!(
                "SELECT DISTINCT {value} COLLATE BINARY FROM {table} WHERE {value} IS NOT NULL"
            ),
            create: "CREATE TEMP TABLE typefence_conversion (old PRIMARY KEY, new)",
            insert: "INSERT INTO temp.typefence_conversion VALUES (?, ?)",
            // `OR ABORT` overrides a table's `ON CONFLICT REPLACE`, which would delete a row.
            update: format!(
                "UPDATE OR ABORT {table} SET {column} = ({change}) WHERE EXISTS ({change})"
            ),
            drop: "DROP TABLE temp.typefence_conversion",
        }
    }
}

fn quote(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
